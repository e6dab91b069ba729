'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { choosePasswordAction } from '@/app/(gate)/actions'
import { useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Form, FormError } from '@/components/ui/form'
import { GATE_CARD } from './gate-heading'
import { NewPasswordField } from './new-password-field'

export function ChoosePasswordForm({ token, email }: { token: string; email: string }): ReactNode {
  const router = useRouter()
  const { mutate, error, isPending, isSuccess } = useAction(choosePasswordAction, {
    onSuccess: () => router.replace('/'),
  })
  return (
    <Form
      className={GATE_CARD}
      onSubmit={(value) => mutate({ token, password: value('password') })}
    >
      <Field label="Email">
        <Input readOnly value={email} autoComplete="username" />
      </Field>
      <NewPasswordField label="Password" error={error?.fields?.password} />
      <FormError failure={error} />
      <Button
        type="submit"
        variant="primary"
        size="medium"
        className="w-full"
        isBusy={isPending || isSuccess}
      >
        Save and sign in
      </Button>
    </Form>
  )
}
