import { titleFrom } from '@/lib/formats/complete-entry'
import type { Finding } from '../distiller'
import { isHedged } from './error-cues'
import {
  asSentence,
  isQuestion,
  passageFrom,
  quoteOf,
  textOfPassage,
  type Reading,
} from './passages'

const RETRACTION =
  /\b(?:is|are) (?:now )?(?:outdated|obsolete|out of date)\b|\bno longer (?:applies|apply|true|holds|needed|necessary|valid|required)\b|\bwe(?: have|'ve)? (?:no longer (?:use|need|have|run)|stopped using|(?:moved|migrated) (?:off|away from))\b|\bwe do(?: not|n't) (?:use|need|have|run) .+ any ?more\b/i
const ENTRY_ID = /\bK\d{3,}\b/g
const NAMED_AS_WRONG = /\bK\d{3,} (?:is|was) (?:wrong|stale)\b/

/** Someone says that something is no longer so. It matters only if the library still says it. */
export function findRetractions({ turns, statements }: Reading): Finding[] {
  return statements.flatMap((statement): Finding | [] => {
    const { text, topic, block } = statement
    const isConditional = /\b(?:if|when|once|unless|whether|not (?:outdated|obsolete))\b/i.test(
      text,
    )
    if (topic === 'aside' || isQuestion(statement) || isConditional) return []
    if (!RETRACTION.test(text) && !NAMED_AS_WRONG.test(text)) return []
    const passage = passageFrom(statement, statements, (next) => next.block === block).slice(0, 2)
    return {
      content: { kind: 'topic', title: titleFrom(asSentence(text)), body: textOfPassage(passage) },
      quotes: [quoteOf([statement, ...passage.slice(1)], turns, 'point')],
      support: isHedged(statement) ? 'speculative' : 'stated',
      artifacts: [],
      isRetraction: true,
      about: text.match(ENTRY_ID) ?? [],
    }
  })
}
