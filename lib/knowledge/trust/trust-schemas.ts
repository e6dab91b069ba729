import { z } from 'zod'
import { shortText, versionNumber } from '@/lib/core/validation'
import { issueKeySchema } from '@/lib/issues/issue-schemas'
import { targetSchema } from '@/lib/knowledge/anchors/anchor-schemas'
import {
  confidenceSchema,
  entryKeySchema,
  entryTargetSchema,
} from '@/lib/knowledge/entries/entry-schemas'
import type { Verdict } from '@/lib/model/confidence'

export const occasionSchema = z
  .object({
    key: entryKeySchema,
    issue: issueKeySchema.optional(),
    comparison: shortText("A comparison's id", 200).min(1).optional(),
  })
  .refine(
    ({ issue, comparison }) => !issue !== !comparison,
    'Name the issue, or else the comparison, that this is about.',
  )
export type FeedbackOccasion = z.infer<typeof occasionSchema>
export type FeedbackInput = FeedbackOccasion & { verdict: Verdict }

export const setConfidenceSchema = z.object({
  key: entryKeySchema,
  confidence: confidenceSchema,
  reason: shortText('A reason', 1000).min(1, 'Say why, for the ledger.'),
})

export const verifySchema = z.object({
  key: entryKeySchema,
  baseVersion: versionNumber,
  /** The commit whose diff the person read. */
  commit: z
    .string()
    .regex(/^[0-9a-f]{40,64}$/)
    .optional(),
  /** The reason for withholding that the person read. Empty if there was none. */
  doubt: z.string().optional(),
  /** The names of the drifted anchors that the person saw. */
  drift: z.array(z.string()).optional(),
})
export type VerifyInput = z.infer<typeof verifySchema>

export const addPinSchema = entryTargetSchema.extend({ target: targetSchema })
export type AddPinInput = z.infer<typeof addPinSchema>

export const removePinSchema = entryTargetSchema.extend({ fingerprint: z.string() })
export type RemovePinInput = z.infer<typeof removePinSchema>

export const observedSchema = z.object({
  key: entryKeySchema,
  reason: shortText('A reason', 1000).min(1, 'Say what you saw.'),
})
