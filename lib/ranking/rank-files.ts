import { findPaths } from '@/lib/markdown/prose'
import type { FileCandidate, Query, Ranking } from './hit'
import { rank } from './rank'
import type { Factor } from './recipe'
import { byScore, leastScore } from './relevance'
import { namedInQuery } from './signals/references'
import type { TextIndex } from './text-index'
import { WEIGHTS } from './weights'

const CHANGELOG =
  /(?:^|\/)(?:change[-_]?logs?|changes|history|news|release[-_]?notes|releases)(?:[-_.][\d.]+)?(?:\.(?:md|mdx|txt|rst|adoc))?$/i

/** It mentions every subject, and is the place to work on none. */
const changelog: Factor<FileCandidate> = {
  name: 'Changelog',
  ceiling: 1,
  multiplier: ({ key }) => (CHANGELOG.test(key) ? 0.5 : 1),
  reason: () => 'it mentions every subject',
}

export function rankFiles(index: TextIndex<FileCandidate>, query: Query): Ranking<FileCandidate> {
  const paths = findPaths(`${query.title}\n${query.body}`).map((path) => path.replace(/^\.\//, ''))
  return rank(
    index,
    { title: query.title, tags: '', body: query.body },
    {
      accept: () => true,
      fieldNames: { title: 'path', tags: 'path', body: 'text' },
      titleCoverage: WEIGHTS.titleCoverage,
      signals: [namedInQuery(index, paths, WEIGHTS.reference)],
      factors: [changelog],
      decide: byScore(leastScore('files', index.size)),
    },
  )
}
