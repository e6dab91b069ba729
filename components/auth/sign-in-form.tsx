'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { signInAction } from '@/app/(gate)/actions'
import { useAction } from '@/components/data/use-action'
import { Field, Input } from '@/components/ui/field'
import { GateForm } from './gate-form'

export function SignInForm({ destination }: { destination: string }): ReactNode {
  const router = useRouter()
  const signIn = useAction(signInAction, {
    onSuccess: () => router.replace(destination),
  })
  const errors = signIn.error?.fields
  return (
    <GateForm
      submitLabel="Sign in"
      state={signIn}
      onSubmit={(value) => signIn.mutate({ email: value('email'), password: value('password') })}
    >
      <Field label="Email" error={errors?.email}>
        <Input name="email" type="email" required autoFocus autoComplete="username" />
      </Field>
      <Field label="Password" error={errors?.password}>
        <Input name="password" type="password" required autoComplete="current-password" />
      </Field>
    </GateForm>
  )
}
