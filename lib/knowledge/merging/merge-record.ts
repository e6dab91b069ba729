import { z } from 'zod'
import { provenanceSnapshotSchema } from '@/lib/knowledge/entries/provenance-snapshot'
import { doubtsSchema } from '@/lib/model/doubt'
import { doubtsInSentence } from '@/lib/model/doubt-sentence'

const changeSchema = z.object({
  survivorBefore: provenanceSnapshotSchema,
  confidenceAdded: z.number(),
  usesAdded: z.number(),
  /** The names of the anchors that the survivor took from the others. */
  anchorsTaken: z.array(z.string()).default([]),
})

/** What undoing a merge needs besides the revisions. */
export const mergeRecordSchema = z.union([
  changeSchema.extend({ doubtsLeft: doubtsSchema }),
  // From before migration 0008.
  changeSchema
    .extend({ unverifiedReason: z.string().nullable() })
    .transform(({ unverifiedReason, ...change }) => ({
      ...change,
      doubtsLeft: doubtsInSentence({ unverifiedReason, unverifiedBy: 'report' }),
    })),
])
export type MergeRecord = z.infer<typeof mergeRecordSchema>
