import { z } from 'zod'
import type { Prisma } from './generated/sqlite/client'

export type {
  Anchor as AnchorRow,
  Artifact as ArtifactRow,
  Change as ChangeRow,
  CodeName as CodeNameRow,
  CodeNameCursor as CodeNameCursorRow,
  ConfidenceEvent as ConfidenceEventRow,
  Conversation as ConversationRow,
  Entry as EntryRow,
  Event as EventRow,
  HistoryCursor as HistoryCursorRow,
  Issue as IssueRow,
  Job as JobRow,
  Merge as MergeRow,
  Prisma,
  Project as ProjectRow,
  Publication as PublicationRow,
  SourceRecord as SourceRecordRow,
  Token as TokenRow,
  Tracker as TrackerRow,
} from './generated/sqlite/client'

/** Prisma's JSON type accepts no interfaces, though their values are plain JSON. */
export function asJson(value: object): Prisma.InputJsonValue {
  return value as Prisma.InputJsonValue
}

/** The schema of a column that holds JSON as text. */
export function jsonText<Value>(schema: z.ZodType<Value>): z.ZodType<Value, string> {
  return z
    .string()
    .transform((text): unknown => JSON.parse(text))
    .pipe(schema)
}
