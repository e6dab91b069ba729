import type { ChancePart } from '@/lib/model/chance'
import type { ChangeCandidate, Query } from '../hit'
import { queryExcerpt } from '../query-excerpt'
import type { Signal } from '../recipe'
import { issueIdsIn } from '../signals/references'
import { CHANGE_WEIGHTS, WEIGHTS } from '../weights'
import type { PastWork } from './history'

/** A link to a file has a commit's id in it, and says nothing of that commit. */
const COMMIT = /(?:(?<![\w/.+-])|\/commits?\/)([0-9a-f]{7,64})(?![\w-])/gi
const PULL_REQUEST = /(?:\b(?:PR|MR|pull request) ?[#!]?|\/(?:pull|merge_requests)\/)(\d{1,9})\b/gi
const EVIDENCE = 3

/** Rules, as for entries and issues. A number may be another repository's; a commit's id cannot. */
const NAMINGS = {
  commit: { score: CHANGE_WEIGHTS.commit, logOdds: 8, reason: 'the text has its commit’s id' },
  pullRequest: {
    score: WEIGHTS.reference,
    logOdds: 2,
    reason: 'the text has its pull request’s number',
  },
}

export interface NamedChanges extends Signal {
  chanceAt(slot: number): ChancePart[]
}

export function namedChanges(
  { history, issues }: PastWork,
  { title, body, key }: Query,
): NamedChanges {
  const text = `${title}\n${queryExcerpt(body)}`
  const found = (pattern: RegExp): string[] => Array.from(text.matchAll(pattern), ([, id]) => id!)
  // "#12" is the issue, if there is one. On GitHub, no pull request then has that number.
  const bareNumbers = issueIdsIn(text).filter((id) => /^\d+$/.test(id) && !issues.named(id))
  const numbers = [...found(PULL_REQUEST), ...bareNumbers].filter((number) => number !== key)

  const namings = new Map<number, (typeof NAMINGS)['commit']>()
  const mark = (changes: ChangeCandidate[], how: keyof typeof NAMINGS): void => {
    for (const change of changes) namings.set(history.changes.named(change.key)!.slot, NAMINGS[how])
  }
  for (const number of numbers) mark(history.withPullRequest(Number(number)), 'pullRequest')
  for (const id of found(COMMIT)) mark(history.withCommit(id.toLowerCase()), 'commit')
  return {
    name: 'Reference',
    addTo(scores) {
      for (const [slot, { score }] of namings) scores[slot]! += score
    },
    valueAt: (slot) => namings.get(slot)?.score ?? 0,
    reasonAt: (slot) => namings.get(slot)!.reason,
    evidenceAt: (slot) => (namings.has(slot) ? EVIDENCE : 0),
    chanceAt(slot) {
      const naming = namings.get(slot)
      return naming ? [{ name: 'Named', reason: naming.reason, value: naming.logOdds }] : []
    },
  }
}
