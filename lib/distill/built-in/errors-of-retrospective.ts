import type { Finding } from '../distiller'
import { explanationAmong, fixScore } from './causes-and-fixes'
import { describeError } from './describe-error'
import type { ParsedTranscript } from './passages'
import { termsOf } from './remarks'

/** Each item under "What went wrong" is a fault of its own. It is worth keeping if it tells its fix. */
export function errorsOfRetrospective({ turns, statements }: ParsedTranscript): Finding[] {
  const setbacks = statements.filter(({ topic }) => topic === 'cause')
  const openings = setbacks.filter(({ block }, at) => block !== setbacks[at - 1]?.block)
  return openings.flatMap((symptom) => {
    const remarks = setbacks.filter(({ block }) => block === symptom.block)
    const { cause, fix } = explanationAmong(remarks, { fault: termsOf(symptom) })
    if (!fix || fix === symptom || fixScore(fix) < 0.3) return []
    const diagnosis = { symptom, error: '', remarks, cause, fix, proof: [] }
    return describeError({ ...diagnosis, support: 'clear' }, turns) ?? []
  })
}
