// The schemas of what imports and exports remember about their sources.
import { z } from 'zod'
import { isPlainObject } from '@/lib/core/secrets/map-strings'
import { jsonText } from '@/lib/db/rows'
import type { JsonObject, Problem } from '@/lib/formats/format'
import { COLUMN_FIELDS, type KnownTable } from '@/lib/formats/questions'

/** A source's own form. It is not copied, so every key stays, and stays in its place. */
export const sourceObjectSchema = z.custom<JsonObject>(isPlainObject, 'Expected an object')
export const sourceTextSchema = jsonText(sourceObjectSchema)
export const attachmentsSchema = z.array(sourceObjectSchema)

export const exportMarksSchema = z.record(z.string(), z.string())

/** What is remembered of a record in order to recognise it, and to see what changed in it. */
export const marksSchema = z.compile(
  z
    .object({
      whole: z.string(),
      title: z.string(),
      body: z.string(),
      createdAt: z.string(),
      /** Milliseconds as text; empty if the source does not say. */
      updatedAt: z.string(),
      /** The folder or archive that it came from. */
      origin: z.string(),
    })
    .catchall(z.string()),
)
export type Marks = z.infer<typeof marksSchema>

export const knownTablesSchema: z.ZodType<KnownTable[], string> = jsonText(
  z.array(
    z.object({
      path: z.string(),
      headers: z.array(z.string()),
      chosen: z.partialRecord(z.enum(COLUMN_FIELDS), z.string()),
    }),
  ),
)

export const problemsSchema = z.toZod<Problem[]>()(
  z.array(
    z.object({
      file: z.string(),
      line: z.number(),
      severity: z.enum(['error', 'warning', 'unread']),
      message: z.string(),
    }),
  ),
)
