import { z } from 'zod'
import { longText, shortText, textList } from '@/lib/core/validation'
import { tryParseJson } from '@/lib/formats/reading/json'
import { issueKeySchema } from '@/lib/issues/issue-schemas'
import { rankerSchema } from '@/lib/projects/project-schemas'
import { DRAFT_OUTPUT_KINDS, OUTPUT_KINDS } from './output-kinds'

/** In a query string it comes as JSON. */
const adjustmentsSchema = z.preprocess(
  (value) => (typeof value === 'string' ? (tryParseJson(value) ?? value) : value),
  z.object({ pinned: textList("A hit's id"), excluded: textList("A hit's id") }),
)

export const previewSchema = z.object({
  issue: issueKeySchema,
  kind: z.enum(OUTPUT_KINDS),
  /** The project's setting when absent. */
  ranker: rankerSchema.optional(),
  /** What becomes of prose that someone wrote under an old report's heading. */
  notes: z.enum(['keep', 'drop']).default('keep'),
  /** Those of the live publication when absent. */
  adjustments: adjustmentsSchema.optional(),
})
export type PreviewRequest = z.infer<typeof previewSchema>

export const publishSchema = previewSchema.extend({ fingerprint: z.string().max(100) })

export const revertSchema = z.object({ publicationId: z.uuid() })

export const draftSchema = z.object({ text: longText('A draft'), ranker: rankerSchema.optional() })

export const inspectionSchema = z.object({
  subject: z.union([z.object({ issue: issueKeySchema }), z.object({ text: longText('A draft') })]),
  kind: z.enum(DRAFT_OUTPUT_KINDS),
  ranker: rankerSchema,
  adjustments: adjustmentsSchema.optional(),
  type: z.enum(['entry', 'issue', 'file']),
  key: shortText('An id', 4096),
})
export type InspectionRequest = z.infer<typeof inspectionSchema>
