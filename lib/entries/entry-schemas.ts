import { z } from 'zod'
import { LIMITS } from '@/lib/core/limits'
import { longText, shortText, textList, titleText, versionNumber } from '@/lib/core/validation'
import { listFilterSchema } from '@/lib/core/paging'
import { ENTRY_KINDS } from './entry-model'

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
})

const key = shortText("An entry's id", 20)
const reason = shortText('A reason', 1000).default('')

export const updateEntrySchema = z.object({
  key,
  baseVersion: versionNumber,
  content: entryContentSchema,
  reason,
})
export type UpdateEntryInput = z.infer<typeof updateEntrySchema>

const targets = z
  .array(z.object({ key, baseVersion: versionNumber }))
  .min(1)
  .max(LIMITS.listItems)

export const archiveEntriesSchema = z.object({ targets, reason, supersededBy: key.optional() })
export type ArchiveEntriesInput = z.infer<typeof archiveEntriesSchema>

export const restoreEntriesSchema = z.object({ targets })
export type EntryTarget = z.infer<typeof targets>[number]

export const revertEntrySchema = z.object({
  key,
  baseVersion: versionNumber,
  toVersion: versionNumber,
})
export type RevertEntryInput = z.infer<typeof revertEntrySchema>

const ENTRY_SORTS = ['updated', 'created', 'confidence', 'retention', 'uses'] as const

/** These come from an address that anyone can edit, so a bad value falls back to its default. */
export const entryFiltersSchema = listFilterSchema.extend({
  status: z.enum(['active', 'archived', 'all']).catch('active'),
  kind: z.enum(ENTRY_KINDS).or(z.literal('')).catch(''),
  category: shortText('A category', LIMITS.tagLength).catch(''),
  keyword: shortText('A keyword', LIMITS.tagLength).catch(''),
  sort: z.enum(ENTRY_SORTS).or(z.literal('')).catch(''),
})
export type EntryFilters = z.infer<typeof entryFiltersSchema>
