'use client'

import Link from 'next/link'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { decideVerdictAction } from '@/app/projects/[project]/review/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { EntrySummaryLine } from '@/components/merging/similar-entries'
import { useProject } from '@/components/project/project-context'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Time } from '@/components/ui/time'
import { humanise } from '@/lib/core/wording'
import { formatConfidence } from '@/lib/model/confidence'
import type { WaitingVerdict } from '@/lib/workflows/agents/agent-verdicts'

export function VerdictList({ verdicts }: { verdicts: WaitingVerdict[] }): ReactNode {
  const { key: project, can, paths } = useProject()
  const decide = useProjectAction(decideVerdictAction, {
    onSuccess: (_nothing, { isConfirmed, asIrrelevant }) =>
      toast(asIrrelevant ? 'Counted as not relevant' : isConfirmed ? 'Confirmed' : 'Dismissed'),
    onError: toastError,
  })
  const undecided = verdicts.filter(({ id }) => !decide.isPending || decide.variables.id !== id)
  return (
    <ul aria-label="Agents’ feedback" className="space-y-4">
      {undecided.map(({ id, entry, verdict, issue, note, actorName, createdAt, ...outcome }) => (
        <li key={id} className="rounded-lg border">
          <div className="space-y-3 p-4">
            <EntrySummaryLine projectKey={project} entry={entry} />
            <p className="wrap-anywhere">
              <Badge tone={verdict === 'hurt' ? 'bad' : 'good'}>{humanise(verdict)}</Badge>{' '}
              <span className="text-muted">
                says {actorName}, <Time value={createdAt} />
                {issue && (
                  <>
                    , on{' '}
                    <Link
                      prefetch={false}
                      href={paths.issue(issue)}
                      className="text-accent underline"
                    >
                      issue {issue}
                    </Link>
                  </>
                )}
              </span>
            </p>
            {note && (
              <blockquote dir="auto" className="border-l-2 border-line-strong pl-3 wrap-anywhere">
                {note}
              </blockquote>
            )}
          </div>
          <div className="flex flex-wrap items-center gap-2 border-t px-4 py-2">
            <span className="mr-auto text-xs text-muted tabular-nums">
              Confidence would go from {formatConfidence(outcome.before)} to{' '}
              {formatConfidence(outcome.after)}
              {outcome.archives && ', which archives it'}
            </span>
            {can['proposal.decide'] && (
              <>
                <Button
                  variant="ghost"
                  disabled={decide.isPending}
                  onClick={() => decide.mutate({ id, isConfirmed: false })}
                >
                  Dismiss
                </Button>
                {verdict === 'hurt' && (
                  <Button
                    variant="ghost"
                    disabled={decide.isPending}
                    onClick={() => decide.mutate({ id, isConfirmed: true, asIrrelevant: true })}
                  >
                    Only not relevant
                  </Button>
                )}
                <Button
                  disabled={decide.isPending}
                  onClick={() => decide.mutate({ id, isConfirmed: true })}
                >
                  Confirm
                </Button>
              </>
            )}
          </div>
        </li>
      ))}
    </ul>
  )
}
