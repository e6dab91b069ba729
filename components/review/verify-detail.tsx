import Link from 'next/link'
import type { ReactNode } from 'react'
import { AnchorFate, StateBadge } from '@/components/anchors/anchor-fate'
import { EntryText } from '@/components/entry-content/entry-text'
import { QUEUE } from '@/components/lists/queue-styles'
import type { ProjectPaths } from '@/components/project/paths'
import { Badge } from '@/components/ui/badge'
import { ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { cn } from '@/components/ui/cn'
import { Disclosure } from '@/components/ui/disclosure'
import { GitDiff } from '@/components/ui/git-diff'
import { SectionLabel } from '@/components/ui/page-header'
import { counted } from '@/lib/core/wording'
import type { Entry } from '@/lib/db/records/entry'
import type { ExplainedDrift } from '@/lib/knowledge/drift/explain-drift'
import type { VerifyCase } from '@/lib/knowledge/drift/verify-case'
import { hasDrifted } from '@/lib/model/anchor'
import { AskModel } from './ask-model'

/** Later diffs are folded, so that every name is near the top. */
const OPEN_DIFFS = 1

export function VerifyDetail({ to, open }: { to: ProjectPaths; open: VerifyCase }): ReactNode {
  const { entry, changes, drift, waitingProposal, model } = open
  const hasEvidence = changes.lines.length + drift.length > 0
  return (
    <div
      role="region"
      aria-label="Entry to verify"
      tabIndex={0}
      className={cn(QUEUE.detail, 'space-y-5')}
    >
      <div>
        <h2 dir="auto" className="text-lg font-semibold tracking-tight wrap-anywhere">
          <Link href={to.entry(entry.key)} className="hover:underline">
            {entry.title}
          </Link>
        </h2>
        <p className="text-xs text-muted">
          {entry.key} ·{' '}
          {entry.timesApplied > 0 ? counted(entry.timesApplied, 'use') : 'Not used yet'}
        </p>
      </div>
      <div className="space-y-2">
        <Standing entry={entry} />
        {changes.error && <Callout tone="bad">{changes.error}</Callout>}
        {waitingProposal ? (
          <Callout
            action={
              <ButtonLink href={to.proposal(waitingProposal)}>Open {waitingProposal}</ButtonLink>
            }
          >
            A proposal about this entry waits in Review.
          </Callout>
        ) : (
          model && <AskModel entry={{ key: entry.key, baseVersion: entry.version }} model={model} />
        )}
      </div>
      <div className={cn('grid gap-8 *:min-w-0', hasEvidence ? 'xl:grid-cols-2' : 'max-w-3xl')}>
        {hasEvidence && (
          <section aria-label="What changed in the code" className="xl:order-last">
            <SectionLabel>
              What changed in the code{drift.length > 1 && ` · ${drift.length} names`}
            </SectionLabel>
            <div className="space-y-5">
              {drift.map((each, at) => (
                <DriftedName key={each.name} to={to} drift={each} isOpen={at < OPEN_DIFFS} />
              ))}
              {changes.lines.length > 0 && (
                <GitDiff lines={changes.lines} omitted={changes.omitted} />
              )}
            </div>
          </section>
        )}
        <EntryText content={entry} derived={entry.derived} />
      </div>
    </div>
  )
}

function Standing({ entry: { unverifiedReason, doubts, drift } }: { entry: Entry }): ReactNode {
  if (unverifiedReason)
    return (
      <Callout tone="warn" className="whitespace-pre-line">
        {unverifiedReason}
        {doubts.some(({ kind }) => kind === 'file-gone') &&
          '\n“Still true” drops a pin or a condition on what is gone.'}
      </Callout>
    )
  return drift.some(hasDrifted) ? (
    <Callout tone="warn">
      It cites code that is gone or has moved. It is still served, with a note that says so.
    </Callout>
  ) : (
    <Callout>
      Only a hint: code that it cites has changed a great deal. It is served as before.
    </Callout>
  )
}

interface DriftedNameProps {
  to: ProjectPaths
  drift: ExplainedDrift
  isOpen: boolean
}

function DriftedName({ to, drift, isOpen }: DriftedNameProps): ReactNode {
  const { name, state, commit, successor, isReliedOn, anchor, citedIn, diff } = drift
  return (
    <section aria-label={name} className="space-y-1.5">
      <h3 className="flex flex-wrap items-center gap-1.5">
        <span className="font-mono text-xs font-semibold wrap-anywhere">{name}</span>
        <StateBadge state={state} />
        {isReliedOn && <Badge>In its advice</Badge>}
      </h3>
      <AnchorFate
        to={to}
        state={state}
        commit={commit}
        successor={successor}
        changeTitle={anchor?.changeTitle ?? null}
      />
      {citedIn && (
        <blockquote
          dir="auto"
          className="border-l-2 border-line-strong pl-2 text-xs leading-5 wrap-anywhere"
        >
          <span className="text-muted">The entry says:</span> {citedIn}
        </blockquote>
      )}
      {diff.lines.length > 0 &&
        (isOpen ? (
          <GitDiff {...diff} />
        ) : (
          <Disclosure label="The diff">
            <GitDiff {...diff} />
          </Disclosure>
        ))}
    </section>
  )
}
