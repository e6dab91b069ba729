// A change is ordered, advised, reported or described. All come to the same instruction.
import { verbOf, type Verb } from './verbs'

/** What may come before the verb of an order, with nothing lost if it goes. */
const BEFORE_VERB = new RegExp(
  `^(?:(?:${[
    /(?:so|and|then|now|just|simply|also|first|instead|please|finally|either),?/,
    /to (?:fix|resolve|solve|address|avoid|prevent|get (?:a?round|past)) (?:it|this|that)(?: \w+)?,?/,
    /(?:all )?(?:you|we|I)(?:'ll| will|'d)? (?:just |also |only )?(?:(?:need|have|want) to(?: do is)?|can|could|should|must)/,
    /(?:I|we)(?:'ve| have|'ll| will|'d| would|'m| am)?(?: going to)?|let me|let's|try(?: to)?|go ahead and/,
    /(?:I )?(?:suggest|recommend)|consider|should|must|needs? to/,
    /(?:the|a|one|my) (?:\w+ )?(?:fix|solution|answer|cure|remedy|trick|way (?:out|a?round \w+)|workaround)(?: here)? (?:is|was|would be)(?: to)?/,
    /(?:(?:\w+ ){1,4}(?:is|was|were|can be) )?(?:fixed|resolved|solved|addressed|sorted)(?: [^\s,]+){0,10}? by/,
  ]
    .map(({ source }) => source)
    .join('|')}) )*`,
  'i',
)
/** After "Adding an index", the words that only say that it helps. */
const HELPS =
  / (?:(?:should|will|would|ought to) (?:\w+ly )?(?:fix|resolve|solve|sort|cure|clear|do|take care|get|make|stop|be enough|help|handle|work|avoid|prevent)|fix(?:es|ed)|(?:re)?solve[sd]|cure[sd]|(?:sorts|sorted|clears|cleared|does|did|settles) (?:it|this|that|the)|takes care|gets (?:you|it|rid|a?round|past)|is (?:enough|the \w+|all))\b.*/
/** Or any other verb with its object, which ends the subject. */
const PREDICATE =
  /(?<! (?:the|an?|to|of|in|for|and)) (?!\w*(?:ss|us)\b|(?:as|its|has|was|this|towards)\b)[a-z]{2,}s (?:it|them|the|an?|every|each|you|its|their)\b.*/
/** Then the first word was a noun: "Build fails", "Cache is stale". */
const VERB_OF_A_SUBJECT =
  /^(?:is|are|was|were|has|have|had|does|did|can|cannot|will|should|must|now|still|of|(?:\S+ )?(?:fails?|failed|dies|hangs|crashes)|pass(?:es|ed)|works|looks|succeed\w+|completed?|\w+n't)\b/i
const NEXT_VERB = /(,? (?:and|or) (?:then |also )?|[,;] (?:then )?)([a-z-]+)(?= )/g
const NOW = /^(?<subject>\S+(?: \S+){0,7}?) (?:now|(?<verb>is|are|will) now) (?=\w)/

/** How the sentence opens, once what leads up to its verb is passed over. */
export function openingVerb(text: string): (Verb & { rest: string; hasLeadIn: boolean }) | null {
  const plain = text.replaceAll('’', "'")
  const { length } = BEFORE_VERB.exec(plain)![0]
  const [, word = '', rest = ''] = /^([a-z-]+):? (.+)/is.exec(plain.slice(length)) ?? []
  const verb = verbOf(word)
  // In capitals it is a keyword, such as PUT.
  if (!verb || verb.form === 's' || word === word.toUpperCase() || VERB_OF_A_SUBJECT.test(rest))
    return null
  // "We round down" tells how things are.
  const isHabit = verb.form === 'base' && /^(?:\w+,? )?we $/i.test(plain.slice(0, length))
  if (isHabit && !plain.includes(' now ')) return null
  return { ...verb, rest, hasLeadIn: length > 0 }
}

/** Null if the sentence does not have the form of a change. */
export function asInstruction(text: string): string | null {
  const verb = openingVerb(text)
  if (!verb) return fromNewState(text)
  const { base, form, hasLeadIn } = verb
  const isSubject = form === 'ing' && !hasLeadIn
  const predicate = [HELPS, PREDICATE].find((one) => isSubject && one.test(verb.rest))
  if (isSubject && !predicate) return null
  const rest = verb.rest
    .replace(predicate ?? '', '')
    .replace(NEXT_VERB, (whole, link: string, word: string) => {
      const next = verbOf(word)
      const mayBePast = /(?:et|ut|plit|ast|ead)$/.test(base) && next?.form === 'past'
      const isSameForm = next && (next.form === form || mayBePast)
      return isSameForm ? link + next.base : whole
    })
  return `${base[0]!.toUpperCase()}${base.slice(1)} ${rest}`
}

/** "The parser now skips blank lines" */
function fromNewState(text: string): string | null {
  const match = NOW.exec(text)
  const { subject = '', verb } = match?.groups ?? {}
  if (
    !match ||
    /^(?:it|this|that|they|I|we|you|but|and|so|since|because|if|when)\b|[,:]/i.test(subject)
  )
    return null
  const lowered = subject.replace(/^[A-Z][a-z]*\b(?![.(_-])/, (word) => word.toLowerCase())
  return ['Make sure that', lowered, verb, text.slice(match[0].length)].filter(Boolean).join(' ')
}
