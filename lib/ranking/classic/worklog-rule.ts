import { sum, unique } from '@/lib/core/lists'
import { analyse } from '../analyse'
import type { MatchedField, ScorePart } from '../explanation'
import type { FileCandidate, Hit, IssueCandidate, Query } from '../hit'
import { countsAt, forEachPosting } from '../term'
import { bodyCount, FIELDS, tagCount, titleCount } from '../term-counts'
import type { TextIndex } from '../text-index'
import { wordSet } from '../word-lists'
import { rankByParts } from './counted-hits'

const STOP_WORDS = wordSet(`
  about above across after against all and any are because been before behind being below between
  both but can did does done during each few for from has have into its just more most nor not only
  other out own per same some such than that the then these this those through too upon very was
  were what which while will with within without
`)

const SEARCHED_KEYWORDS = 8
const SEARCHED_EXTENSIONS = /\.(?:md|py|js|mjs|txt)$/i
const BM25 = { k1: 1.2, b: 0.75 }
const WEIGHT = { title: 10, text: 5, labels: 3, comments: 2 }

interface IssueIndexes {
  issues: TextIndex<IssueCandidate>
  comments: TextIndex<IssueCandidate>
}

/** find-related's keywords: ASCII words of three characters or more, the most frequent first. */
export function worklogKeywords(query: Query): string[] {
  const counts = new Map<string, number>()
  for (const word of asciiWords(`${query.title} ${query.body}`)) {
    if (!STOP_WORDS.has(word) && !/^\d+$/.test(word)) counts.set(word, (counts.get(word) ?? 0) + 1)
  }
  return [...counts]
    .sort(([a, aCount], [b, bCount]) => bCount - aCount || (a < b ? -1 : 1))
    .map(([word]) => word)
}

/** One BM25 search for each of the first keywords. An issue keeps the best score that it got. */
export function rankIssuesLikeWorklog(
  indexes: IssueIndexes,
  keywords: string[],
  accept: (issue: IssueCandidate) => boolean,
): Hit<IssueCandidate>[] {
  const total = (parts: ScorePart[] = []): number => sum(parts.map(({ value }) => value))
  const best = new Map<IssueCandidate, ScorePart[]>()
  for (const keyword of keywords.slice(0, SEARCHED_KEYWORDS)) {
    for (const [issue, parts] of searchKeyword(indexes, keyword)) {
      if (accept(issue) && total(parts) > total(best.get(issue))) best.set(issue, parts)
    }
  }
  return rankByParts([...best.keys()], (issue) => best.get(issue) ?? [])
}

/** Files by how many keywords they hold as substrings; ties go by path, in code-point order. */
export function rankFilesLikeWorklog(
  index: TextIndex<FileCandidate>,
  keywords: string[],
): Hit<FileCandidate>[] {
  const hits = rankByParts(index.items(), (file) =>
    keywords
      .filter((keyword) => file.classicText?.includes(keyword))
      .map((term): ScorePart => ({ term, field: 'text', match: 'word', value: 1 })),
  )
  return hits.sort((a, b) => b.score - a.score || (a.item.key < b.item.key ? -1 : 1))
}

/** A keyword is a substring of a file exactly when it is a substring of one of its words. */
export function classicTextOf(file: { path: string; content: string }): string | null {
  return SEARCHED_EXTENSIONS.test(file.path) ? unique(asciiWords(file.content)).join(' ') : null
}

function asciiWords(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9]{3,}/g) ?? []
}

function searchKeyword(
  { issues, comments }: IssueIndexes,
  keyword: string,
): Map<IssueCandidate, ScorePart[]> {
  const termText = analyse(keyword)[0]?.term ?? ''
  const inIssues = issues.term(termText)?.postings ?? new Int32Array()
  const inComments = new Map<string, number>()
  forEachPosting(comments.term(termText)?.postings ?? new Int32Array(), (slot, counts) => {
    const id = comments.slots[slot]?.item.id
    if (id) inComments.set(id, bodyCount(counts))
  })

  const matches = issues.slots.flatMap((document) => {
    if (!document) return []
    const counts = countsAt(inIssues, document.slot)
    const commentCount = inComments.get(document.item.id) ?? 0
    return counts > 0 || commentCount > 0 ? [{ document, counts, commentCount }] : []
  })
  const idf = Math.log(1 + (issues.size - matches.length + 0.5) / (matches.length + 0.5))
  const averageLength = sum(FIELDS.map((field) => issues.averageLength(field)))

  return new Map(
    matches.map(({ document, counts, commentCount }) => {
      const weighted: [MatchedField, number][] = [
        ['title', WEIGHT.title * titleCount(counts)],
        ['text', WEIGHT.text * bodyCount(counts)],
        ['labels', WEIGHT.labels * tagCount(counts)],
        ['comments', WEIGHT.comments * commentCount],
      ]
      const frequency = sum(weighted.map(([, value]) => value))
      const length = sum(Object.values(document.lengths)) / averageLength
      const scale = (idf * (BM25.k1 + 1)) / (frequency + BM25.k1 * (1 - BM25.b + BM25.b * length))
      const parts = weighted
        .filter(([, value]) => value > 0)
        .map(([field, value]): ScorePart => ({
          term: keyword,
          field,
          match: 'word',
          value: value * scale,
        }))
      return [document.item, parts]
    }),
  )
}
