import { unique } from '@/lib/core/lists'
import { titleFrom } from '@/lib/formats/complete-entry'
import { oneForEachEntry, type Finding } from '../distiller'
import {
  asSentence,
  isQuestion,
  passageFrom,
  quoteOf,
  textOfPassage,
  type ParsedTranscript,
} from './passages'
import { isHedged, isPleasantry } from './remarks'
import type { Statement } from './statements'

/** The ids that are the sentence's subject. Another in it may be the entry to follow instead. */
const OF_ENTRIES =
  /(?:\bK\d{3,}\b(?:,| and|, and)? ){1,10}(?=(?:is|are|was|were) (?:now |both |all )?(?:outdated|obsolete|out of date|wrong|stale|no longer)|no longer (?:appl|hold))/
/** A lockfile may be out of date too, so here it has to be some advice, or a way of working. */
const OF_A_PRACTICE =
  /\b(?:rule|advice|entry|note|guidance|workaround|convention)\b[^.]{0,80}\b(?:(?:is|are) (?:now )?(?:outdated|obsolete|out of date)|no longer (?:applies|true|holds|needed|valid))\b|\bwe(?: have|'ve)? (?:no longer (?!see|get|hit|notice)\w+|stopped using|(?:moved|migrated) (?:off|away from))\b|\bwe do(?: not|n't) (?:use|need|have|run) .+ any ?more\b/i
const OF_WHAT_WAS_SAID =
  /^(?:but )?(?:that|this|it)(?: one)?(?:(?:'s| is) (?:now )?(?:no longer (?:true|the case|right|correct|valid)|outdated|obsolete|out of date|not (?:true|the case) any ?more)|(?: isn't| is not) (?:true|the case) any ?more| no longer (?:applies|holds))\b/i
const ENTRY_ID = /\bK\d{3,}\b/g

/** Someone says that something is no longer so. It matters only if the library still says it. */
export function findRetractions({ turns, statements }: ParsedTranscript): Finding[] {
  return statements.flatMap((statement, at) => {
    const { text, topic, block, role } = statement
    const isConditional = /\b(?:if|when|once|unless|whether)\b/i.test(text)
    if (topic === 'aside' || isQuestion(statement) || isConditional) return []
    const named = OF_ENTRIES.exec(text)?.[0].match(ENTRY_ID) ?? []
    const pointsBack =
      named.length === 0 && role === 'user' && OF_WHAT_WAS_SAID.test(asSentence(text))
    const claim = pointsBack ? claimBefore(statement, statements.slice(0, at)) : undefined
    const isOfPractice = role === 'user' && OF_A_PRACTICE.test(text)
    if (named.length === 0 && !claim && !isOfPractice) return []

    const reason = passageFrom(statement, statements, (next) => next.block === block).slice(1, 2)
    const subject = claim ?? statement
    return oneForEachEntry({
      content: {
        kind: 'topic',
        title: titleFrom(asSentence(subject.text)),
        body: textOfPassage([subject]),
      },
      quotes: [
        ...(claim ? [quoteOf([claim], turns, 'point')] : []),
        quoteOf([statement, ...reason], turns, 'point'),
      ],
      support: isHedged(statement) ? 'speculative' : 'stated',
      artifacts: [],
      isRetraction: true,
      about: claim ? idsIn(claim) : named,
    })
  })
}

/** What "that" means: the sentence before, or else what the last speaker cited or ended on. */
function claimBefore(denial: Statement, earlier: Statement[]): Statement | undefined {
  const isClaim = (one: Statement): boolean => !isPleasantry(one) && !isQuestion(one)
  const last = earlier.findLast(isClaim)
  if (!last) return undefined
  const candidates =
    last.turn === denial.turn
      ? [last]
      : earlier.filter((one) => one.turn === last.turn && isClaim(one))
  const cited = unique(candidates.flatMap(idsIn))
  // With several entries cited, there is no telling which is meant.
  if (cited.length > 1) return undefined
  return candidates.find((one) => idsIn(one).length > 0) ?? last
}

function idsIn({ text }: Statement): string[] {
  return unique(text.match(ENTRY_ID) ?? [])
}
