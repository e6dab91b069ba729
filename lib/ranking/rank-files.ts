import { codeSpan } from '@/lib/markdown/escape'
import { findDefiners } from './files/defined-names'
import { signalOf, type FileIndex, type FileSources } from './files/findings'
import { findModules, findNamedPaths, findStackFrames, findStems } from './files/named-files'
import { findByOwnChanges, findBySimilarChanges, findBySimilarIssues } from './files/past-changes'
import { byActivity } from './files/recent-activity'
import { byRole } from './files/roles'
import type { FileCandidate, Query, Ranking } from './hit'
import { queryExcerpt } from './query-excerpt'
import { rank } from './rank'
import type { Factor, Signal } from './recipe'
import { byScore, leastScore } from './relevance'
import { FILE_WEIGHTS, WEIGHTS, type FileWeights } from './weights'

const CHANGELOG =
  /(?:^|\/)(?:change[-_]?logs?|changes|history|news|release[-_]?notes|releases)(?:[-_.][\d.]+)?(?:\.(?:md|mdx|txt|rst|adoc))?$/i
const NAMES_IN_A_REASON = 3
/** By rule, since no benchmark may see an issue's own changes. */
const OWN_CHANGE_WEIGHT = 0.5
/** Past so many times the average length, or so small a part of it, length tells no more. */
const LENGTH_RANGE = 10

/** It mentions every subject, and is the place to work on none. */
const changelog: Factor<FileCandidate> = {
  name: 'Changelog',
  ceiling: 1,
  multiplier: ({ key }) => (CHANGELOG.test(key) ? 0.5 : 1),
  reason: () => 'it mentions every subject',
}

interface Options {
  /** For measuring: only the changes from before this time count, and none of the issue's own. */
  until?: number
  /** A benchmark has its own. */
  weights?: FileWeights
}

/** By how likely the issue's fix is to change them. */
export function rankFiles(
  sources: FileSources,
  query: Query,
  { until, weights = FILE_WEIGHTS }: Options = {},
): Ranking<FileCandidate> {
  const index = sources.files
  return rank(
    index,
    { title: query.title, tags: '', body: query.body },
    {
      accept: () => true,
      fieldNames: { title: 'path', tags: 'definitions', body: 'text' },
      titleCoverage: WEIGHTS.titleCoverage,
      signals: [
        ...signalsInText(index, query, weights),
        ...signalsInHistory(sources, query, weights, until),
      ],
      factors: [
        byRole(query),
        changelog,
        byLength(index, weights.Length),
        byActivity(sources, until ?? Infinity, weights['Recent activity']),
      ],
      decide: byScore(leastScore('files', index.size)),
    },
  )
}

/** Their reasons are Markdown, for the report. */
function signalsInText(index: FileIndex, query: Query, weights: FileWeights): Signal[] {
  const title = queryExcerpt(query.title)
  const body = queryExcerpt(index.template?.split(query.body).own ?? query.body)
  const text = `${title}\n${body}`
  return [
    signalOf(findNamedPaths(index, text), {
      name: 'Reference',
      weight: WEIGHTS.reference,
      evidence: 3,
      reason: () => 'the issue names it',
    }),
    signalOf(findDefiners(index, title, body), {
      name: 'Definition',
      weight: weights.Definition,
      evidence: 1.5,
      reason: (names) => `defines ${names.slice(0, NAMES_IN_A_REASON).map(codeSpan).join(', ')}`,
    }),
    signalOf(findStackFrames(index, text), {
      name: 'Stack trace',
      weight: weights['Stack trace'],
      evidence: 3,
      reason: () => 'in the stack trace',
    }),
    signalOf(findModules(index, text), {
      name: 'Module',
      weight: weights.Module,
      evidence: 1,
      reason: ([mention]) => `the module of ${codeSpan(mention!)}`,
    }),
    signalOf(findStems(index, title), {
      name: 'File name',
      weight: weights['File name'],
      evidence: 0,
      reason: () => 'its name is in the title',
    }),
  ]
}

function signalsInHistory(
  sources: FileSources,
  query: Query,
  weights: FileWeights,
  until?: number,
): Signal[] {
  return [
    signalOf(findBySimilarChanges(sources, query, until ?? Infinity), {
      name: 'Similar changes',
      weight: weights['Similar changes'],
      evidence: 0,
      furtherShare: 0.8,
      reason: ([best, ...others]) =>
        others.length === 0
          ? `touched by the similar change ${codeSpan(best!)}`
          : `touched by similar changes, such as ${codeSpan(best!)}`,
    }),
    signalOf(findBySimilarIssues(sources, query, until ?? Infinity), {
      name: 'Similar issues',
      weight: weights['Similar issues'],
      evidence: 3,
      reason: ([work]) => `changed by ${work}`,
    }),
    signalOf(until === undefined ? findByOwnChanges(sources, query) : [], {
      name: 'Own changes',
      weight: OWN_CHANGE_WEIGHT,
      evidence: 3,
      reason: ([commit]) => `already changed for this issue, in ${codeSpan(commit!)}`,
    }),
  ]
}

/** The score of words holds length against a file, yet more of the code is in a long one. */
function byLength(index: FileIndex, exponent: number): Factor<FileCandidate> {
  const average = index.averageLength('body')
  return {
    name: 'Length',
    ceiling: LENGTH_RANGE ** exponent,
    multiplier: ({ length }) =>
      Math.min(Math.max(length / average, 1 / LENGTH_RANGE), LENGTH_RANGE) ** exponent,
    reason: ({ length }) =>
      `it is ${length < average ? 'shorter' : 'longer'} than the average file`,
  }
}
