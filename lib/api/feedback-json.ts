import { z } from 'zod'
import { isVerdict } from '@/lib/model/answer'
import type { Answered } from '@/lib/outputs/feedback/answer-hit'
import { standingAfter } from '@/lib/outputs/feedback/standing'
import type { AgentVerdictInput } from '@/lib/workflows/agents/agent-schemas'
import type { VerdictState } from '@/lib/workflows/agents/agent-verdicts'

export const feedbackJsonSchema = z.object({
  id: z.string(),
  feedback: z
    .enum(['counted', 'waiting', 'dismissed', 'overruled'])
    .describe(
      'An entry’s helped and hurt wait for a person, unless the token is trusted. Irrelevant is overruled by a person’s “Useful” or pin.',
    ),
  standing: z
    .string()
    .optional()
    .describe('After irrelevant or none: whether the hit is left out, and on whose word.'),
})

export async function feedbackJson(
  answered: Answered & { state: VerdictState },
  given: Omit<AgentVerdictInput, 'note'>,
): Promise<z.infer<typeof feedbackJsonSchema>> {
  const { key: id, state } = answered
  if (isVerdict(given.verdict)) return { id, feedback: state }
  const { isOverruled, sentence } = await standingAfter(answered, given)
  return { id, feedback: isOverruled ? 'overruled' : state, standing: sentence }
}
