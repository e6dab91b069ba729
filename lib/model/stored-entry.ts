// The schemas of what is stored about an entry. They are apart from entry.ts, which browsers load.
import { z } from 'zod'
import type { Drift } from './anchor'
import { VERDICTS } from './confidence'
import { doubtsSchema } from './doubt'
import { doubtSentenceSchema, doubtsInSentence } from './doubt-sentence'
import { CONTENT_FIELDS, ENTRY_KINDS, ENTRY_STATUSES, type EntryContent } from './entry'

export const textsSchema = z.array(z.string())

export const derivedSchema = z.array(z.enum(CONTENT_FIELDS))

/** Migration 0008 leaves a sentence here, until `finish-upgrade` has stored its doubts. */
export const storedDoubtsSchema = z.union([
  doubtsSchema,
  doubtSentenceSchema.transform(doubtsInSentence),
])

export const storedDriftSchema: z.ZodType<Drift[]> = z
  .array(
    z.object({
      name: z.string(),
      state: z.enum(['changed', 'moved', 'gone']),
      commit: z.string(),
      successor: z.string().nullable(),
      isReliedOn: z.boolean(),
    }),
  )
  .nullable()
  .transform((drift) => drift ?? [])

/** With no limits, unlike the schema of input: what was once accepted has to stay readable. */
export const storedContentSchema = z.toZod<EntryContent>()(
  z.object({
    kind: z.enum(ENTRY_KINDS),
    title: z.string(),
    summary: z.string(),
    body: z.string(),
    appliesWhen: z.string(),
    guidance: z.string(),
    signature: z.string(),
    snippet: z.string(),
    category: z.string(),
    keywords: textsSchema,
    files: textsSchema,
    validityScope: z.string(),
    invalidatedWhen: z.string(),
    conditions: textsSchema,
  }),
)

export const provenanceSchema = z.object({
  sourceIssue: z.string().nullable(),
  sourceTrack: z.string().nullable(),
  learnedFrom: z.string().nullable(),
  source: z.string().nullable(),
  fingerprint: z.string().nullable(),
})

export const snapshotSchema = storedContentSchema.extend({
  status: z.enum(ENTRY_STATUSES),
  archiveReason: z.string().nullable(),
  /** Absent in older revisions. */
  derived: derivedSchema.optional(),
})
export type Snapshot = z.infer<typeof snapshotSchema>

export const revisionActionSchema = z.enum([
  'created',
  'imported',
  'approved',
  'edited',
  'archived',
  'restored',
  'reverted',
  'merged',
  'unmerged',
  'verified',
  'pinned',
  'unpinned',
  'artifact',
  'derived',
])
export type RevisionAction = z.infer<typeof revisionActionSchema>

export const ledgerEventSchema = z.enum([
  'created',
  'imported',
  'applied',
  'helped',
  'hurt',
  'reversed',
  'set',
  'merged',
  'unmerged',
])
export type LedgerEvent = z.infer<typeof ledgerEventSchema>

export const verdictSchema = z.enum(VERDICTS)
