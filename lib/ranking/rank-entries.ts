import { unique } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import { DAY_MS } from '@/lib/core/time'
import { findHeadings } from '@/lib/markdown/outline'
import { byChance } from './chance/by-chance'
import {
  candidateCount,
  entryLength,
  fewCandidates,
  meaningClues,
  queryLength,
  score,
} from './chance/clues'
import { rareWords, stressedWords } from './chance/word-clues'
import type { EntryCandidate, Query, Ranking } from './hit'
import { rank } from './rank'
import type { Factor } from './recipe'
import { closeInMeaning } from './signals/meaning'
import { entryIdsIn, namedInQuery } from './signals/references'
import type { TextIndex } from './text-index'
import { WEIGHTS } from './weights'

/** The categories that a type of work favours, besides the one of its own name. */
const CATEGORIES_BY_TYPE = new Map([
  ['ui', ['component', 'styling']],
  ['integration', ['api']],
  ['feature', ['state', 'api', 'testing']],
  ['bug', ['troubleshooting', 'gotcha']],
  ['quality', ['testing']],
  ['refactor', ['architecture']],
])

/** Advice shares fewer words with an issue than another issue does, so meaning counts for more. */
const MEANING_WEIGHT = 2

export function rankEntries(
  index: TextIndex<EntryCandidate>,
  query: Query,
  accept: (entry: EntryCandidate) => boolean = () => true,
  onlySlots?: number[],
): Ranking<EntryCandidate> {
  const headings = findHeadings(query.body).map((heading) => heading.title)
  const named = namedInQuery(index, entryIdsIn(`${query.title}\n${query.body}`), WEIGHTS.reference)
  const clues = [
    score,
    ...(query.meaning
      ? meaningClues(index, query.meaning, ({ isServed }) => isServed, onlySlots)
      : []),
    rareWords(index, index.template?.splitTitle(query.title).own ?? query.title),
    stressedWords(index),
    entryLength(index),
    queryLength,
    candidateCount(index),
    fewCandidates(index),
  ]
  return rank(
    index,
    { title: query.title, tags: [...query.labels, ...headings].join('\n'), body: query.body },
    {
      accept: (entry) => entry.isServed && accept(entry),
      onlySlots,
      matchNearSpellings: true,
      titleCoverage: WEIGHTS.titleCoverage,
      signals: [...closeInMeaning(index, query.meaning, MEANING_WEIGHT, onlySlots), named],
      factors: [matchingCategory(query), recency(query)],
      decide: byChance('entries', index, query, clues, named),
      fieldNames: { title: 'title', tags: 'keywords', body: 'text' },
    },
  )
}

/** False if none of these entries is shown for the query. It is quick, since it ignores their rivals. */
export function mayAnyBeShown(
  index: TextIndex<EntryCandidate>,
  query: Query,
  keys: string[],
): boolean {
  const slots = unique(keys.flatMap((key) => index.named(key)?.slot ?? []))
  if (slots.length === 0) return false
  return [...rankEntries(index, query, undefined, slots)].some(
    ({ shortfall }) => shortfall === null,
  )
}

function matchingCategory(query: Query): Factor<EntryCandidate> {
  const type = query.type.toLowerCase()
  const favoured = new Set(type ? [type, ...(CATEGORIES_BY_TYPE.get(type) ?? [])] : [])
  return {
    name: 'Category',
    ceiling: 1.1,
    multiplier: (entry) => (favoured.has(entry.category.toLowerCase()) ? 1.1 : 1),
    reason: (entry) => `${entry.category} suits ${type} work`,
  }
}

/** At most 5%, halving every half year: old knowledge is not wrong for being old. */
function recency(query: Query): Factor<EntryCandidate> {
  const daysBefore = (entry: EntryCandidate): number =>
    Math.max(0, Math.round((query.createdAt - entry.createdAt) / DAY_MS))
  return {
    name: 'Freshness',
    ceiling: 1.05,
    multiplier: (entry) => 1 + 0.05 * 0.5 ** (daysBefore(entry) / 180),
    reason(entry) {
      const days = daysBefore(entry)
      return days === 0 ? 'newly written' : `written ${counted(days, 'day')} earlier`
    },
  }
}
