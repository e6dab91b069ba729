'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { changePasswordAction } from '@/app/(gate)/actions'
import { useAction } from '@/components/data/use-action'
import { Field, Input } from '@/components/ui/field'
import { GateForm } from './gate-form'
import { NewPasswordField } from './new-password-field'

export function ChangePasswordForm(): ReactNode {
  const router = useRouter()
  const change = useAction(changePasswordAction, {
    onSuccess() {
      toast('Changed your password')
      router.replace('/')
    },
  })
  const errors = change.error?.fields
  return (
    <GateForm
      submitLabel="Change password"
      state={change}
      onSubmit={(value) =>
        change.mutate({ current: value('current'), password: value('password') })
      }
    >
      <Field label="Current password" error={errors?.current}>
        <Input name="current" type="password" required autoComplete="current-password" />
      </Field>
      <NewPasswordField label="New password" error={errors?.password} />
    </GateForm>
  )
}
