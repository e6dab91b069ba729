import { z } from 'zod'
import { DISTILLERS } from '@/lib/model/conversation'
import { doubtsSchema } from '@/lib/model/doubt'
import { quoteSchema } from '@/lib/model/stored-conversation'
import { derivedSchema, provenanceSchema, storedContentSchema } from '@/lib/model/stored-entry'

export const proposalActionSchema = z.enum(['create', 'update', 'merge', 'archive'])
export type ProposalAction = z.infer<typeof proposalActionSchema>

export const proposalStatusSchema = z.enum(['waiting', 'approved', 'rejected', 'withdrawn'])
export type ProposalStatus = z.infer<typeof proposalStatusSchema>

/** Only a person's proposal is its author's own; the others are the machine's. */
export const proposalOriginSchema = z.enum([
  'person',
  'agent',
  'import',
  'undo',
  'tidy',
  'drift',
  ...DISTILLERS,
])
export type ProposalOrigin = z.infer<typeof proposalOriginSchema>

const warningSchema = z.object({
  kind: z.enum(['hidden-characters', 'html-comment', 'orders']),
  /** What was found, made visible. */
  found: z.array(z.string()),
})
export type Warning = z.infer<typeof warningSchema>

const sourceSchema = provenanceSchema
  .extend({
    derived: derivedSchema,
    doubts: doubtsSchema,
    sourceFormat: z.string().nullable(),
    sourceId: z.string().nullable(),
    /** The K-number that it had. */
    number: z.number(),
    lastVerified: z.coerce.date().nullable(),
  })
  .partial()

/** Before migration 0008, a source's doubt was stored as its text. */
const earlierSourceSchema = sourceSchema
  .extend({ unverifiedReason: z.string() })
  .transform(({ unverifiedReason: text, ...source }): z.infer<typeof sourceSchema> => ({
    ...source,
    doubts: [{ kind: 'imported', text }],
  }))

export const draftSchema = z.object({
  /** Absent when archiving. */
  content: storedContentSchema.optional(),
  confidence: z.number().optional(),
  timesApplied: z.number().optional(),
  supersededBy: z.string().optional(),
  /** What an import or a distiller knows about the entry, besides its text. */
  source: z.union([earlierSourceSchema, sourceSchema]).optional(),
  /** About the artifacts that come with it, so that a list need not load them. */
  artifacts: z.object({ hash: z.string(), warnings: z.array(warningSchema) }).optional(),
  createdAt: z.string().optional(),
  lastVerified: z.string().optional(),
})
export type ProposalDraft = z.infer<typeof draftSchema>

const citedCommitSchema = z.object({
  commit: z.string(),
  title: z.string(),
  /** Each was checked to be in its message. */
  quotes: z.array(quoteSchema.omit({ turn: true })),
})
export type CitedCommit = z.infer<typeof citedCommitSchema>

export const evidenceSchema = z.object({
  /** Why it is proposed. */
  text: z.string(),
  /** Where an import found it. */
  place: z.object({ file: z.string(), line: z.number() }).optional(),
  /** From the proposal's conversation. Each was checked to be in its turn. */
  quotes: z.array(quoteSchema).optional(),
  /** The change that it was learned from, and then any earlier fix of the same fault. */
  commits: z.array(citedCommitSchema).optional(),
  /** Lines of a diff. Each was checked to be in it. */
  code: z.array(z.object({ commit: z.string(), text: z.string() })).optional(),
})
export type Evidence = z.infer<typeof evidenceSchema>

export function formatProposalKey(number: number): string {
  return `P${number}`
}
