import { redirect } from 'next/navigation'
import { paths } from '@/components/shell/paths'
import { pageAccess } from '@/lib/web/pages'

export default async function ProjectPage({
  params,
}: PageProps<'/projects/[project]'>): Promise<never> {
  const { project, standing } = await pageAccess((await params).project)
  const to = paths(project.key)
  redirect(standing === 'contributor' ? to.issues : to.library)
}
