// A session's file can say more than that it has grown: that turns were rewound, were never the
// user's, or belong between others. The stored turns then have to be put right.
import { groupBy } from '@/lib/core/lists'
import type { Turn } from '@/lib/formats/conversations/transcript'
import { BLANK } from './stored-conversation'

export type HashedTurn = Turn & { hash: string }

export interface Revision {
  /** How many of the stored turns stay as they are. */
  keptCount: number
  /** All of them, as they should be. */
  turns: HashedTurn[]
}

const CUT = /\n\[[\d,]+ characters? left out\]\n/

/**
 * Null if the arriving turns at most add to the stored ones. A stored turn goes only if the file
 * has it and leaves it out, so an earlier or a partial copy takes nothing away.
 */
export function reviseTurns(
  stored: HashedTurn[],
  arriving: HashedTurn[],
  leftOut: HashedTurn[],
): Revision | null {
  const unmatched = groupBy(stored.toReversed(), ({ hash }) => hash)
  const matches = arriving.map(({ hash }) => unmatched.get(hash)?.pop())
  const matched = new Set(matches)
  const originals = new Map(leftOut.map(({ hash, text }) => [hash, text]))
  const lastMatch = stored.findLastIndex((turn) => matched.has(turn))
  const beyond = stored.findIndex(({ hash }, at) => at > lastMatch && !originals.has(hash))
  const gone = new Set(
    stored
      .slice(0, beyond < 0 ? undefined : beyond)
      .filter((turn) => !matched.has(turn) && originals.has(turn.hash)),
  )
  if (matches[0] !== stored[0] && !gone.has(stored[0]!)) return null

  const purged = [...gone].flatMap(({ hash, text }) => purgedWords(text, originals.get(hash)!))
  // A stored turn that the file does not account for stays behind the one that it followed.
  const followers = new Map<HashedTurn | undefined, HashedTurn[]>([[undefined, []]])
  let last: HashedTurn | undefined
  for (const turn of stored) {
    if (matched.has(turn)) followers.set((last = turn), [])
    else if (!gone.has(turn)) followers.get(last)!.push(turn)
  }
  const turns = followers.get(undefined)!.concat(
    arriving.flatMap((turn, at) => {
      const match = matches[at]
      if (!match) return withoutWords(turn, purged)
      // The stored text is the one that purges and the removal of secrets have been through.
      const kept = { ...turn, text: match.text, isError: turn.isError || match.isError }
      return [kept, ...followers.get(match)!]
    }),
  )
  const keptCount = stored.findIndex(
    ({ hash, isError }, at) => hash !== turns[at]?.hash || isError !== turns[at].isError,
  )
  const isOnlyAdded = gone.size === 0 && turns.length > arriving.length
  return keptCount < 0 || isOnlyAdded ? null : { keptCount, turns }
}

/** For turns that were stored from a file read as plain text. `whole` is that text, turn by turn. */
export function replaceTurns(stored: Turn[], arriving: HashedTurn[], whole: Turn[]): Revision {
  const purged = stored.flatMap(({ text }, at) => purgedWords(text, whole[at]?.text ?? ''))
  return { keptCount: 0, turns: arriving.map((turn) => withoutWords(turn, purged)) }
}

/** Whether a text has been cut to this length already. */
export function isCut(text: string, limit: number): boolean {
  return text.replace(CUT, '').length <= limit
}

/** The stretches of a stored text that no purge or limit has touched. */
export function intactParts(text: string): string[] {
  return text.split(CUT).flatMap((half) => half.split(BLANK))
}

/** What a purge blanked in a stored text, found by comparing it with the text as it arrived. */
function purgedWords(blanked: string, original: string): string[] {
  const words: string[] = []
  let at = 0
  for (const half of blanked.split(CUT)) {
    const [first = '', ...rest] = half.split(BLANK)
    at = original.indexOf(first, at) + first.length
    for (const part of rest) {
      const next = part ? original.indexOf(part, at + 1) : original.length
      if (next > at) words.push(original.slice(at, next))
      at = Math.max(at, next + part.length)
    }
  }
  return words
}

function withoutWords(turn: HashedTurn, words: string[]): HashedTurn {
  return { ...turn, text: words.reduce((text, one) => text.replaceAll(one, BLANK), turn.text) }
}
