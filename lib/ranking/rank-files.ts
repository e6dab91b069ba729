import type { FileCandidate, Query, Ranking } from './hit'
import { rankLexically } from './lexical-ranker'
import type { TextIndex } from './text-index'

export function rankFiles(index: TextIndex<FileCandidate>, query: Query): Ranking<FileCandidate> {
  return rankLexically(
    index,
    { title: query.title, tags: '', body: query.body },
    {
      accept: () => true,
      matchNearSpellings: false,
      factors: [],
      fieldNames: { title: 'path', tags: 'path', body: 'text' },
    },
  )
}
