// How an issue ended, from its tracker's resolution and from what people said as they closed it.
import { DAY_MS } from '@/lib/core/time'
import { sentencesOf } from '@/lib/markdown/prose'
import type { IssueContent, IssueState } from '@/lib/model/issue'
import { ownTextOf } from '@/lib/model/own-text'
import { advicePassagesOf } from '@/lib/ranking/quoting/advice-passages'
import { asSentence, cutAtSentence, standsAlone, termsOf } from '@/lib/ranking/quoting/wording'
import { duplicateStatedIn, outcomeOf } from './closing-words'

/** GitHub gives it to every issue that is closed with no other reason. */
const USUAL_RESOLUTION = /^(?:completed|closed)$/i
const TELLING_LABEL = /^(?:duplicate|won.?t.?fix)$/i
const TELLS_OUTCOME =
  /^(?!.*\b(?:not (?:yet )?(?:implemented|fixed)|TODO)\b).*\b(?:fixed|the fix|implemented|added|changed|replaced|removed|reverted|moved|refactored|resolved|caused by|root cause|workaround|decided|won.?t|closing|by design)\b/i
/** Words about the paperwork, which say nothing of what was done. */
const PAPERWORK = termsOf(
  `pr pull request merged merge commit committed pushed branch main master trunk closed closing reason
  completed complete done work item fixed implemented implementation acceptance criteria met review
  reviewed tests passed thanks thank contribution patch https github com`,
)
const LEAST_TERMS = 3
const LABEL_WORDS = 3
const QUOTE_LENGTH = 220
const COMMENT_LENGTH = 4000

export interface Ending {
  /** `closed` is for a tracker that does not say why. */
  outcome: 'open' | 'done' | 'declined' | 'duplicate' | 'closed'
  /** Such as "Fixed", "Won't Fix" or "Duplicate of SHOP-12". */
  label: string
  duplicateOf: string | null
  /** From its closing reason or a late comment. Empty if neither says anything. */
  quote: string
}

type Ended = Pick<IssueContent, 'status' | 'type' | 'resolution' | 'labels'> & {
  key: string
  state: IssueState
  duplicateOf: string | null
  closedAt: Date | null
}

/** `comments` are its last few, newest first. */
export function endingOf(issue: Ended, comments: { body: string; createdAt: Date }[]): Ending {
  if (issue.state === 'open')
    return { outcome: 'open', label: 'Still open', duplicateOf: null, quote: '' }
  // Comments made well after it closed are usually about something else.
  const closedBy = (issue.closedAt?.getTime() ?? Infinity) + DAY_MS
  const said = comments
    .filter(({ createdAt }) => createdAt.getTime() <= closedBy)
    .map(({ body }) => ownTextOf(body.slice(0, COMMENT_LENGTH)))
  const { resolution, status, key } = issue
  const isLabel = resolution.split(' ').length <= LABEL_WORDS && !/\d/.test(resolution)
  const reason = isLabel ? '' : resolution
  const { outcome, mark } = verdictOn(issue, said[0] ?? '')

  if (outcome === 'duplicate') {
    const duplicateOf =
      issue.duplicateOf ??
      duplicateStatedIn(resolution, key) ??
      duplicateStatedIn(said[0] ?? '', key)
    const label = duplicateOf ? `Duplicate of ${duplicateOf}` : 'Duplicate'
    return { outcome, label, duplicateOf, quote: '' }
  }
  if (outcome === 'declined') {
    const quote = quoteOf(reason || tellingPassageIn(said.slice(0, 2), /./))
    return { outcome, label: mark === reason ? 'Not done' : mark, duplicateOf: null, quote }
  }

  const quote = quoteOf(saysMuch(reason) ? reason : tellingPassageIn(said, TELLS_OUTCOME) || reason)
  if (outcome === 'closed')
    return { outcome, label: 'Closed', duplicateOf: null, quote: quote || quoteOf(mark) }
  const isFix = /^fix/i.test(resolution || status) || /bug|defect/i.test(issue.type)
  return { outcome, label: isFix ? 'Fixed' : 'Done', duplicateOf: null, quote }
}

/** By the first that says, of its link, resolution, last comment, labels and status. `mark` is its words. */
function verdictOn(
  { duplicateOf, resolution, status, labels, key }: Ended,
  lastComment: string,
): { outcome: Exclude<Ending['outcome'], 'open'>; mark: string } {
  if (duplicateOf || duplicateStatedIn(resolution, key)) return { outcome: 'duplicate', mark: '' }
  const stated = outcomeOf(resolution)
  if (stated && !USUAL_RESOLUTION.test(resolution)) return { outcome: stated, mark: resolution }
  if (duplicateStatedIn(lastComment, key)) return { outcome: 'duplicate', mark: '' }
  const marks = [...labels.filter((label) => TELLING_LABEL.test(label)), resolution, status]
  const mark = marks.find((text) => outcomeOf(text)) ?? ''
  const outcome = outcomeOf(mark)
  return outcome ? { outcome, mark } : { outcome: 'closed', mark: resolution }
}

/** From the first sentence that is more than "Merged to main". */
function quoteOf(text: string): string {
  const sentences = sentencesOf(text)
  const told = sentences
    .slice(
      Math.max(
        0,
        sentences.findIndex((sentence) => saysMuch(sentence, 2)),
      ),
    )
    .join(' ')
  return told && cutAtSentence(asSentence(told), QUOTE_LENGTH)
}

function tellingPassageIn(comments: string[], tells: RegExp): string {
  const passages = comments.flatMap((comment) => advicePassagesOf(comment).slice(0, 3))
  return (
    passages.find(({ text }) => tells.test(text) && standsAlone(text) && saysMuch(text))?.text ?? ''
  )
}

function saysMuch(text: string, leastTerms = LEAST_TERMS): boolean {
  const terms = [...termsOf(text.replace(/\S*[\d/]\S*/g, ''))]
  return terms.filter((term) => !PAPERWORK.has(term)).length >= leastTerms
}
