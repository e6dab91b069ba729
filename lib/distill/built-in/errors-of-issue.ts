import { groupBy } from '@/lib/core/lists'
import type { Transcript } from '@/lib/formats/conversations/transcript'
import type { Finding } from '../distiller'
import { subjectTerms } from '../subject-terms'
import { causeScore, explanationAmong, fixScore } from './causes-and-fixes'
import { describeError } from './describe-error'
import { errorInSpeech } from './error-lines'
import type { ParsedTranscript } from './passages'
import { countShared, termsOf, type Remark } from './remarks'
import { symptomScore, tellApart } from './tell-apart'
import { ELSEWHERE, isRepeated, verdictOf } from './verdicts'

type Issue = NonNullable<Transcript['issue']>

/** A tracker's resolution, or the opening of the reason that was given for closing. */
const NOT_FIXED =
  /^(?:closed as |closing as )?(?:won.?t|duplicate|cancel|reject|not.(?:planned|a bug)|invalid|(?:\w+ ){0,2}reproduc)/i

/** A change with its purpose, or with what it replaces, tells the cause too. */
const SAYS_WHY =
  /\b(?:so|instead of|rather than|to (?:prevent|avoid|stop)|by \w+ing|because|since)\b/i

/** Closing an issue says that its last fix worked. */
export function errorsOfIssue(
  { turns, statements }: ParsedTranscript,
  title: string,
  issue: Issue,
): Finding[] {
  const [heading, ...rest] = statements
  if (!heading || NOT_FIXED.test(issue.resolution)) return []
  const isFault =
    /bug|defect/i.test(issue.type) ||
    /^(?:fix|debug)\b/i.test(title) ||
    symptomScore(heading) >= 0.6
  const described = rest.filter(({ turn }) => turn === 1)
  const refutedIn = rest.findLast((one) => one.turn > 2 && verdictOf(one, ELSEWHERE) === 'fails')
  const standing = rest.filter(({ turn }) => turn === 1 || turn >= (refutedIn?.turn ?? 0))

  const explain = (remarks: Remark[], symptom?: Remark, ownTitle?: string): Finding | [] => {
    const fault = subjectTerms(`${ownTitle ?? ''} ${symptom?.text ?? ''}`)
    const { cause, fix } = explanationAmong(remarks, {
      fault,
      fixFrom: refutedIn?.turn,
      madeFrom: 2,
    })
    const why = cause ? causeScore(cause) : 0
    const how = fix ? fixScore(fix) : 0
    const isPlanned = fix?.turn === 1 && fix.topic !== 'fix'
    const isEnough = isFault
      ? (why >= (isPlanned ? 0.45 : 0.3) && how >= (why >= 0.85 && !isPlanned ? 0.3 : 0.45)) ||
        (fix !== undefined && teachesAlone(fix, fault))
      : (cause?.topic === 'cause' || (why >= 0.8 && cause!.turn > 1)) && how >= 0.5
    const isRelated =
      fix && countShared(fix, fault) + (cause ? countShared(fix, termsOf(cause)) : 0) > 0
    if (!isEnough || !(isRelated || fix?.topic === 'fix' || fix?.block === cause?.block)) return []
    const isProven = remarks.some((one) => verdictOf(one, ELSEWHERE) === 'works' && isRepeated(one))
    const diagnosis = {
      title: ownTitle,
      symptom,
      error: errorInSpeech(ownTitle ? turns[0]!.text : (symptom?.text ?? '')),
      remarks,
      cause: why >= 0.35 ? cause : undefined,
      fix,
      support: why < 0.35 ? 'stated' : isProven ? 'repeated' : 'clear',
    } as const
    return describeError({ ...diagnosis, proof: [] }, turns) ?? []
  }

  const complaints = described.filter((one) => symptomScore(one) >= 0.4)
  const comments = standing.filter(({ turn }) => turn > 1)
  const shares = isFault ? tellApart(complaints, comments) : []
  const apart = shares.flatMap(({ symptom, remarks }) => explain(remarks, symptom))
  if (apart.length > 1) return apart

  const asides = otherFaultsIn(comments, [heading, ...described])
  const toldAside = new Set(asides.flat())
  const main = standing.filter((one) => !toldAside.has(one))
  const symptom = described.find(({ topic }) => topic === 'problem') ?? complaints[0]
  const found = [explain(main, symptom, title)].flat()
  // With no other account of the issue's fault, the one in other words is it.
  if (found.length === 0) return [explain(standing, symptom, title)].flat()
  return [...found, ...asides.flatMap((aside) => explain(aside))]
}

/** With no cause told, a change has to have been made, and to say why or be told in detail. */
function teachesAlone(fix: Remark, fault: Set<string>): boolean {
  const isDetailed = termsOf(fix).size >= 10 && countShared(fix, fault) >= 2
  const saysWhy = termsOf(fix).size >= 7 && SAYS_WHY.test(fix.text)
  return fix.turn > 1 && fixScore(fix) >= 0.6 && (isDetailed || saysWhy)
}

/** A paragraph with a cause and a fix of its own, and few words in common with the description. */
function otherFaultsIn(comments: Remark[], description: Remark[]): Remark[][] {
  const known = new Set(description.flatMap((one) => [...termsOf(one)]))
  return [...groupBy(comments, ({ block }) => block).values()].filter((paragraph) => {
    const cause = paragraph.find((one) => causeScore(one) >= 0.65 && one.chances.other < 0.2)
    const hasFix = paragraph.some((one) => one !== cause && fixScore(one) >= 0.5)
    return cause && hasFix && countShared(cause, known) < termsOf(cause).size / 2
  })
}
