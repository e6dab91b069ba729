// Files that past work points at: similar changes, the fixes of similar issues, and the issue's own.
import { unique } from '@/lib/core/lists'
import { inlineText } from '@/lib/markdown/escape'
import { shortCommit } from '@/lib/model/change'
import { ownChangeTest } from '../changes/own-changes'
import { take, type ChangeCandidate, type Query } from '../hit'
import { rank } from '../rank'
import { rankIssues } from '../rank-issues'
import { WEIGHTS } from '../weights'
import type { FileSources, Finding } from './findings'
import { activityIn } from './recent-activity'
import { isFocused, isTelling } from './telling-changes'

const SIMILAR_CHANGES = 40
const SIMILAR_ISSUES = 10
/** In changes. However old, one counts at least half as much as the newest. */
const HALF_LIFE = 500
/** With this many changes, the history counts half. Among few, the most similar one seldom is. */
const THIN_HISTORY = 30

/** By the title alone, since a commit's message is much like one, and a pasted log is not. */
export function findBySimilarChanges(sources: FileSources, query: Query, until: number): Finding[] {
  const { changes } = sources.history
  const counts = countsFor(sources, query, until)
  const similar = rank(
    changes,
    { title: query.title, tags: '', body: '' },
    {
      accept: counts,
      fieldNames: { title: 'title', tags: 'path', body: 'text' },
      titleCoverage: WEIGHTS.titleCoverage,
      decide: () => ({ shortfall: null }),
    },
  )
  const trust = changes.size / (changes.size + THIN_HISTORY)
  const { newest } = activityIn(sources.history, until)
  return take(similar, SIMILAR_CHANGES).flatMap(({ item, score }) => {
    const freshness = (1 + 0.5 ** ((newest - item.position!) / HALF_LIFE)) / 2
    return filesOf(sources, [item], trust * freshness * Math.min(score, 1), shortCommit(item.key))
  })
}

/** Each counts by its chance, so an issue that someone found irrelevant vouches for nothing. */
export function findBySimilarIssues(sources: FileSources, query: Query, until: number): Finding[] {
  const { issues, history } = sources
  if (history.changes.size === 0) return []
  const counts = countsFor(sources, query, until)
  const ownId = issues.named(query.key ?? '')?.item.id
  const similar = rankIssues(issues, query, ({ id }) => id !== ownId)
  return take(similar, SIMILAR_ISSUES).flatMap(({ item, chance, shortfall }) => {
    if (shortfall !== null) return []
    const linked = history.changesOf(item).filter(({ change }) => counts(change))
    const fixes = linked.filter(({ closes }) => closes)
    const work = (fixes.length > 0 ? fixes : linked).map(({ change }) => change)
    const name = inlineText(item.key.replace(/^(?=\d+$)/, '#'))
    const label = `${fixes.length > 0 ? 'the fix of' : 'work on'} ${name}`
    return filesOf(sources, work, chance!.value, label)
  })
}

/** Work that is under way, or that was reverted, shows where the rest will be done. */
export function findByOwnChanges(sources: FileSources, query: Query): Finding[] {
  const issue = sources.issues.named(query.key ?? '')?.item
  return (issue ? sources.history.changesOf(issue) : [])
    .map(({ change }) => change)
    .filter(isFocused)
    .flatMap((change) => filesOf(sources, [change], 1, shortCommit(change.key)))
}

/** Not the issue's own work, nor a change that someone has ruled out for it. */
function countsFor(
  sources: FileSources,
  { key, opinions }: Query,
  until: number,
): (change: ChangeCandidate) => boolean {
  const isOwn = ownChangeTest(sources, key)
  return (change) =>
    isTelling(change, until) &&
    !isOwn(change) &&
    !opinions?.get(change.id)?.some(({ rulesOut }) => rulesOut)
}

/** The more files a piece of work touched, the less it says of each. */
function filesOf(
  { files, history }: FileSources,
  changes: ChangeCandidate[],
  strength: number,
  label: string,
): Finding[] {
  const paths = unique(changes.flatMap((change) => history.pathsToday(change)))
  return paths.flatMap((path) => {
    const file = files.named(path)
    if (file?.item.key !== path) return []
    return [{ slot: file.slot, strength: strength / Math.sqrt(paths.length), label }]
  })
}
