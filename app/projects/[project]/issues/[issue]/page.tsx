import { ExternalLink, Pencil } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { DistillIssueButton } from '@/components/conversations/distill-issue-button'
import { DeleteIssueButton } from '@/components/issues/delete-issue-button'
import { IssueView } from '@/components/issues/issue-view'
import { ShortcutLink } from '@/components/keyboard/shortcut-link'
import { PreviewPanel } from '@/components/preview/preview-panel'
import { paths } from '@/components/project/paths'
import { ButtonLink } from '@/components/ui/button'
import { PageHeader } from '@/components/ui/page-header'
import { countActiveEntries } from '@/lib/knowledge/library/list-entries'
import { getModel } from '@/lib/language-model/model-settings'
import { issueTitle } from '@/lib/model/issue'
import { getIssueChanges } from '@/lib/repository/changes/issue-changes'
import { pageAccess } from '@/lib/web/pages'
import { loadIssue } from './load-issue'

type Props = PageProps<'/projects/[project]/issues/[issue]'>

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { project, issue } = await params
  // Here, unlike in the page, Next.js has already decoded the segment.
  return { title: issueTitle(await loadIssue(project, encodeURIComponent(issue))) }
}

export default async function IssuePage({ params }: Props): Promise<ReactNode> {
  const { project: projectKey, issue: segment } = await params
  const access = await pageAccess(projectKey)
  const { project, grants } = access
  const issue = await loadIssue(projectKey, segment)
  const { key, version, sourceFormat, sourceId } = issue
  const to = paths(project.key)
  const [activeEntries, changes] = await Promise.all([
    countActiveEntries(access),
    getIssueChanges(access, issue),
  ])

  return (
    <>
      <PageHeader parent={{ href: to.issues, label: 'Issues' }} label={key}>
        {grants['issue.write'] && sourceFormat === null && (
          <DeleteIssueButton issue={{ key, version }} />
        )}
        {grants['conversation.distill'] && issue.state === 'closed' && (
          <DistillIssueButton issue={key} model={await getModel(access)} />
        )}
        {issue.syncedFrom && issue.url && (
          <ButtonLink href={issue.url} target="_blank" rel="noreferrer">
            <ExternalLink /> Open in {issue.syncedFrom}
          </ButtonLink>
        )}
        {grants['issue.write'] && !issue.syncedFrom && (
          <ShortcutLink href={to.editIssue(key)} shortcut="e" command={`Edit ${key}`}>
            <Pencil /> Edit
          </ShortcutLink>
        )}
      </PageHeader>
      <div className="relative flex min-h-0 flex-1 scroll-pb-16 flex-col overflow-y-auto">
        <IssueView projectKey={project.key} issue={issue} changes={changes} />
        <PreviewPanel
          issue={{ key, version, sourceFormat, sourceId }}
          projectRanker={project.settings.ranker}
          firstTab={activeEntries > 0 ? 'brief' : 'related'}
        />
      </div>
    </>
  )
}
