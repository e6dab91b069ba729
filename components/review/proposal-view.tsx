import Link from 'next/link'
import type { ReactNode } from 'react'
import { QuotedCommits } from '@/components/conversations/quoted-commits'
import { QuotedEvidence } from '@/components/conversations/quoted-evidence'
import { ContentDiff } from '@/components/entry-content/content-diff'
import { ContentSource } from '@/components/entry-content/content-source'
import { KINDS } from '@/components/entry-content/entry-labels'
import { EntryText } from '@/components/entry-content/entry-text'
import { ACTION_LABELS } from '@/components/lists/queue-styles'
import { SimilarEntries } from '@/components/merging/similar-entries'
import { paths, type ProjectPaths } from '@/components/project/paths'
import { ImpactPanel } from '@/components/proposing/impact-panel'
import { Badge } from '@/components/ui/badge'
import { Callout } from '@/components/ui/callout'
import { SectionLabel } from '@/components/ui/page-header'
import { Time } from '@/components/ui/time'
import { humanise } from '@/lib/core/wording'
import type { ProposalDetails } from '@/lib/knowledge/review/get-proposal'
import { formatConfidence } from '@/lib/model/confidence'
import { changedFields } from '@/lib/model/entry'
import { ProposalComments } from './proposal-comments'
import { ProposalConflicts, ProposalWarnings } from './proposal-notices'
import { ProposedArtifacts } from './proposed-artifacts'
import { ProposedEntry } from './proposed-entry'
import { QuotedCode } from './quoted-code'

export function ProposalView({
  projectKey,
  proposal,
}: {
  projectKey: string
  proposal: ProposalDetails
}): ReactNode {
  const to = paths(projectKey)
  const { action, content, targets, evidence, citation, commits, admission } = proposal
  const isWaiting = proposal.status === 'waiting'
  return (
    <div className="mx-auto grid max-w-6xl gap-x-8 gap-y-6 xl:grid-cols-[minmax(0,1fr)_17rem]">
      <div className="min-w-0 space-y-5">
        <Heading to={to} proposal={proposal} />
        <Decision to={to} proposal={proposal} />
        <ProposalWarnings warnings={proposal.warnings} />
        <ProposalConflicts targets={targets} />
        {admission && (
          <Callout tone={admission.canEnter ? 'neutral' : 'warn'}>{admission.text}</Callout>
        )}

        <section aria-label="Evidence">
          <SectionLabel>Evidence</SectionLabel>
          {citation || commits.length > 0 ? (
            <div className="space-y-2">
              <p>{evidence.text}</p>
              {citation ? (
                <QuotedEvidence to={to} citation={citation} />
              ) : (
                <QuotedCommits to={to} commits={commits} />
              )}
            </div>
          ) : (
            <blockquote
              dir="auto"
              className="border-l-2 border-line-strong pl-3 wrap-anywhere whitespace-pre-line"
            >
              {evidence.text || <span className="text-muted">Its author gave none.</span>}
              {evidence.place && (
                <p className="font-mono text-xs text-muted">
                  {evidence.place.file}, line {evidence.place.line}
                </p>
              )}
            </blockquote>
          )}
          {evidence.code && <QuotedCode to={to} quotes={evidence.code} />}
        </section>

        <section aria-label="The change" className="space-y-3">
          <Change proposal={proposal} />
        </section>
        <ProposedArtifacts artifacts={proposal.artifacts} />
        {action === 'merge' &&
          targets.slice(1).map(({ key, base }) => (
            <details key={key} className="space-y-3">
              <summary className="text-muted hover:text-ink">
                The result, compared with {key}
              </summary>
              <ContentDiff before={base} after={content!} />
            </details>
          ))}
        <ProposalComments proposalKey={proposal.key} comments={proposal.comments} />
      </div>

      {isWaiting && (
        <div className="min-w-0 space-y-6">
          <SimilarEntries
            projectKey={projectKey}
            title="Nearest entries"
            entries={proposal.similar}
            ifNone="Nothing in the library is like it."
          />
          <ImpactPanel
            change={{ keys: targets.map(({ key }) => key), content: content ?? undefined }}
          />
        </div>
      )}
    </div>
  )
}

function Change({ proposal: { content, targets } }: { proposal: ProposalDetails }): ReactNode {
  const [target] = targets
  if (!content) return <EntryText content={target!.current} derived={[]} />
  if (!target)
    return (
      <ProposedEntry
        source={<ContentSource content={content} />}
        rendered={<EntryText content={content} derived={[]} />}
      />
    )
  if (changedFields(target.base, content).length === 0)
    return <p className="text-muted">The text of {target.key} stays as it is.</p>
  return <ContentDiff before={target.base} after={content} />
}

function Heading({ to, proposal }: { to: ProjectPaths; proposal: ProposalDetails }): ReactNode {
  const { key, action, content, targets, confidence, supersededBy } = proposal
  return (
    <div className="space-y-2">
      <h2 dir="auto" className="text-lg font-semibold tracking-tight wrap-anywhere">
        {proposal.title}
      </h2>
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted">
        <Badge tone="accent">{ACTION_LABELS[action]}</Badge>
        {targets.map((target) => (
          <Link
            key={target.key}
            href={to.entry(target.key)}
            className="font-mono text-xs leading-6 text-accent underline"
          >
            {target.key}
          </Link>
        ))}
        {action === 'create' && content && <Badge>{KINDS[content.kind].label}</Badge>}
        {confidence !== null && <Badge>Confidence {formatConfidence(confidence)}</Badge>}
        {supersededBy && <Badge>Superseded by {supersededBy}</Badge>}
        <span className="text-xs">
          {key}, by {proposal.actorName} on <Time value={proposal.createdAt} />
        </span>
      </p>
    </div>
  )
}

function Decision({ to, proposal }: { to: ProjectPaths; proposal: ProposalDetails }): ReactNode {
  const { status, deciderName, decidedAt, decisionReason, entryKey } = proposal
  if (!decidedAt) return null
  return (
    <Callout tone={status === 'approved' ? 'good' : 'neutral'}>
      {humanise(status)} by {deciderName} on <Time value={decidedAt} />
      {decisionReason ? `: ${decisionReason}` : '.'}{' '}
      {entryKey && (
        <Link href={to.entry(entryKey)} className="font-medium underline">
          Open {entryKey}
        </Link>
      )}
    </Callout>
  )
}
