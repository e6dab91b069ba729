import { z } from 'zod'
import { listFilterSchema } from '@/lib/core/paging'
import { FOLDER_ORDERS } from './list-folder'

export const codeFilterSchema = listFilterSchema.extend({
  show: z.enum(['', 'entries', 'drifted', 'fixes']).catch(''),
  sort: z.enum(FOLDER_ORDERS).catch('name'),
  /** A file's page has two lists, and `page` is that of its changes. */
  entryPage: listFilterSchema.shape.page,
})

export type CodeFilters = z.infer<typeof codeFilterSchema>
