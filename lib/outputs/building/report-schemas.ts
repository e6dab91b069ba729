import { z } from 'zod'
import { longText, shortText, textList } from '@/lib/core/validation'
import { tryParseJson } from '@/lib/formats/reading/json'
import { issueKeySchema } from '@/lib/issues/issue-schemas'
import { HIT_TYPES } from '@/lib/model/hit-types'
import { DRAFT_OUTPUT_KINDS, OUTPUT_KINDS, TRACKER_DESTINATIONS } from '@/lib/model/output-kinds'
import { rankerSchema } from '@/lib/projects/project-schemas'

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
  /** For a synced issue. Where it was last published when absent, or else a comment. */
  destination: z.enum(TRACKER_DESTINATIONS).optional(),
  /** Those of the live publication when absent. */
  adjustments: adjustmentsSchema.optional(),
})
export type PreviewRequest = z.infer<typeof previewSchema>

/** What someone has to have been warned of. */
export const consentSchema = z.object({
  allowPublic: z
    .boolean()
    .optional()
    .describe('Publish although people outside the team can read it.'),
  overwrite: z.boolean().optional().describe('Replace what a person changed in Cairn’s text.'),
})
export type Consent = z.infer<typeof consentSchema>

export const publishSchema = previewSchema.extend({
  ...consentSchema.shape,
  previewHash: z.string().max(100),
})

export const revertSchema = z.object({ publicationId: z.uuid() })

export const draftSchema = z.object({
  text: longText('A draft'),
  ranker: rankerSchema.optional(),
  adjustments: z.partialRecord(z.enum(DRAFT_OUTPUT_KINDS), adjustmentsSchema).optional(),
})
export type DraftPreviewRequest = z.infer<typeof draftSchema>

export const inspectionSchema = z.object({
  subject: z.union([z.object({ issue: issueKeySchema }), z.object({ text: longText('A draft') })]),
  kind: z.enum(DRAFT_OUTPUT_KINDS),
  ranker: rankerSchema,
  adjustments: adjustmentsSchema.optional(),
  type: z.enum(HIT_TYPES),
  key: shortText('An id', 4096),
})
export type InspectionRequest = z.infer<typeof inspectionSchema>
