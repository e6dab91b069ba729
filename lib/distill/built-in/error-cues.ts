// How people talk about a fault, in English.
import { namesCode, subjectTerms } from '../subject-terms'
import { isQuestion } from './passages'
import type { Statement } from './statements'

export const FAILURE =
  /\b(?:fail(?:s|ed|ing|ures?)?|errors?|exception|crash(?:es|ed|ing)?|broken?|breaks|bug|hang(?:s|ing)?|freez(?:es|ing)|flaky|panics?|leak(?:s|ing)?|deadlock|regression|throw(?:s|ing)|tim(?:es|ed|ing) out|unresponsive|incorrect(?:ly)?|wrong|false positives?|(?:does(?: not|n't)|not|stopped) work(?:ing)?|is missing)\b|\w(?:Error|Exception)\b/i

const STATED_CAUSE =
  /\broot cause(?::|(?: of [^,;:]{3,80})? (?:is|was)\b(?! (?:not|still|un)))|\b(?:is|was|are|were) caused by\b|\bthe (?:real |actual |underlying )?(?:issue|problem|bug|cause|culprit|reason) (?:is|was)\b(?! (?:not |now )?(?:fixed|resolved|closed|ready|complete|reproduc))|\bturn(?:s|ed) out\b|\b(?:this|that|it) (?:is|was|happens|happened|occurs|occurred) because\b|\btraced (?:it |this )?(?:back )?to\b/i
const BECAUSE = /\b(?:because|due to|triggered by)\b/i
export const CONSEQUENCE =
  /\b(?:this|which|that) (?:causes|caused|explains|leads to|led to|results in|resulted in)\b|\b(?:causing|resulting in|leading to)\b/i
export const DEFECT =
  /\b(?:ignores|bypasses|overwrites|can return|returns (?:undefined|null|empty)|does(?: not|n't) (?:check|handle|call|clear|reset|pass|await|update|account)|(?:is|are) never \w+ed|without (?:checking|clearing|waiting|resetting)|incorrectly \w+s|hard-?codes?)\b/i
const HEDGE =
  /\b(?:may(?:be)?|might|perhaps|possibl[ey]|probabl[ey]|likely|suspect\w*|could be|not sure|unclear|unknown|I (?:think|guess|wonder)|seems? (?:to|like))\b/i
/** Talk about the work, and not about the fault. */
const BOOKKEEPING =
  /\b(?:acceptance|criteri(?:a|on)|unmet|not met|(?:ready to|be) closed?|work.?items? (?:is|can|should)|pull request|PR ?#?\d|PR created|merged|pushed|ready for review|tests? (?:all |now )?pass(?:es|ed|ing)?)\b|^(?:investigate|identify|determine|inspect|review|check|reproduce|verify|find (?:the|out)|document|let me|let's|I'll|I will|I need to)\b/i

const STATED_FIX =
  /\b(?:fixed|resolved|solved|addressed)(?: \w+){0,4} by (?:\w+ly )?\w+ing\b|\bthe (?:real |actual )?(?:fix|solution) (?:is|was)\b(?! (?:not |now )?(?:merged|in|ready|complete|verified|working))|\b(?:fixed|solved|resolved) it\b/i
const CHANGE =
  /^(?:(?:I|we)(?:'ve| have)? |now |also |completed(?: work)?: )*(?:(?:committed|completed) (?:changes|work) to|fixed|added|adjusted|applied|changed|coerced?|converted|corrected|disabled|enabled|ensured?|guarded|implemented|increased|lowered|made|modified|moved|normali[sz]ed|pinned|preserved?|raised|reduced|refactored|removed|reordered|replaced|reset|restored|rewrote|set|sorted|swapped|switched|updated|upgraded|used|wrapped)\b(?! (?:analysis|plan|findings))|\bnow (?:\w+ ){0,2}(?:calls|checks|uses|waits|returns|skips|sets|clears|reads|passes)\b/i
const ONLY_PAPERWORK =
  /^\W*(?:\w+ ){1,3}(?:\w+ ){0,3}(?:tests?|docs?|documentation|README|changelog|description|comments?|logging|stage|status)\b(?! to (?!cover|verify|reflect|match))/i
const MECHANISM =
  /\b(?:so that|so \w+|instead of|rather than|to (?:prevent|avoid|stop)|by \w+ing|no longer|because)\b/i
const ADVICE =
  /^(?:let me |let's |please )?try\b|\byou (?:need|have|want) to\b|\byou (?:can|could|should)\b|^(?:add|change|delete|disable|enable|increase|move|pass|pin|remove|replace|run|set|switch|update|upgrade|use|wrap)\b/i

const REFUTATION =
  /\b(?:that|this|it|fix|change|neither)\b[^.]{0,60}?\b(?:did(?: not|n't)|does(?: not|n't)|has(?: not|n't)) (?:help|work|fix|solve|change anything)|^(?:did(?: not|n't)|does(?: not|n't)) (?:help|work)|\b(?:same|identical) (?:error|failure|crash|problem)\b(?! (?:as|in|handling))|\bstill (?:fail|broken|happen|crash|hang|get(?:ting)?\b|see(?:ing)?\b|occur|not work|does(?: not|n't) work)|\bno (?:luck|difference)\b|\bfix\b[^.]{0,80}\b(?:not |in)sufficient|\bit(?:'s| is) back\b/i
const CONFIRMATION =
  /^confirmed\b|\b(?:that|this|it) (?:worked|works|fixed it|did it|did the trick|solved it)\b|\b(?:works?|working|passes|pass|passing|green|gone) now\b|\bnow (?:works?|pass(?:es)?)\b|\b(?:ran|runs) clean|\b(?:all )?(?:\d+ )?tests pass(?:ed)?\b|\bno more (?:errors|failures|crashes)\b|\b(?:error|problem|crash) is gone\b/i

export const REPEATEDLY =
  /\b(?:twice|(?:two|three|four|five|ten|several|many|[2-9]|\d\d+) (?:times|runs|nights|days)|consistently)\b/i
export const TRIVIAL =
  /\b(?:typos?|misspel\w+|spelling|whitespace|(?:misleading|outdated|stale) comment|merge conflicts?|missing (?:import|semicolon|comma|bracket)|unused (?:import|variable)|(?:assertions?|snapshots?|expectations?) to (?:match|check|expect))\b|\b\d+ ?px\b/i

/** 3 under a heading that says so, 2 in so many words, 1 by implication, and 0 if it gives none. */
export function causeStrength(statement: Statement): number {
  const { text, topic } = statement
  if (topic === 'aside' || topic === 'plan' || isQuestion(statement)) return 0
  if (topic === 'cause' && text.includes(' ')) return 3
  if (BOOKKEEPING.test(text) || !isSubstantial(text)) return 0
  if (STATED_CAUSE.test(text)) return 2
  if (topic === 'guess') return 1
  const isReason = BECAUSE.test(text) && (FAILURE.test(text) || namesCode(text))
  return Number(isReason || CONSEQUENCE.test(text) || (DEFECT.test(text) && namesCode(text)))
}

/** 3 if it is called the fix, 2 for a change that says how it works, 1 for any other change. */
export function fixStrength(statement: Statement): number {
  const { text, topic } = statement
  if (topic === 'aside' || topic === 'plan' || isQuestion(statement) || !isSubstantial(text))
    return 0
  if (STATED_FIX.test(text) || (topic === 'fix' && !BOOKKEEPING.test(text))) return 3
  if (topic === 'reason') return MECHANISM.test(text) ? 2 : 0
  const plain = text.replaceAll('**', '')
  const isChange = CHANGE.test(plain) || topic === 'changes'
  if (!isChange || ONLY_PAPERWORK.test(plain) || BOOKKEEPING.test(text)) return 0
  return MECHANISM.test(text) ? 2 : Number(namesCode(text) || subjectTerms(text).size >= 6)
}

/** Something to try, which is a fix only once someone says that it worked. */
export function isAdvice(statement: Statement): boolean {
  return ADVICE.test(statement.text) && !isQuestion(statement)
}

export function isHedged({ text, topic }: Statement): boolean {
  return topic === 'guess' || HEDGE.test(text)
}

export function refutes({ text, topic }: Statement): boolean {
  return topic !== 'aside' && REFUTATION.test(text) && !/\b(?:if|whether|when)\b/i.test(text)
}

export function confirms(statement: Statement): boolean {
  return CONFIRMATION.test(statement.text) && isAffirmed(statement)
}

export function isAffirmed(statement: Statement): boolean {
  const isConditional = /\b(?:if|whether|until|should|not|never)\b|n't\b/i.test(statement.text)
  return !isConditional && !isQuestion(statement)
}

export function isBookkeeping({ text }: Statement): boolean {
  return BOOKKEEPING.test(text)
}

function isSubstantial(text: string): boolean {
  return text.split(/\s+/).length >= 5
}
