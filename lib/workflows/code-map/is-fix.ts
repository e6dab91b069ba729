import * as cues from '@/lib/distill/history/commit-cues'
import { isCalledFix, isChore } from '@/lib/distill/history/find-lesson'
import { readSubject } from '@/lib/distill/history/read-message'

/** Not "Closes", which a feature says as often. */
const FIXES_AN_ISSUE = /\bfix(?:e[sd])?:? +(?:issue +)?\S*\d/i
const BRANCH_OF_A_FIX = /(?:^|\/)(?:bug|bugfix|hotfix|fix)[/_-]/i

/** By its own words, it mended a fault in the product. */
export function isFix(change: { title: string; body: string; branch: string | null }): boolean {
  const subject = readSubject(change.title)
  if (subject.type === 'revert' || cues.REVERTS.test(subject.subject) || isChore(subject))
    return false
  if (isCalledFix(subject)) return true
  if (/^(?:feat|refactor|perf)/.test(subject.type)) return false
  if (cues.NEW_WORK.test(subject.subject.replace(/^[\w./-]+: /, ''))) return false
  return FIXES_AN_ISSUE.test(change.body) || BRANCH_OF_A_FIX.test(change.branch ?? '')
}
