import { z } from 'zod'
import { AppError } from './app-error'

const LIMIT = 'The limit is a whole number from 1 to 200.'

export const cursorQuerySchema = z.object({
  cursor: z.string().max(200).optional().describe('The nextCursor of the page before.'),
  limit: z.coerce.number(LIMIT).int(LIMIT).min(1, LIMIT).max(200, LIMIT).default(50),
})
export type CursorQuery = z.infer<typeof cursorQuerySchema>

export interface CursorPage<Item> {
  items: Item[]
  nextCursor: string | null
}

interface Listing<Item, Key> {
  keySchema: z.ZodType<Key>
  keyOf(item: Item): Key
  /** In the order of their keys. */
  load(after: Key | undefined, take: number): Promise<Item[]>
}

/** A cursor holds the last key seen, so rows that come or go meanwhile shift nothing. */
export async function pageAfter<Item, Key>(
  { cursor, limit }: CursorQuery,
  { keySchema, keyOf, load }: Listing<Item, Key>,
): Promise<CursorPage<Item>> {
  const after = cursor
    ? keySchema.safeParse(Buffer.from(cursor, 'base64url').toString())
    : undefined
  if (after && !after.success) throw new AppError('invalid', 'That cursor is not from this list.')
  const rows = await load(after?.data, limit + 1)
  const items = rows.slice(0, limit)
  const last = rows.length > limit ? String(keyOf(items.at(-1)!)) : null
  return { items, nextCursor: last && Buffer.from(last).toString('base64url') }
}
