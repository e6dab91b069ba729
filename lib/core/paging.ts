import { z } from 'zod'
import { LIMITS } from './limits'
import { storableText } from './validation'

export interface Page<Item> {
  items: Item[]
  total: number
  /** The search index is still being built, so matches may be missing. */
  isIndexing: boolean
}

export const searchText = storableText
  .overwrite((text) => text.slice(0, 1000).toWellFormed())
  .catch('')

export const listFilterSchema = z.object({
  q: searchText,
  page: z.coerce.number().int().min(1).max(1_000_000).catch(1),
})

export function pageWindow(page: number): { skip: number; take: number } {
  return { skip: (page - 1) * LIMITS.pageSize, take: LIMITS.pageSize }
}

export function pageOf<Item>(items: Item[], page: number): Item[] {
  const { skip, take } = pageWindow(page)
  return items.slice(skip, skip + take)
}
