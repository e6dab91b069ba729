import type { ReactNode } from 'react'
import { counted } from '@/lib/core/wording'
import type { ShownDiff } from '@/lib/repository/shown-diff'

/** These repeat the file's name. */
const HEADER = /^(?:index [0-9a-f]+\.\.|--- (?:a\/|\/dev)|\+\+\+ (?:b\/|\/dev))/
const COLOURS: Record<string, string> = { '+': 'bg-good-soft', '-': 'bg-bad-soft' }

export function GitDiff({ lines, omitted }: ShownDiff): ReactNode {
  return (
    <>
      <div className="overflow-hidden rounded-md border font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap *:px-2">
        {lines
          .filter((line) => !HEADER.test(line))
          .map((line, at) =>
            line.startsWith('diff --git') ? (
              <div key={at} className="bg-subtle py-1 font-medium">
                {line.replace(/^.* "?b\//, '')}
              </div>
            ) : (
              <div key={at} className={COLOURS[line.charAt(0)] ?? 'text-muted'}>
                {line}
              </div>
            ),
          )}
      </div>
      {omitted > 0 && (
        <p className="mt-1.5 text-xs text-muted">The diff has {counted(omitted, 'more line')}.</p>
      )}
    </>
  )
}
