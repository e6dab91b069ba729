import type { ReactNode } from 'react'
import { Field, Input } from '@/components/ui/field'
import { LIMITS } from '@/lib/core/limits'

export function NewPasswordField({ label, error }: { label: string; error?: string }): ReactNode {
  return (
    <Field label={label} hint={`At least ${LIMITS.minPasswordLength} characters.`} error={error}>
      <Input name="password" type="password" required autoComplete="new-password" />
    </Field>
  )
}
