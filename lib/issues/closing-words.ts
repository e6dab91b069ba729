// What the words that an issue was closed with say, where they leave no doubt.
import { sentencesOf } from '@/lib/markdown/prose'
import { issueIdsIn } from '@/lib/ranking/signals/references'

const CLOSED_AS = /^(?:closed|closing|resolved)\W+(?:as )?(?:an? )?(?=\w)/i
const END_OF_CLAUSE = /[,;:.!(\n]| [-–—] | (?:as|because|since) /
/** This and the next match a whole clause, since "Invalid dates are rejected" tells of a fix. */
const DUPLICATE = /^duplicate(?: (?:issue|bug|ticket|item)| of .+)?$/i
const DECLINED =
  /^(?:(?:won.?t|will not).?(?:fix|do|implement|be (?:fixed|done|implemented))|(?:can.?(?:no)?t|could not|unable to) reproduce|(?:not|no longer).(?:planned|needed|required|relevant|applicable|a bug|a problem|an issue|reproducible)|works.?for.?me|works as \w+|by design|invalid|incomplete|cancell?ed|rejected|declined|abandoned|obsolete|out of scope|superseded|later)(?: (?:by|for|in|on|after|anymore)\b.*)?$/i
const DONE =
  /^(?:fixed|completed|implemented|shipped|delivered|verified|added(?! to\b)|refactored)\b|^(?:done|complete|resolved|fix (?:committed|released))(?:$| (?:by|in|with|via) )/i
const MERGED = /\bmerged\b(?! (?:into|with) (?:issue |#|\w+-)\d)/i
const UNFINISHED =
  /(?:\b(?:not|never|to be|until|once|if|without being)|n['’]t) (?:\w+ ){0,2}(?:merged|fixed|done|implemented|completed?|resolved)\b|\bunmerged\b|\b(?:info|information|feedback) (?:needed|required)\b|^needs? /i
/** A sentence about this very issue. Its group is the other one, as people write it. */
const STATES_DUPLICATE =
  /^\W*(?:(?:this|it)(?: (?:issue|bug|ticket|one))?(?: is| was| has been|['’]s) )?(?:(?:closed|closing|marked|marking|resolved)(?: this| it)?\W+(?:as |with reason: )?)?(?:an? )?(?:exact )?duplicate of:? +(?:(?:issue|bug|ticket) )?(\S+)/i

/** Of a resolution, a status or a label. `closed` is for one that denies that the work was done. */
export function outcomeOf(mark: string): 'duplicate' | 'declined' | 'done' | 'closed' | null {
  const clause = mark.replace(CLOSED_AS, '').split(END_OF_CLAUSE)[0]!.trim()
  if (DUPLICATE.test(clause)) return 'duplicate'
  if (DECLINED.test(clause)) return 'declined'
  if (UNFINISHED.test(mark)) return 'closed'
  return DONE.test(clause) || DONE.test(mark) || MERGED.test(mark) ? 'done' : null
}

/** The issue that a text says its own repeats. A question, a denial or news of a third issue names none. */
export function duplicateStatedIn(text: string, ownKey: string): string | null {
  const names = text
    .split('\n')
    .flatMap(sentencesOf)
    .filter((sentence) => !sentence.endsWith('?'))
    .flatMap((sentence) => STATES_DUPLICATE.exec(sentence)?.[1] ?? [])
  return names.flatMap((name) => issueIdsIn(name.replace(/^(?=\d)/, '#'), ownKey))[0] ?? null
}
