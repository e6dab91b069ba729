import type { ReactNode } from 'react'
import { ContentDiff } from '@/components/entry-content/content-diff'
import { ContentSource } from '@/components/entry-content/content-source'
import { Badge } from '@/components/ui/badge'
import { ButtonLink } from '@/components/ui/button'
import { Time } from '@/components/ui/time'
import type { Entry } from '@/lib/db/records/entry'
import type { Revision } from '@/lib/knowledge/library/list-revisions'
import { changedFields } from '@/lib/model/entry'
import type { RevisionAction } from '@/lib/model/stored-entry'
import { RevertButton } from './revert-button'

const DID: Record<RevisionAction, string> = {
  created: 'wrote it',
  imported: 'imported it',
  approved: 'approved a proposal',
  merged: 'merged it',
  unmerged: 'undid the merge',
  verified: 'verified it',
  pinned: 'added a pin',
  unpinned: 'removed a pin',
  artifact: 'changed its artifacts',
  derived: 'derived its fields again',
  edited: 'edited it',
  archived: 'archived it',
  restored: 'restored it',
  reverted: 'brought back an earlier text',
}

/** `revisions` are newest first. Unless it is version 1, the last is there only to compare with. */
export function RevisionList({
  entry,
  revisions,
}: {
  entry: Entry
  revisions: Revision[]
}): ReactNode {
  const oldest = revisions.at(-1)!.version
  const shown = oldest > 1 ? revisions.slice(0, -1) : revisions
  return (
    <>
      <ol aria-label="Revisions">
        {shown.map((revision, at) => {
          const { version, actorName, action, reason, createdAt, snapshot } = revision
          const previous = revisions[at + 1]?.snapshot
          return (
            <li
              key={version}
              className="relative ml-2.5 space-y-3 border-l pb-8 pl-6 last:border-transparent last:pb-0"
            >
              <span className="absolute top-1 -left-2.5 grid h-5 min-w-5 place-items-center rounded-full border border-line-strong bg-surface text-[11px] text-muted tabular-nums">
                <span className="sr-only">Revision</span> {version}
              </span>
              <div>
                <div className="flex min-h-7 flex-wrap items-center gap-x-2">
                  <span>
                    <span className="font-medium">{actorName}</span> {DID[action]}
                  </span>
                  <span className="mr-auto text-xs text-muted">
                    <Time value={createdAt} withTime />
                  </span>
                  {version === entry.version && <Badge>Current</Badge>}
                  {entry.status !== 'merged' && changedFields(entry, snapshot).length > 0 && (
                    <RevertButton
                      entryKey={entry.key}
                      baseVersion={entry.version}
                      toVersion={version}
                    />
                  )}
                </div>
                {reason && <p className="wrap-anywhere text-muted">{reason}</p>}
              </div>
              {previous ? (
                <ContentDiff before={previous} after={snapshot} />
              ) : (
                <details className="space-y-3">
                  <summary className="text-muted hover:text-ink">The first text</summary>
                  <ContentSource content={snapshot} />
                </details>
              )}
            </li>
          )
        })}
      </ol>
      {oldest > 1 && (
        <ButtonLink href={`?from=${oldest}`} className="mt-8">
          Earlier revisions
        </ButtonLink>
      )}
    </>
  )
}
