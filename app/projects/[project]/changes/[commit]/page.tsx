import { ExternalLink } from 'lucide-react'
import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import { cache, type ReactNode } from 'react'
import { ChangeView } from '@/components/changes/change-view'
import { paths } from '@/components/project/paths'
import { ButtonLink } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { PageHeader } from '@/components/ui/page-header'
import { isAppError } from '@/lib/core/app-error'
import { shortCommit } from '@/lib/model/change'
import { getChange, type ChangeDetails } from '@/lib/repository/changes/get-change'
import { orNotFound, pageAccess } from '@/lib/web/pages'

type Props = PageProps<'/projects/[project]/changes/[commit]'>

/** Cached, so that the page and its title share one read. */
const loadChange = cache(async (project: string, commit: string): Promise<ChangeDetails> =>
  orNotFound(getChange(await pageAccess(project), commit)).catch((error: unknown) => {
    // Several changes fit, so the person chooses.
    if (isAppError(error, 'invalid'))
      redirect(`${paths(project).changes}?${new URLSearchParams({ q: commit })}`)
    throw error
  }),
)

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { project, commit } = await params
  return { title: (await loadChange(project, commit)).title }
}

export default async function ChangePage({ params }: Props): Promise<ReactNode> {
  const { project, commit } = await params
  const change = await loadChange(project, commit)
  const to = paths(project)
  return (
    <>
      <PageHeader
        parent={{ href: to.changes, label: 'Changes' }}
        label={shortCommit(change.commit)}
      >
        <CopyButton name="commit id" text={change.commit}>
          Copy commit id
        </CopyButton>
        {change.links && (
          <ButtonLink href={change.links.commit} target="_blank" rel="noreferrer">
            <ExternalLink /> Open in {change.links.host}
          </ButtonLink>
        )}
      </PageHeader>
      <ChangeView to={to} change={change} />
    </>
  )
}
