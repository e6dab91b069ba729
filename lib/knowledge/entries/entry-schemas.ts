import { z } from 'zod'
import { LIMITS } from '@/lib/core/limits'
import { listFilterSchema } from '@/lib/core/paging'
import { longText, shortText, textList, titleText, versionNumber } from '@/lib/core/validation'
import { parseCondition } from '@/lib/model/conditions'
import { ENTRY_KINDS } from '@/lib/model/entry'

export const entryContentSchema = z.object({
  kind: z.enum(ENTRY_KINDS),
  title: titleText,
  summary: longText('A summary'),
  body: longText('A body'),
  appliesWhen: longText('"Applies when"'),
  guidance: longText('Guidance'),
  signature: longText('A signature'),
  snippet: longText('A snippet'),
  category: shortText('A category', LIMITS.tagLength),
  keywords: textList('A keyword'),
  files: textList('A path'),
  validityScope: longText('The scope'),
  invalidatedWhen: longText('"No longer true when"'),
  conditions: textList('A condition').refine(
    (lines) => lines.every(parseCondition),
    'Each check needs a path, or a date like 2027-01-31.',
  ),
})

export const entryKeySchema = shortText("An entry's id", 20)
export const reasonSchema = shortText('A reason', 1000).default('')

const CONFIDENCE = 'A confidence is from 0 to 1, in hundredths.'
export const confidenceSchema = z.int(CONFIDENCE).min(0, CONFIDENCE).max(100, CONFIDENCE)

export const entryTargetSchema = z.object({ key: entryKeySchema, baseVersion: versionNumber })
export type EntryTarget = z.infer<typeof entryTargetSchema>

export const newEntrySchema = entryContentSchema.extend({
  collectionId: z.uuid().optional(),
  confidence: confidenceSchema.optional(),
})

export const updateEntrySchema = entryTargetSchema.extend({
  content: entryContentSchema,
  reason: reasonSchema,
})
export type UpdateEntryInput = z.infer<typeof updateEntrySchema>

const targets = z.array(entryTargetSchema).min(1).max(LIMITS.listItems)

export const archiveEntriesSchema = z.object({
  targets,
  reason: reasonSchema,
  supersededBy: entryKeySchema.optional(),
})
export type ArchiveEntriesInput = z.infer<typeof archiveEntriesSchema>

export const restoreEntriesSchema = z.object({ targets })

export const revertEntrySchema = entryTargetSchema.extend({ toVersion: versionNumber })
export type RevertEntryInput = z.infer<typeof revertEntrySchema>

const ENTRY_SORTS = ['updated', 'created', 'confidence', 'retention', 'uses'] as const

/** These come from an address that anyone can edit, so a bad value falls back to its default. */
export const entryFiltersSchema = listFilterSchema.extend({
  status: z
    .enum(['active', 'unverified', 'weak-guidance', 'archived', 'merged', 'all'])
    .catch('active'),
  kind: z.enum(ENTRY_KINDS).or(z.literal('')).catch(''),
  category: shortText('A category', LIMITS.tagLength).catch(''),
  keyword: shortText('A keyword', LIMITS.tagLength).catch(''),
  collection: z.uuid().catch(''),
  sort: z.enum(ENTRY_SORTS).or(z.literal('')).catch(''),
})
export type EntryFilters = z.infer<typeof entryFiltersSchema>
