import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ChangePasswordForm } from '@/components/auth/change-password-form'
import { GateHeading } from '@/components/auth/gate-heading'
import { ButtonLink } from '@/components/ui/button'
import { hasPassword } from '@/lib/access/passwords'
import { pageUser } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Change your password' }

export default async function AccountPage(): Promise<ReactNode> {
  const { id, email } = await pageUser()
  const canChange = await hasPassword(id)
  return (
    <>
      <GateHeading title="Change your password">
        {canChange
          ? `This signs ${email} out everywhere else.`
          : 'You use single sign-on, so Cairn has no password of yours.'}
      </GateHeading>
      {canChange && <ChangePasswordForm />}
      <ButtonLink href="/" variant="ghost" className="mt-6">
        Back to your projects
      </ButtonLink>
    </>
  )
}
