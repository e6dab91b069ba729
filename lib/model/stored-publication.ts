import { z } from 'zod'
import { OUTPUT_KINDS } from './output-kinds'

export const outputKindSchema = z.enum(OUTPUT_KINDS)

/** What one publication did to a description. */
export const spliceSchema = z.object({
  before: z.string(),
  after: z.string(),
  /** With the blank lines that were put around it. */
  inserted: z.string(),
  /** The earlier sections of its kind, one after another. */
  replaced: z.string(),
  /** The earlier notes that it made, if any. */
  notes: z.string(),
  notesChoice: z.enum(['keep', 'drop']),
})
export type Splice = z.infer<typeof spliceSchema>

/** A person's changes to a preview. Each item is a hit's type and id, such as `entry:K001`. A change goes by its commit. */
export const storedAdjustmentsSchema = z.object({
  pinned: z.array(z.string()),
  excluded: z.array(z.string()),
})
export type Adjustments = z.infer<typeof storedAdjustmentsSchema>
