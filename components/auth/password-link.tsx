import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { CopyButton } from '@/components/ui/copy-button'
import { LIMITS } from '@/lib/core/limits'

export function PasswordLink({ email, path }: { email: string; path: string }): ReactNode {
  const address = new URL(path, location.origin).href
  return (
    <Callout
      tone="good"
      className="w-full"
      action={
        <CopyButton name="link" text={address}>
          Copy
        </CopyButton>
      }
    >
      Send this to {email}, who chooses a password with it. It works once, for{' '}
      {LIMITS.passwordLinkDays} days.
      <code className="block font-mono text-xs leading-5 select-all">{address}</code>
    </Callout>
  )
}
