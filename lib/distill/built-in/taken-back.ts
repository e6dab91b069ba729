import type { Finding } from '../distiller'
import type { ParsedTranscript } from './passages'
import { isPleasantry } from './remarks'
import type { Statement } from './statements'

const TAKES_BACK =
  /^(?:(?:actually|no|wait|hmm+|ok(?:ay)?|sorry|oh)[,.!]? )*(?:(?:scratch|scrap|strike|forget|ignore|disregard) (?:that|what I (?:just )?said)(?:$|[.,;:!]| [—–-])|I take (?:that|it) back|on second thoughts?\b|(?:I|we)(?:'ve| have)? changed (?:my|our) minds?)/i

/** "Scratch that" undoes the rule or the decision that a person gave last. */
export function markTakenBack(findings: Finding[], { statements }: ParsedTranscript): Finding[] {
  const remarks = statements.filter(
    (one) => one.role === 'user' && (TAKES_BACK.test(one.text) || !isPleasantry(one)),
  )
  const undone = remarks.flatMap((remark, at) => {
    const before = remarks[at - 1]
    return before && TAKES_BACK.test(remark.text) ? before : []
  })
  return findings.map((finding) =>
    undone.some((remark) => restsOn(finding, remark))
      ? { ...finding, flaw: 'taken-back' }
      : finding,
  )
}

function restsOn({ quotes }: Finding, remark: Statement): boolean {
  return quotes.some(
    ({ shows, turn, text }) =>
      shows === 'point' && turn === remark.turn && text.includes(remark.text),
  )
}
