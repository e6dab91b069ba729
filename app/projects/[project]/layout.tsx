import type { ReactNode } from 'react'
import { AppShell } from '@/components/shell/app-shell'
import { ProjectProvider } from '@/components/shell/project-context'
import { listProjects } from '@/lib/projects/list-projects'
import { pageAccess, pageUser, pageCounts } from '@/lib/web/pages'

export default async function ProjectLayout({
  params,
  children,
}: LayoutProps<'/projects/[project]'>): Promise<ReactNode> {
  const user = await pageUser()
  const access = await pageAccess((await params).project)
  const [projects, counts] = await Promise.all([listProjects(user), pageCounts(access)])
  const { id, key, name, isSample } = access.project

  return (
    <ProjectProvider
      value={{ id, key, name, isSample, user, standing: access.standing, can: access.grants }}
    >
      <AppShell projects={projects} counts={counts}>
        {children}
      </AppShell>
    </ProjectProvider>
  )
}
