import { z } from 'zod'
import { issueKeySchema } from '@/lib/issues/issue-schemas'
import { rankerSchema } from '@/lib/projects/project-schemas'
import { OUTPUT_KINDS } from './output-kinds'

export const previewSchema = z.object({
  issue: issueKeySchema,
  kind: z.enum(OUTPUT_KINDS),
  /** The project's setting when absent. */
  ranker: rankerSchema.optional(),
  /** What becomes of prose that someone wrote under an old report's heading. */
  notes: z.enum(['keep', 'drop']).default('keep'),
})
export type PreviewRequest = z.infer<typeof previewSchema>

export const publishSchema = previewSchema.extend({ fingerprint: z.string().max(100) })

export const revertSchema = z.object({ publicationId: z.uuid() })
