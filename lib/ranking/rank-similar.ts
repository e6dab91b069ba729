import type { EntryStatus } from '@/lib/entries/entry-model'
import { WEIGHTS } from './weights'
import { take, type EntryCandidate, type Hit } from './hit'
import { rank } from './rank'
import { thresholdFor } from './relevance'
import type { DocumentText, TextIndex } from './text-index'

/** From here on, two entries are likely to say the same thing. It is only ever a suggestion. */
export const DUPLICATE_SCORE = 0.6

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
    threshold: thresholdFor('entries', index.size),
    fieldNames: { title: 'title', tags: 'keywords', body: 'text' },
  })
  return take(ranking, count).filter(({ shortfall }) => shortfall === null)
}
