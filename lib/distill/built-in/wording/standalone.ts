// Takes out of a sentence what tied it to its day and to the talk around it.
import { oneLine } from '@/lib/core/wording'
import { namesCode } from '../../subject-terms'
import { asSentence } from '../passages'
import { asInstruction, openingVerb } from './instruction'

const COMMIT = /`?(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40}\b`?/.source
const LINES = /(?:[Ll]ines?|L) ?~?\d+(?:(?:[-–]|, | and )\d+)*/.source
const OF_THE_DAY = new RegExp(
  [
    String.raw` ?\((?:(?:see |in |merge )?commits?:? )?${COMMIT}[^()]{0,40}\)`,
    String.raw`[;,]? (?:(?:in|at|as|see|with) )?(?:(?:merge )?[Cc]ommit:? )?${COMMIT}`,
    String.raw` ?\((?:around |at |see )?${LINES}\)|(?<=\()${LINES} (?:in|of) `,
    String.raw`,? (?:(?:at|on|around|in) )?${LINES}(?! of )`,
    String.raw`(?<=(?:at|on|in) )${LINES} of `,
    String.raw`(?<=\.[a-z]{1,4}):\d+(?:[-:]\d+)?`,
    String.raw` ?\((?:PR )?(?:#\d+|[A-Z]{2,10}-[\dA-Z]*\d[\dA-Z]*)\)`,
    String.raw`(?:[;,]|,? and) (?:and )?(?:(?:also )?(?:added|updated|wrote|add|update|with) (?:[\w-]+ ){0,4}(?:tests?|coverage|docs)|(?:all )?(?:\d+(?:/\d+)? |the )?(?:\w+ )?tests (?:now |all )?pass\w*|verified|re-?ran)\b.*`,
    String.raw`,? and (?:now )?(?:it|everything|the \w+) (?:now |all )?(?:works?|worked|runs?|builds?|pass(?:es|ed)?)(?: now| again| fine)*(?=[.!]?$)`,
    String.raw`\b(?:currently|actually) `,
  ].join('|'),
  'g',
)
/** Such as "Progress:", "Fixed." or a file's name. */
const LABEL = /^((?:[^\s:]+ ){0,4}[^\s:]+)(?::| [—–-]{1,2}|(?<=^\w+ed)\.) (?=\S+ \S+ \S)/
const CAUSE_OPENING =
  /^(?:(?:I |we )?(?:found|see) )?(?:the )?(?:\w+ )?(?:root cause|issue|problem|bug|cause|reason|culprit)(?: here)?(?: (?:is|was)(?: that|:)|:) |^(?:it )?(?:turn(?:s|ed) out|looks like)(?: that|,)? |^(?:this|that|it|the (?:\S+ ){1,2}(?:one|error|failure))(?:'s| is| was| happens| happened| fails| occurs) because |^what(?:'s| is) (?:happening|going on) is (?:that )?|^(?:(?:then|separately|(?:discovered|noticed|found) that|however|but|now|additionally|previously|because(?=[^,]*$)|this means(?: that)?),? )+/i
/** "Fixed X to do Y" tells a change, and "Fixed it" does not. */
const FIXED =
  /^(?:I |we )?fixed (?!(?:it|this|that|in|by|and)\b)(?=((?:\S+ ){1,5}(?:to|so) )|.*: )/i
const POINTS_BACK =
  /^(?:\S+ )?(?:\w+ (?=(?:it|them)\b))?(?:it|them|this|that|these|those|they|both|there)\b(?! (?:the|an?) )/i

export function asCause(text: string): string {
  const { said } = withoutLabel(tidied(text))
  const cause = tidied(said).replace(CAUSE_OPENING, '')
  return asSentence(cause.replace(/\b([Yy])our /g, (_, y) => (y === 'Y' ? 'The ' : 'the ')))
}

/** As an instruction, where it has the form of a change. */
export function asFix(text: string): { text: string; isInstruction: boolean } {
  const whole = tidied(text)
  const { label, said } = withoutLabel(whole)
  const instruction =
    asInstruction(said) ??
    asInstruction(said.replace(FIXED, (_, to) => (to ? 'Changed ' : 'Corrected ')))
  if (instruction && /^\S+$/.test(label) && namesCode(label))
    return { text: asSentence(`${instruction.replace(/\.$/, '')} (${label})`), isInstruction: true }
  const best = (openingVerb(label) ? asInstruction(whole) : null) ?? instruction
  return { text: asSentence(best ?? said), isInstruction: best !== null }
}

/** It cannot be understood without the sentence before it. */
export function pointsBack(text: string): boolean {
  return POINTS_BACK.test(text.replace(/^Make sure that /, ''))
}

export function tidied(text: string): string {
  return asSentence(oneLine(text).replace(OF_THE_DAY, '').replace(/, or$/, ''))
}

function withoutLabel(text: string): { label: string; said: string } {
  const [lead = '', label = ''] = LABEL.exec(text) ?? []
  const isInsideCode = label.split('`').length % 2 === 0
  const isLabel = !isInsideCode && (label.split(' ').length <= 3 || !namesCode(label))
  return isLabel ? { label, said: text.slice(lead.length) } : { label: '', said: text }
}
