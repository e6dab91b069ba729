// The entries that the ranking finds for a diff's own words.
import { asPercent } from '@/lib/model/chance'
import type { OutputContext } from '@/lib/outputs/building/output'
import { isChosen, selectHits } from '@/lib/outputs/building/select-hits'
import { roleOf } from '@/lib/ranking/files/roles'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { matchablePaths } from '@/lib/repository/checkout'
import { linesOf, type FileDiff } from '@/lib/repository/diffs/read-diff'
import { STRENGTHS, type Ground } from './ground'
import type { Work } from './open-work'

const MOST_HITS = 3
const MOST_TEXT = 20_000
const LONGEST_LINE = 400

/** Documents and generated files are left out: they share words with every entry, or are one. */
export function textOf({ files, subjects }: Work): { title: string; body: string } {
  const paths = new Set(matchablePaths(files.map(({ path }) => path)))
  const diffs = files.flatMap(({ path, diff }) =>
    diff?.newPath && paths.has(path) && roleOf(path) !== 'docs' && !isReformat(diff) ? diff : [],
  )
  const lines = (['+', '-'] as const)
    .flatMap((sign) => diffs.flatMap((diff) => linesOf(diff, sign)))
    .flatMap((line) => (line.length <= LONGEST_LINE && line.trim()) || [])
  const body = lines.join('\n').slice(0, MOST_TEXT).toWellFormed()
  return { title: body && subjects.length === 1 ? subjects[0]!.slice(0, LONGEST_LINE) : '', body }
}

function isReformat(diff: FileDiff): boolean {
  const bare = (sign: '+' | '-'): string =>
    linesOf(diff, sign)
      .join('')
      .replace(/[\s,;'"()]/g, '')
  return bare('+') === bare('-')
}

export function byText({ index, subject }: OutputContext): Ground[] {
  if (!subject.body) return []
  return selectHits(rankEntries(index.entries, subject), MOST_HITS)
    .filter(isChosen)
    .map(({ hit: { item, chance } }) => ({
      entryId: item.id,
      strength: STRENGTHS.text + chance!.value,
      reason: `The change's text is like it, with a ${asPercent(chance!.value)} chance that it helps.`,
      names: [],
    }))
}
