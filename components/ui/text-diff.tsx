import { diffLines, diffWordsWithSpace, type Change } from 'diff'
import type { ReactNode } from 'react'
import { counted } from '@/lib/core/wording'
import { cn } from './cn'

const CONTEXT_LINES = 2
const TIMEOUT_MS = 300

const LOOKS = {
  added: {
    sign: '+',
    name: 'Added',
    row: 'bg-good-soft',
    signColour: 'text-good',
    mark: 'bg-good-mark',
  },
  removed: {
    sign: '−',
    name: 'Removed',
    row: 'bg-bad-soft',
    signColour: 'text-bad',
    mark: 'bg-bad-mark',
  },
}

/** The lines that differ, with the changed words marked and long unchanged stretches folded. */
export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const changes = diffLines(before, after, { timeout: TIMEOUT_MS, ignoreNewlineAtEof: true }) ?? [
    { value: before, removed: true, added: false, count: 1 },
    { value: after, removed: false, added: true, count: 1 },
  ]
  return (
    <div className="overflow-hidden rounded-md border bg-surface font-mono text-xs leading-5">
      {changes.map((change, at) =>
        change.added || change.removed ? (
          <Changed key={at} change={change} counterpart={changes[change.added ? at - 1 : at + 1]} />
        ) : (
          <Unchanged
            key={at}
            text={change.value}
            isFirst={at === 0}
            isLast={at === changes.length - 1}
          />
        ),
      )}
    </div>
  )
}

function Changed({ change, counterpart }: { change: Change; counterpart?: Change }): ReactNode {
  const side = change.added ? 'added' : 'removed'
  const otherSide = change.added ? 'removed' : 'added'
  const look = LOOKS[side]
  const [before, after] = change.added ? [counterpart, change] : [change, counterpart]
  const words =
    counterpart?.[otherSide] &&
    diffWordsWithSpace(before!.value, after!.value, { timeout: TIMEOUT_MS })
  const pieces = words ? words.filter((word) => !word[otherSide]) : [{ ...change, [side]: false }]

  return (
    <div data-diff={side} className={cn('flex', look.row)}>
      <span
        role="img"
        aria-label={look.name}
        className={cn('w-6 shrink-0 text-center select-none', look.signColour)}
      >
        {look.sign}
      </span>
      <div dir="auto" className="min-w-0 flex-1 pr-2 wrap-anywhere whitespace-pre-wrap">
        {pieces.map((piece, at) => (
          <span key={at} className={cn(piece[side] && ['rounded-xs', look.mark])}>
            {piece.value}
          </span>
        ))}
      </div>
    </div>
  )
}

function Unchanged({
  text,
  isFirst,
  isLast,
}: {
  text: string
  isFirst: boolean
  isLast: boolean
}): ReactNode {
  const lines = text.replace(/\n$/, '').split('\n')
  const foldStart = isFirst ? 0 : CONTEXT_LINES
  const foldEnd = lines.length - (isLast ? 0 : CONTEXT_LINES)
  if (foldEnd - foldStart < 3) return <Context lines={lines} />
  return (
    <>
      <Context lines={lines.slice(0, foldStart)} />
      <details className="group">
        <summary className="list-none bg-subtle py-0.5 pl-6 font-sans text-muted -outline-offset-2 group-open:hidden hover:text-ink">
          Show {counted(foldEnd - foldStart, 'unchanged line')}
        </summary>
        <Context lines={lines.slice(foldStart, foldEnd)} />
      </details>
      <Context lines={lines.slice(foldEnd)} />
    </>
  )
}

function Context({ lines }: { lines: string[] }): ReactNode {
  if (lines.length === 0) return null
  return (
    <div
      dir="auto"
      className="pr-2 pl-6 wrap-anywhere whitespace-pre-wrap text-muted"
    >{`${lines.join('\n')}\n`}</div>
  )
}
