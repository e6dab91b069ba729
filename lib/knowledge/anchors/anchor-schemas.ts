import { z } from 'zod'
import { shortText } from '@/lib/core/validation'
import { entryKeySchema } from '@/lib/knowledge/entries/entry-schemas'

const LONGEST = 4000

export const targetSchema = shortText('A path', LONGEST)
  .min(1, 'Give a path, such as src/ledger.ts.')
  .regex(/^[^\r\n]*$/, 'A path is one line.')

export const addAnchorSchema = z.object({ key: entryKeySchema, target: targetSchema })
export type AddAnchorInput = z.infer<typeof addAnchorSchema>

export const seenAnchorSchema = z.object({
  key: entryKeySchema,
  name: shortText("An anchor's name", LONGEST),
  /** The anchor's `target` as the person saw it. */
  seenTarget: targetSchema.nullable(),
})
export type SeenAnchor = z.infer<typeof seenAnchorSchema>

export const moveAnchorSchema = seenAnchorSchema.extend({ target: targetSchema })
export type MoveAnchorInput = z.infer<typeof moveAnchorSchema>
