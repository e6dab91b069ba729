import type { Metadata } from 'next'
import Link from 'next/link'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { GateHeading } from '@/components/auth/gate-heading'
import { SignInForm } from '@/components/auth/sign-in-form'
import { hasAccounts, hasAdmin } from '@/lib/access/create-account'
import { singleValues } from '@/lib/web/pages'
import { currentUser } from '@/lib/web/session'

export const metadata: Metadata = { title: 'Sign in' }

export default async function SignInPage({
  searchParams,
}: PageProps<'/sign-in'>): Promise<ReactNode> {
  const { next = '' } = singleValues(await searchParams)
  // Only our own pages, so that a link cannot send someone elsewhere after they sign in.
  const destination = /^\/projects\/[!-~]*$/.test(next) ? next : '/'
  if (await currentUser()) redirect(destination)
  if (!(await hasAccounts())) redirect('/setup')

  return (
    <>
      <GateHeading title="Sign in to Cairn" />
      <SignInForm destination={destination} />
      <p className="mt-5 text-muted">
        {(await hasAdmin()) ? (
          'No account? An admin of this Cairn can create one.'
        ) : (
          <Link href="/setup" className="text-accent underline">
            Create the admin account
          </Link>
        )}
      </p>
    </>
  )
}
