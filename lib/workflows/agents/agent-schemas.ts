// What agents and scripts send. The HTTP API and MCP share these, descriptions and all.
import { z } from 'zod'
import { LIMITS } from '@/lib/core/limits'
import { longText, shortText, versionNumber } from '@/lib/core/validation'
import { issueKeySchema } from '@/lib/issues/issue-schemas'
import { entryContentSchema, entryKeySchema } from '@/lib/knowledge/entries/entry-schemas'
import { feedbackWordSchema } from '@/lib/outputs/feedback/feedback-schemas'

export const entryIdSchema = entryKeySchema.describe("An entry's id, such as K012.")
export const issueIdSchema = issueKeySchema.describe(
  "An issue's id in Cairn, or its address in the tracker, or its number there with a #, like #12.",
)
export const changeIdSchema = shortText("A change's id", 500)
  .min(1, 'Name a commit or a pull request.')
  .describe("A commit's id or the start of it, or a pull request's number.")
export const draftTextSchema = longText('A text').min(1, 'Give some text.')

const { shape } = entryContentSchema

export const changeSchema = z.object({
  action: z.enum(['create', 'update', 'merge', 'archive']),
  entries: z
    .array(entryKeySchema)
    .max(LIMITS.mergedEntries)
    .default([])
    .describe('The entry to update or archive, or those to merge, with the one to keep first.'),
  version: versionNumber
    .optional()
    .describe('The version of the first entry that you read. A later one is a conflict.'),
  content: z
    .object({
      ...shape,
      title: shape.title.describe('One line that states the point. A new entry needs it.'),
      summary: shape.summary.describe('What is true, in a sentence or two.'),
      guidance: shape.guidance.describe('What to do.'),
      body: shape.body.describe('The details, in Markdown.'),
      signature: shape.signature.describe('For an error, the message by which it is recognised.'),
      conditions: shape.conditions.describe(
        'Checks such as "changed: src/a.ts", "removed: db" or "after: 2027-01-31".',
      ),
    })
    .partial()
    .strict()
    .default({})
    .describe('Fields left out keep their text. In a merge they hold the text of all the entries.'),
  supersededBy: entryKeySchema
    .optional()
    .describe('For an archive, the entry that takes its place.'),
  reason: shortText('A reason', 1000)
    .min(1, 'Say why, for the reviewer.')
    .describe('The evidence, for the reviewer.'),
})
export type Change = z.infer<typeof changeSchema>

export const verdictSchema = z.object({
  verdict: feedbackWordSchema.describe(
    'irrelevant: it does not fit this task, though it may be true. helped: following it improved the result. applied: you followed it, and cannot tell. hurt: it fits, you followed it, and it was wrong. none: take back what you said.',
  ),
  issue: issueIdSchema.optional().describe('The issue that it was served for.'),
  comparison: shortText("A comparison's id", 200)
    .min(1)
    .optional()
    .describe("Or else the prompt check's comparisonId, or a name for the task."),
  note: shortText('A note', 1000)
    .default('')
    .describe('What happened, for the person who confirms it.'),
})
export type AgentVerdictInput = z.infer<typeof verdictSchema>

export const observationSchema = z.object({
  reason: shortText('A reason', 1000)
    .min(1, 'Say what you saw.')
    .describe('What you saw, and where.'),
})

export const decideVerdictSchema = z.object({
  id: z.uuid(),
  isConfirmed: z.boolean(),
  /** Confirms it as "not relevant", for an agent that said "hurt" of what only did not fit. */
  asIrrelevant: z.boolean().optional(),
})
