'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { choosePasswordAction } from '@/app/(gate)/actions'
import { useAction } from '@/components/data/use-action'
import { Field, Input } from '@/components/ui/field'
import { GateForm } from './gate-form'
import { NewPasswordField } from './new-password-field'

export function ChoosePasswordForm({ token, email }: { token: string; email: string }): ReactNode {
  const router = useRouter()
  const choose = useAction(choosePasswordAction, {
    onSuccess: () => router.replace('/'),
  })
  const errors = choose.error?.fields
  return (
    <GateForm
      submitLabel="Save and sign in"
      state={choose}
      onSubmit={(value) => choose.mutate({ token, password: value('password') })}
    >
      <Field label="Email">
        <Input readOnly value={email} autoComplete="username" />
      </Field>
      <NewPasswordField label="Password" error={errors?.password} />
    </GateForm>
  )
}
