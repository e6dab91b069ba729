import { z } from 'zod'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import type { ConversationRow } from '@/lib/db/rows'
import { TRANSCRIPT_FORMATS, TURN_ROLES, type Turn } from '@/lib/formats/conversations/transcript'
import { DISTILLERS, formatConversationKey } from '@/lib/model/conversation'
import { conversationIssueSchema, skippedSchema } from '@/lib/model/stored-conversation'

const columnsSchema = z.object({
  format: z.enum(TRANSCRIPT_FORMATS),
  issue: conversationIssueSchema.nullable().transform((issue) => issue ?? undefined),
  distiller: z.enum(DISTILLERS),
  skipped: skippedSchema,
})
type Columns = z.infer<typeof columnsSchema>

const roleSchema = z.enum(TURN_ROLES)

export type Conversation = Omit<ConversationRow, keyof Columns> & Columns & { key: string }
export type StoredTurn = Turn & { position: number }

const TURNS_PER_QUERY = 25

/** What a purge leaves of the words that it takes out. */
export const BLANK = '[purged]'

export const UNREAD = { distilledTurns: 0, distilledOffset: 0, skipped: [] }

export function toConversation(row: ConversationRow): Conversation {
  return { ...row, ...columnsSchema.parse(row), key: formatConversationKey(row.number) }
}

export function toTurn(row: Omit<StoredTurn, 'role'> & { role: string }): StoredTurn {
  return { ...row, role: roleSchema.parse(row.role) }
}

export async function requireConversation(projectId: string, key: string): Promise<Conversation> {
  const number = Number(/^C(\d{1,9})$/i.exec(key)?.[1] ?? 0)
  const row = await db().conversation.findUnique({
    where: { projectId_number: { projectId, number } },
  })
  if (!row) throw new AppError('not-found', `There is no conversation ${key}.`)
  return toConversation(row)
}

export async function turnsOf(
  { id }: Conversation,
  { skip, take }: { skip: number; take: number },
): Promise<StoredTurn[]> {
  const rows = await db().turn.findMany({
    where: { conversationId: id, position: { gt: skip, lte: skip + take } },
    select: { position: true, role: true, speaker: true, text: true, isError: true },
    orderBy: { position: 'asc' },
  })
  return rows.map(toTurn)
}

/** A few turns at a time, since all of them may be 30 MB. */
export async function* pagesOfTurns(
  conversation: Conversation,
  { first = 1, last = conversation.turnCount } = {},
): AsyncGenerator<StoredTurn[]> {
  for (let skip = first - 1; skip < last; skip += TURNS_PER_QUERY)
    yield turnsOf(conversation, { skip, take: Math.min(TURNS_PER_QUERY, last - skip) })
}
