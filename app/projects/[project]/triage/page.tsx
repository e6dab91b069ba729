import { ListChecks } from 'lucide-react'
import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { KeepFresh } from '@/components/data/keep-fresh'
import { IssueView } from '@/components/issues/issue-view'
import { QUEUE } from '@/components/lists/queue-styles'
import { PreviewPanel } from '@/components/preview/preview-panel'
import { paths } from '@/components/project/paths'
import { TriageActions } from '@/components/triage/triage-actions'
import { TriageList } from '@/components/triage/triage-list'
import { ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { getIssue } from '@/lib/issues/get-issue'
import { getIssueChanges } from '@/lib/repository/changes/issue-changes'
import { pageAccess, singleValues } from '@/lib/web/pages'
import { listTriage } from '@/lib/workflows/triage/triage-queue'

export const metadata: Metadata = { title: 'Triage' }

export default async function TriagePage({
  params,
  searchParams,
}: PageProps<'/projects/[project]/triage'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const { key: projectKey, settings } = access.project
  const to = paths(projectKey)
  const { issue: chosen, place } = singleValues(await searchParams)
  const queue = await listTriage(access)
  const keys = queue.map(({ key }) => key)
  const rules = <ButtonLink href={to.triageRules}>Rules</ButtonLink>
  if (queue.length === 0) {
    return (
      <>
        <PageHeader title="Triage">{rules}</PageHeader>
        <EmptyState icon={ListChecks} title="Nothing to triage">
          A new issue waits here when Cairn has something confident to say of it. Those that an
          import or a first sync brings do not.
        </EmptyState>
        <KeepFresh pauseMs={5000} />
      </>
    )
  }

  const open = queue.find(({ key }) => key === chosen)
  // The address also holds pins and exclusions, which must not pass to the next issue.
  if (!open) {
    const next = keys[Math.min(Number(place), keys.length - 1)] ?? keys[0]!
    redirect(to.triageIssue(next, keys.indexOf(next)))
  }
  const issue = await getIssue(access, open.key)
  const { key, version, sourceFormat, sourceId } = issue

  return (
    <>
      <PageHeader label="Triage">
        {rules}
        <TriageActions issue={key} queueKeys={keys} />
      </PageHeader>
      <div className={QUEUE.frame}>
        <TriageList to={to} queue={queue} openKey={key} />
        <div key={key} className={`${QUEUE.main} relative scroll-pb-16 overflow-y-auto`}>
          {open.error && (
            <div className="px-5 pt-4">
              <Callout tone="warn">The rule could not publish on it. {open.error}</Callout>
            </div>
          )}
          <IssueView
            projectKey={projectKey}
            issue={issue}
            changes={await getIssueChanges(access, issue)}
          />
          <PreviewPanel
            issue={{ key, version, sourceFormat, sourceId }}
            projectRanker={settings.ranker}
            firstTab={open.kind}
          />
        </div>
      </div>
    </>
  )
}
