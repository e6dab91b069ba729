import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { GateHeading } from '@/components/auth/gate-heading'
import { SignOutButton } from '@/components/auth/sign-out'
import { StartChoices } from '@/components/auth/start-choices'
import { ButtonLink } from '@/components/ui/button'
import { listProjects } from '@/lib/projects/list-projects'
import { pageUser } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'New project' }

export default async function StartPage(): Promise<ReactNode> {
  const user = await pageUser()
  const hasProjects = (await listProjects(user)).length > 0
  if (!user.isAdmin && hasProjects) redirect('/')

  return (
    <>
      {user.isAdmin ? (
        <>
          <GateHeading title={hasProjects ? 'New project' : 'Start your first project'}>
            A project holds one team’s knowledge and issues.
          </GateHeading>
          <StartChoices />
        </>
      ) : (
        <GateHeading title="You are not in a project yet">
          Ask a lead to add {user.email} in their project’s settings.
        </GateHeading>
      )}
      <div className="mt-6">
        {hasProjects ? (
          <ButtonLink href="/" variant="ghost">
            Back to your projects
          </ButtonLink>
        ) : (
          <SignOutButton />
        )}
      </div>
    </>
  )
}
