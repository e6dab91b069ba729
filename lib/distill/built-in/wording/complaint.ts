// A complaint is a question, an order or a story. An entry needs it as a statement.
import { masked } from '../clauses'
import { asSentence } from '../passages'
import { tidied } from './standalone'

const REQUEST = /[,;—-] ?(?:can|could|would|any|please|help)\b.*$|[?!]+\.?$/i
const I_RAN = /^(?:when )?(?:I|we) (?:ran|run|tried) (.{1,80}?)(?:,| and|, and) it /i
const I_GET =
  /^(?:(?:I|we)(?:'m|'re| am| are| keep)? )?(?:get(?:ting)?|got|see(?:ing)?) (.{1,200}?) (?:when(?:ever)? (?:I |we )?(?:run|running)|from) (.{1,80}?)(?= (?:after|on|in|since)\b|[.,]?$)/i
const WHY_DO = /^why do (?!(?:I|we|you)\b)/i
const WHY_IS = /^why (is|are) (.{1,80}?) (?=\w+ing\b)/i
const ORDER =
  /^(?:please|get|make|fix|help|find|figure|look|can|could)\b(?! \S+ fails)|\bplease\W*$/i
/** A command, and what it printed. */
const PRINTED = /^(`[^`]+`|[a-z][\w.-]*(?: [\w./-]*[^\Ws]){1,4}): (?=[\p{Lu}`])/u
const OCCASION = /^(?:after|since|on|in) [^,]{1,40}, /i
const FAILS =
  / (?:fails?|dies?|crash(?:es)?|hangs?|aborts?|freezes?|breaks?|times? out|blows? up|errors? out)\b(?! to\b)/
/** The error's own words follow. */
const SAYS =
  / (?:(?:says|complains|reports|throws)\b|(?:gives|gets)(?: me| an?)? (?:\p{Lu}|[45]\d\d\b))/u

/** Empty if it only asks for work, and a failing command tells better what is wrong. */
export function asSymptom(complaint: string, hasFailed: boolean): string {
  if (hasFailed && ORDER.test(complaint)) return ''
  return tidied(
    complaint
      .replace(REQUEST, '')
      .replace(I_RAN, '$1 ')
      .replace(I_GET, '$2 gives $1')
      .replace(WHY_DO, '')
      .replace(WHY_IS, '$2 $1 ')
      .replace(PRINTED, (whole, command: string) =>
        FAILS.test(complaint) || /\b(?:is|are|was|not|question|thing|\w+ed)\b/.test(command)
          ? whole
          : `${command} fails: `,
      )
      .replace(/^my /i, 'The '),
  )
}

/** Only what fails, for a title that has little room: "The build hangs". */
export function gistOfSymptom(whole: string): string {
  const symptom = whole.replace(OCCASION, '')
  const text = masked(symptom)
  const [fails, says] = [FAILS.exec(text), SAYS.exec(text)]
  const { index = 0 } = fails ?? says ?? {}
  // After a comma or "when", the verb may be that of another clause.
  if (index === 0 || /[,;:]|\b(?:when|if|but|not|never)\b|n't\b/i.test(text.slice(0, index)))
    return ''
  return asSentence(symptom.slice(0, index) + (fails?.[0] ?? ' fails')).slice(0, -1)
}
