// Makes an entry of a commit's words, for someone who does not have the commit before them.
import { asSentence } from '../built-in/passages'
import type { Statement } from '../built-in/statements'
import type { Finding } from '../distiller'
import { FAULT, ID_ASIDE } from './commit-cues'

interface Fix {
  why: string
  how: string
  isRemedyFirst: boolean
}

const FIX = /^([\w./,-]+: )?fix(?:e[sd])?:? (?:an? |the )?/i
/** "Fix stale labels" names a fault, where "Fix the list to ignore case" and "Fix labels" do not. */
const GOAL = /^(?:\S+ ){1,4}(?:to|so) /
const SYMPTOM = /\b(?:not|bug|issue|\w{3,}ing (?:in|on|when|after))\b/
const AND_A_TEST =
  /,? and (?:(?:add(?:ed|s)?|an?) (?:[\w-]+ ){0,3}(?:tests?|regressions?)|test)\b[^.]*(?=\.?$)/
const THIS_COMMIT = /\b([Tt])his (?:commit|patch|change|PR)\b/g
/** Outside a code span, Markdown would take these for emphasis or for a tag. */
const MARKED_UP =
  /(`+)[^`]+\1|[\w.]*(?:__\w+__|<\/?\w[^<>`]{0,30}>|\*+\w+\b(?![\w ]{0,40}\*))(?:\.?\w|\(\))*/g

export function wordsOf(passage: Statement[]): string {
  return passage.map(({ text }) => asSentence(text.replace(ID_ASIDE, ''))).join(' ')
}

export function fixContent(subject: string, { why, how, isRemedyFirst }: Fix): Finding['content'] {
  const rest = subject.replace(FIX, '$1')
  const namesFault =
    rest !== subject && !GOAL.test(rest) && (FAULT.test(rest) || SYMPTOM.test(rest))
  const remedy = asSentence(how.replace(AND_A_TEST, '').replace(THIS_COMMIT, '$1he fix'))
  return {
    kind: namesFault ? 'error' : 'solution',
    title: asTitle(namesFault ? rest : subject),
    guidance: asMarkdown(isRemedyFirst ? `${remedy} ${why}` : `${why} ${remedy}`),
  }
}

export function revertContent(undone: string, why: string, isQuoted: boolean): Finding['content'] {
  const what = isQuoted ? `“${undone}”` : asSentence(undone).slice(0, -1)
  const reason = why.replace(THIS_COMMIT, '$1he change')
  return {
    kind: 'anti-pattern',
    title: `Tried and reverted: ${undone}`,
    guidance: asMarkdown(`${what} was reverted. ${reason} Weigh that before trying it again.`),
  }
}

/** A scope, such as `fixtures:`, or a name from the code keeps its letters. */
function asTitle(text: string): string {
  return text
    .replace(AND_A_TEST, '')
    .replace(/, again$/, '')
    .replace(/^[a-z](?=[a-z'-]* )/, (first) => first.toUpperCase())
}

function asMarkdown(text: string): string {
  return text.replace(MARKED_UP, (word) => (word.startsWith('`') ? word : `\`${word}\``))
}
