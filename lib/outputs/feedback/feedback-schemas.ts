import { z } from 'zod'
import { shortText } from '@/lib/core/validation'
import { occasionSchema } from '@/lib/knowledge/trust/trust-schemas'
import { FEEDBACK } from '@/lib/model/answer'

export const feedbackWordSchema = z.enum(
  FEEDBACK,
  'A verdict is applied, helped (for “Useful”), irrelevant or hurt (for “Wrong”), or none to take one back.',
)

export const answerSchema = occasionSchema.safeExtend({
  type: z.enum(['entry', 'issue', 'change']),
  key: shortText('An id', 400),
  verdict: feedbackWordSchema,
})
export type AnswerInput = z.infer<typeof answerSchema>
export type HitOnOccasion = Omit<AnswerInput, 'verdict'>
