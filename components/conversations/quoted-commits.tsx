import Link from 'next/link'
import type { ReactNode } from 'react'
import type { ProjectPaths } from '@/components/project/paths'
import type { CommitCitation } from '@/lib/knowledge/proposals/citations'
import { revealHidden } from '@/lib/knowledge/proposals/warnings'
import { shortCommit } from '@/lib/model/change'
import type { Quote } from '@/lib/model/stored-conversation'

const CAPTIONS: Partial<Record<Quote['shows'], string>> = { cause: 'The cause', fix: 'The remedy' }

const NOTES: Partial<Record<CommitCitation['state'], string>> = {
  gone: 'It is no longer in the history.',
  unmerged: 'It is no longer merged.',
  reverted: 'It has been reverted.',
  'partly-reverted': 'It has been partly reverted.',
}

/** The change that something was learned from, and then any earlier fix of the same fault. */
export function QuotedCommits({
  to,
  commits,
}: {
  to: ProjectPaths
  commits: CommitCitation[]
}): ReactNode {
  return commits.map(({ commit, title, quotes, state }, place) => {
    const name = (
      <>
        <span className="font-mono">{shortCommit(commit)}</span> <bdi>{revealHidden(title)}</bdi>
      </>
    )
    return (
      <div key={commit} className="space-y-1.5">
        {quotes.map(({ text, shows }, at) => (
          <div key={at} className="border-l-2 border-line-strong py-1 pr-2 pl-3">
            <span className="text-xs text-muted">{CAPTIONS[shows] ?? 'The message says'}</span>
            <blockquote dir="auto" className="wrap-anywhere">
              {revealHidden(text)}
            </blockquote>
          </div>
        ))}
        <p className="text-xs wrap-anywhere text-muted">
          {place === 0 ? 'From commit' : 'Fixed before in commit'}{' '}
          {state === 'gone' ? (
            name
          ) : (
            <Link prefetch={false} href={to.change(commit)} className="text-accent underline">
              {name}
            </Link>
          )}
          {NOTES[state] && <span className="block font-medium text-warn">{NOTES[state]}</span>}
        </p>
      </div>
    )
  })
}
