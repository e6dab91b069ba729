'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { setUpAction } from '@/app/(gate)/actions'
import { useAction } from '@/components/data/use-action'
import { Field, Input } from '@/components/ui/field'
import { GateForm } from './gate-form'
import { NewPasswordField } from './new-password-field'

export function SetupForm({ needsCode }: { needsCode: boolean }): ReactNode {
  const router = useRouter()
  const setUp = useAction(setUpAction, {
    onSuccess: () => router.replace('/'),
  })
  const errors = setUp.error?.fields
  return (
    <GateForm
      submitLabel="Create admin account"
      state={setUp}
      onSubmit={(value) =>
        setUp.mutate({
          name: value('name'),
          email: value('email'),
          password: value('password'),
          code: value('code'),
        })
      }
    >
      {needsCode && (
        <Field
          label="Setup code"
          hint="It is printed in the terminal where Cairn was started."
          error={errors?.code}
        >
          <Input name="code" required autoComplete="one-time-code" className="font-mono" />
        </Field>
      )}
      <Field label="Name" error={errors?.name}>
        <Input name="name" required autoComplete="name" />
      </Field>
      <Field label="Email" error={errors?.email}>
        <Input name="email" type="email" required autoComplete="username" />
      </Field>
      <NewPasswordField label="Password" error={errors?.password} />
    </GateForm>
  )
}
