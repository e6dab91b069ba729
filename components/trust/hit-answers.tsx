import { Ban, ThumbsDown, ThumbsUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { answerHitAction } from '@/app/projects/[project]/issues/actions'
import { toastError, useProjectAction } from '@/components/data/use-action'
import { useProject } from '@/components/project/project-context'
import { Button } from '@/components/ui/button'
import { toastWithUndo } from '@/components/ui/undo-toast'
import { counted } from '@/lib/core/wording'
import { ANSWER_LABELS, ANSWER_OF, FEEDBACK_OF, type Answer } from '@/lib/model/answer'
import { formatConfidence } from '@/lib/model/confidence'
import type { HitType } from '@/lib/model/hit-types'
import type { Inspection } from '@/lib/outputs/inspecting/inspect-hit'

/** What a hit was served for. */
export type Occasion = { issue: string } | { comparison: string }

type AnsweredType = Exclude<HitType, 'file'>

const ICONS = { useful: ThumbsUp, irrelevant: Ban, wrong: ThumbsDown }
const OFFERED: Record<AnsweredType, Answer[]> = {
  entry: ['useful', 'irrelevant', 'wrong'],
  issue: ['useful', 'irrelevant'],
  change: ['useful', 'irrelevant'],
}

/** A person has one answer on a hit. Choosing it again takes it back. */
export function HitAnswers({
  inspection: { hit, answers, isEligible },
  occasion,
  entry,
}: {
  inspection: Inspection
  occasion: Occasion
  entry?: { confidence: number; timesApplied: number }
}): ReactNode {
  const { can } = useProject()
  const changeBack = useProjectAction(answerHitAction, { onError: toastError })
  const give = useProjectAction(answerHitAction, {
    onSuccess({ key, archivedWith }, input) {
      if (archivedWith === null || !isEligible) return
      const verdict = answers.own ? FEEDBACK_OF[answers.own] : 'none'
      toastWithUndo(
        `${key} fell to ${formatConfidence(archivedWith)}, so it was archived`,
        () => changeBack.mutate({ ...input, verdict }),
        { duration: 15_000 },
      )
    },
    onError: toastError,
  })
  const { type, key } = hit
  if (type === 'file' || !(isEligible || answers.own)) return null

  const own = give.isPending ? ANSWER_OF[give.variables.verdict] : answers.own
  const choose = (answer: Answer): void =>
    give.mutate({ type, key, ...occasion, verdict: answer === own ? 'none' : FEEDBACK_OF[answer] })
  return (
    <>
      {can['feedback.give'] && (
        <>
          <div
            role="group"
            aria-label="Your answer"
            // They stay in view under a long quote.
            className="-bottom-5 z-10 -mx-5 -mt-2 mb-0 flex flex-wrap gap-2 bg-surface px-5 py-2 lg:sticky"
          >
            {OFFERED[type].map((answer) => {
              const Icon = ICONS[answer]
              return (
                <Button
                  key={answer}
                  aria-pressed={answer === own}
                  className="aria-pressed:border-accent aria-pressed:bg-hover aria-pressed:text-accent"
                  onClick={() => choose(answer)}
                >
                  <Icon /> {ANSWER_LABELS[answer]}
                </Button>
              )
            })}
          </div>
          <p role="status" className="mb-2 text-xs text-muted">
            {explain(own, type, occasion)}
          </p>
        </>
      )}
      {entry && (
        <p className="text-xs text-muted tabular-nums">
          Confidence {formatConfidence(entry.confidence)}, {counted(entry.timesApplied, 'use')}
        </p>
      )}
      {answers.others.length > 0 && (
        <ul aria-label="Others’ answers" className="space-y-1 text-xs text-muted">
          {answers.others.map(({ id, actorName, answer, isOverruling }) => (
            <li key={id} className="wrap-anywhere">
              {actorName} said “{ANSWER_LABELS[answer]}”
              {isOverruling && ' after you, so that counts here'}.
            </li>
          ))}
        </ul>
      )}
    </>
  )
}

function explain(own: Answer | null, type: AnsweredType, occasion: Occasion): string {
  const isEntry = type === 'entry'
  if (!own)
    return isEntry
      ? '“Not relevant” is for true advice that does not fit here. “Wrong” lowers its confidence for everyone.'
      : '“Not relevant” leaves it out here.'
  const effects = {
    useful: isEntry ? 'raises its chance here, and its confidence.' : 'raises its chance here.',
    irrelevant:
      'issue' in occasion
        ? 'leaves it out here, and lowers it for like issues.'
        : 'leaves it out for this text.',
    wrong: 'lowers its confidence, and leaves it out here until the entry is changed.',
  }
  return `Your answer ${effects[own]} Choose it again to take it back.`
}
