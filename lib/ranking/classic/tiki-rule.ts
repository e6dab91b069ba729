import { unique } from '@/lib/core/lists'
import { findPaths } from '@/lib/markdown/prose'
import type { ScorePart } from '../explanation'
import type { EntryCandidate, Hit, Query } from '../hit'
import type { TextIndex } from '../text-index'
import { rankByParts } from './counted-hits'
import { plainWords, technicalTerms } from './technical-terms'

/** Tiki's rule: the entry's keywords that the issue has, plus twice its files that the issue names. */
export function rankLikeTiki(
  index: TextIndex<EntryCandidate>,
  query: Query,
): Hit<EntryCandidate>[] {
  const labels = query.labels.map((label) => label.toLowerCase())
  const keywords = new Set([...plainWords(query.title), ...technicalTerms(query.body), ...labels])
  const paths = new Set(findPaths(`${query.title}\n${query.body}`.toLowerCase()))
  const folded = (texts: string[]): string[] =>
    unique(texts.map((text) => text.toLowerCase().replace(/^\.\//, '')))

  return rankByParts(
    index.items().filter((entry) => entry.isServed),
    (entry) => [
      ...folded(entry.keywords)
        .filter((keyword) => keywords.has(keyword))
        .map((term): ScorePart => ({ term, field: 'keywords', match: 'word', value: 1 })),
      ...folded(entry.files)
        .filter((file) => paths.has(file))
        .map((term): ScorePart => ({ term, field: 'files', match: 'word', value: 2 })),
    ],
  )
}
