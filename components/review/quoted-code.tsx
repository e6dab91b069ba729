import Link from 'next/link'
import type { ReactNode } from 'react'
import type { ProjectPaths } from '@/components/project/paths'
import { GitDiff } from '@/components/ui/git-diff'
import { groupBy } from '@/lib/core/lists'
import { revealHidden } from '@/lib/knowledge/proposals/warnings'
import { shortCommit } from '@/lib/model/change'

interface QuotedCodeProps {
  to: ProjectPaths
  quotes: { commit: string; text: string }[]
}

/** The lines of a diff that a proposal rests on. */
export function QuotedCode({ to, quotes }: QuotedCodeProps): ReactNode {
  return Array.from(
    groupBy(quotes, ({ commit }) => commit),
    ([commit, ofCommit]) => (
      <div key={commit} className="mt-3 space-y-1.5">
        <GitDiff
          lines={ofCommit.flatMap(({ text }) => revealHidden(text).split('\n'))}
          omitted={0}
        />
        <p className="text-xs text-muted">
          Found in the diff, as of commit{' '}
          <Link
            prefetch={false}
            href={to.change(commit)}
            className="font-mono text-accent underline"
          >
            {shortCommit(commit)}
          </Link>
        </p>
      </div>
    ),
  )
}
