import { titleFrom } from '@/lib/formats/complete-entry'
import { oneForEachEntry, type Finding } from '../distiller'
import { isHedged } from './error-cues'
import {
  asSentence,
  isQuestion,
  passageFrom,
  quoteOf,
  textOfPassage,
  type Reading,
} from './passages'

/** The ids that are the sentence's subject. Another in it may be the entry to follow instead. */
const OF_ENTRIES =
  /(?:\bK\d{3,}\b(?:,| and|, and)? ){1,10}(?=(?:is|are|was|were) (?:now |both |all )?(?:outdated|obsolete|out of date|wrong|stale|no longer)|no longer (?:appl|hold))/
/** A lockfile may be out of date too, so here it has to be some advice, or a way of working. */
const OF_A_PRACTICE =
  /\b(?:rule|advice|entry|note|guidance|workaround|convention)\b[^.]{0,80}\b(?:(?:is|are) (?:now )?(?:outdated|obsolete|out of date)|no longer (?:applies|true|holds|needed|valid))\b|\bwe(?: have|'ve)? (?:no longer (?:use|need|have|run)|stopped using|(?:moved|migrated) (?:off|away from))\b|\bwe do(?: not|n't) (?:use|need|have|run) .+ any ?more\b/i

/** Someone says that something is no longer so. It matters only if the library still says it. */
export function findRetractions({ turns, statements }: Reading): Finding[] {
  return statements.flatMap((statement) => {
    const { text, topic, block, role } = statement
    const isConditional = /\b(?:if|when|once|unless|whether)\b/i.test(text)
    if (topic === 'aside' || isQuestion(statement) || isConditional) return []
    const about = OF_ENTRIES.exec(text)?.[0].match(/K\d+/g) ?? []
    if (about.length === 0 && !(role === 'user' && OF_A_PRACTICE.test(text))) return []

    const reason = passageFrom(statement, statements, (next) => next.block === block).slice(1, 2)
    return oneForEachEntry({
      content: {
        kind: 'topic',
        title: titleFrom(asSentence(text)),
        body: textOfPassage([statement]),
      },
      quotes: [quoteOf([statement, ...reason], turns, 'point')],
      support: isHedged(statement) ? 'speculative' : 'stated',
      artifacts: [],
      isRetraction: true,
      about,
    })
  })
}
