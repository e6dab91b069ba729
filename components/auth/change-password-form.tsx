'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { changePasswordAction } from '@/app/(gate)/actions'
import { useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Form, FormError } from '@/components/ui/form'
import { GATE_CARD } from './gate-heading'
import { NewPasswordField } from './new-password-field'

export function ChangePasswordForm(): ReactNode {
  const router = useRouter()
  const { mutate, error, isPending, isSuccess } = useAction(changePasswordAction, {
    onSuccess() {
      toast('Changed your password')
      router.replace('/')
    },
  })
  return (
    <Form
      className={GATE_CARD}
      onSubmit={(value) => mutate({ current: value('current'), password: value('password') })}
    >
      <Field label="Current password" error={error?.fields?.current}>
        <Input name="current" type="password" required autoFocus autoComplete="current-password" />
      </Field>
      <NewPasswordField label="New password" error={error?.fields?.password} />
      <FormError failure={error} />
      <Button
        type="submit"
        variant="primary"
        size="medium"
        className="w-full"
        isBusy={isPending || isSuccess}
      >
        Change password
      </Button>
    </Form>
  )
}
