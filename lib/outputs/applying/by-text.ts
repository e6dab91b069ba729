// The entries that the ranking finds for a diff's own words.
import { asPercent, chanceOf, type ChancePart } from '@/lib/model/chance'
import type { OutputContext } from '@/lib/outputs/building/output'
import { thresholdFor } from '@/lib/ranking/chance/by-chance'
import { roleOf } from '@/lib/ranking/files/roles'
import { take } from '@/lib/ranking/hit'
import { rankEntries } from '@/lib/ranking/rank-entries'
import { matchablePaths } from '@/lib/repository/checkout'
import { linesOf, type FileDiff } from '@/lib/repository/diffs/read-diff'
import { STRENGTHS, type Ground } from './ground'
import type { Work } from './open-work'

const MOST_HITS = 3
const MOST_TEXT = 20_000
const LONGEST_LINE = 400

// The chance is fitted on issues. These two set it right for diffs, by the `applies` benchmark.
const CITING: ChancePart = { name: 'Same file', reason: 'it cites a changed file', value: 0.6 }
const WORDS_ALONE: ChancePart = {
  name: 'Words alone',
  reason: 'code shares its names with many entries',
  value: -1.3,
}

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

/** `citing` are the entries that cite a file of the diff. */
export function byText({ index, subject }: OutputContext, citing: Set<string>): Ground[] {
  if (!subject.body) return []
  const threshold = thresholdFor('entries', index.entries, subject)
  return take(rankEntries(index.entries, subject), MOST_HITS).flatMap(({ item, chance }) => {
    const { value } = chanceOf([...chance!.parts, citing.has(item.id) ? CITING : WORDS_ALONE])
    if (value < threshold) return []
    const reason = `The change's text is like it, with a ${asPercent(value)} chance that it helps.`
    return { entryId: item.id, strength: STRENGTHS.text + value, reason, names: [] }
  })
}
