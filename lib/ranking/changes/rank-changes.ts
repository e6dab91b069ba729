import type { ChangeCandidate, Query, Ranking } from '../hit'
import { rank } from '../rank'
import type { Factor } from '../recipe'
import { closenessInTime } from '../signals/time'
import { CHANGE_WEIGHTS, WEIGHTS } from '../weights'
import { byChanceOfChange } from './change-chance'
import type { PastWork } from './history'
import { workOnLikeIssues } from './like-issues'
import { nearlyTheSameTitle, titleWords } from './like-titles'
import { namedChanges } from './named-changes'

/** Where commits have one line, every issue would seem so long that any match scored high. */
const USUAL_BODY_LENGTH = 50

export function rankChanges(
  index: PastWork,
  query: Query,
  accept: (change: ChangeCandidate) => boolean,
): Ranking<ChangeCandidate> {
  const { changes } = index.history
  const title = titleWords(changes, query.title)
  const linked = workOnLikeIssues(index, query, accept)
  const named = namedChanges(index, query)
  return rank(
    changes,
    { title: query.title, tags: '', body: query.body },
    {
      accept,
      fieldNames: { title: 'title', tags: 'path', body: 'text' },
      usualBodyLength: USUAL_BODY_LENGTH,
      titleCoverage: WEIGHTS.titleCoverage,
      signals: [nearlyTheSameTitle(changes, title), linked, named],
      factors: [closenessInTime(changes, query, WEIGHTS.time, 'made'), routine, reverted],
      decide: byChanceOfChange(changes, query, { title, linked, named }),
    },
  )
}

/** Such changes share words with much, and explain little. */
const routine: Factor<ChangeCandidate> = {
  name: 'Routine change',
  ceiling: 1,
  multiplier: ({ isByBot, isBulk, isRelease }) =>
    isByBot || isBulk || isRelease ? CHANGE_WEIGHTS.routine : 1,
  reason({ isByBot, isRelease }) {
    if (isRelease) return 'it is only a release, or its notes'
    return isByBot ? 'a bot made it' : 'it changed many files at once'
  },
}

/** What was tried and taken back is still worth knowing, after what stayed. */
const reverted: Factor<ChangeCandidate> = {
  name: 'Reverted',
  ceiling: 1,
  multiplier: ({ isReverted }) => (isReverted ? CHANGE_WEIGHTS.reverted : 1),
  reason: () => 'a later change took it back',
}
