// What scripts are given, by the HTTP API and by the commands' --json. Add keys, and change none.
import { z } from 'zod'
import { HTTP_STATUS } from '@/lib/core/app-error'
import { STATE_LABELS, DISTILLERS } from '@/lib/model/conversation'
import { ENTRY_KINDS } from '@/lib/model/entry'
import { WEAKNESSES } from '@/lib/model/weak-guidance'

const text = z.string()
const texts = z.array(z.string())
const optionalText = z.string().nullable()
const keysOf = <Key extends string>(record: Record<Key, unknown>): Key[] =>
  Object.keys(record) as Key[]

export const errorJsonSchema = z
  .object({
    error: z.object({
      code: z.enum(keysOf(HTTP_STATUS)),
      message: text,
      fields: z.record(text, text).optional(),
    }),
  })
  .meta({ id: 'Error' })

const contentJsonSchema = z.object({
  kind: z.enum(ENTRY_KINDS),
  title: text,
  summary: text,
  body: text,
  appliesWhen: text,
  guidance: text,
  signature: text,
  snippet: text,
  category: text,
  keywords: texts,
  files: texts,
  validityScope: text,
  invalidatedWhen: text,
  conditions: texts,
})

export const driftedJsonSchema = z.object({ id: text, title: text, names: texts, commit: text })

export const entryJsonSchema = z
  .object({
    id: text,
    sourceId: optionalText,
    status: z.enum(['active', 'archived', 'merged']),
    validity: z.enum(['valid', 'unverified']),
    ...contentJsonSchema.shape,
    derived: texts,
    weakGuidance: z.enum(WEAKNESSES).nullable(),
    confidence: z.number(),
    timesApplied: z.int(),
    retention: z.number(),
    unverifiedReason: optionalText,
    checked: z.boolean(),
    missingFiles: texts,
    drift: z.array(
      z.object({
        name: text,
        state: z.enum(['gone', 'moved', 'changed']),
        commit: text,
        successor: optionalText,
      }),
    ),
    version: z.int(),
    archiveReason: optionalText,
    sourceFormat: optionalText,
    sourceIssue: optionalText,
    sourceTrack: optionalText,
    learnedFrom: optionalText,
    source: optionalText,
    fingerprint: optionalText,
    lastVerified: z.date().nullable(),
    createdAt: z.date(),
    updatedAt: z.date(),
  })
  .meta({ id: 'Entry' })

export const issueJsonSchema = z
  .object({
    id: text,
    sourceId: optionalText,
    title: text,
    body: text,
    labels: texts,
    status: text,
    state: z.enum(['open', 'closed', 'deleted']),
    type: text,
    resolution: text,
    parent: optionalText,
    dependencies: texts,
    duplicateOf: z.string().nullable(),
    sourceFormat: optionalText,
    url: optionalText,
    version: z.int(),
    createdAt: z.date(),
    updatedAt: z.date(),
    closedAt: z.date().nullable(),
    changes: texts.describe('The full commit ids of the changes that name it, newest first.'),
  })
  .meta({ id: 'Issue' })

export const changeJsonSchema = z
  .object({
    id: text.describe('The full id of the commit, or of the merge.'),
    title: text,
    body: text,
    author: text,
    committedAt: z.date(),
    pullRequest: z.int().nullable(),
    branch: optionalText,
    url: optionalText,
    merged: z.boolean(),
    byBot: z.boolean(),
    bulk: z.boolean(),
    revertedBy: optionalText,
    partlyReverted: z.boolean(),
    reverts: texts,
    fileCount: z.int(),
    files: z
      .array(z.object({ path: text, pathThen: text, oldPath: optionalText, action: text }))
      .describe("At most 300. path is today's name, and oldPath the one before a rename."),
    issues: z.array(z.object({ id: text, title: text, closes: z.boolean() })),
  })
  .meta({ id: 'Change' })

export const quoteJsonSchema = z.object({ turn: z.int(), text, shows: text })
export const proposalStatusSchema = z.enum(['waiting', 'approved', 'rejected', 'withdrawn'])

export const proposalJsonSchema = z
  .object({
    id: text,
    action: z.enum(['create', 'update', 'merge', 'archive']),
    status: proposalStatusSchema,
    title: text,
    evidence: z.object({
      text,
      place: z.object({ file: text, line: z.int() }).optional(),
      quotes: z.array(quoteJsonSchema).optional(),
      commits: z
        .array(
          z.object({ commit: text, title: text, quotes: z.array(z.object({ text, shows: text })) }),
        )
        .optional(),
    }),
    conversation: optionalText,
    entries: texts,
    content: contentJsonSchema.nullable(),
    confidence: z.number().nullable(),
    warnings: z.array(z.object({ kind: text, found: texts })),
    origin: text,
    author: text,
    decisionReason: optionalText,
    createdAt: z.date(),
    snoozedUntil: z.date().nullable(),
  })
  .meta({ id: 'Proposal' })

export const conversationJsonSchema = z
  .object({
    id: text,
    title: text,
    format: text,
    status: z.enum(keysOf(STATE_LABELS)),
    error: optionalText,
    distiller: z.enum(DISTILLERS),
    skipped: z.array(z.object({ title: text, reason: text, turn: z.int().nullable() })),
    turns: z.int(),
    proposals: z.int(),
    usage: z.object({ inputTokens: z.int(), outputTokens: z.int() }),
  })
  .meta({ id: 'Conversation' })

export const publicationJsonSchema = z
  .object({
    id: text,
    kind: text,
    destination: text.describe("comment or description in the tracker, or Cairn's copy."),
    status: text.describe('live, replaced or reverted.'),
    outdated: z.boolean(),
    text,
    author: text,
    createdAt: z.date(),
  })
  .meta({ id: 'Publication' })
