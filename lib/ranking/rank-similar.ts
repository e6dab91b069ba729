import type { EntryStatus } from '@/lib/model/entry'
import { roundScore } from './explanation'
import { byScoreThenKey, take, type Candidate, type EntryCandidate, type Hit } from './hit'
import { NEARLY_THE_SAME, overlapOf, wordsOf } from './overlap'
import { rank } from './rank'
import { byScore, leastScore } from './relevance'
import type { Tally } from './tally'
import { countsAt } from './term'
import type { TermCounts } from './term-counts'
import type { DocumentText, TextIndex } from './text-index'
import { WEIGHTS } from './weights'

/** From here on, two entries are likely to say the same thing. It is only ever a suggestion. */
export const DUPLICATE_SCORE = 0.6
/** One of many copies may rank behind entries that share a single rare word. */
const FURTHER_CANDIDATES = 6

/** The entries most like a text, best first. */
export function rankSimilar(
  index: TextIndex<EntryCandidate>,
  text: DocumentText,
  { except, count, status = 'active' }: { except: string[]; count: number; status?: EntryStatus },
): Hit<EntryCandidate>[] {
  const ranking = rank(index, text, {
    accept: (entry) => entry.status === status && !except.includes(entry.key),
    ownKey: except[0],
    ignoresLength: true,
    titleCoverage: WEIGHTS.titleCoverage,
    decide: byScore(leastScore('entries', index.size)),
    fieldNames: { title: 'title', tags: 'keywords', body: 'text' },
  })
  const words = wordsOf(text)
  return take(ranking, count + FURTHER_CANDIDATES)
    .map((hit) => {
      const overlap = overlapWith(words, index, hit.item)
      if (overlap < NEARLY_THE_SAME) return hit
      return { ...hit, score: Math.max(hit.score, roundScore(overlap)), shortfall: null }
    })
    .sort(byScoreThenKey)
    .slice(0, count)
    .filter(({ shortfall }) => shortfall === null)
}

function overlapWith(words: Tally, index: TextIndex, { key }: Candidate): number {
  const { slot, lengths } = index.named(key)!
  const get = (text: string): TermCounts | undefined => {
    const term = index.term(text)
    return term && countsAt(term.postings, slot)
  }
  return overlapOf(words, { lengths, counts: { get } })
}
