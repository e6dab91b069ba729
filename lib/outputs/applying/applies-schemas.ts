import { z } from 'zod'
import { LIMITS, sizeLimit } from '@/lib/core/limits'
import { shortText } from '@/lib/core/validation'

export const appliesRequestSchema = z.strictObject({
  paths: z
    .array(shortText('A path', 1000).min(1, 'A path cannot be empty.'))
    .max(LIMITS.changedFiles, `Ask about at most ${LIMITS.changedFiles} files at once.`)
    .optional()
    .describe("Files or folders, from the repository's root or absolute. They need not exist yet."),
  diff: z
    .string()
    .refine(
      (diff) => Buffer.byteLength(diff) <= LIMITS.diffBytes,
      `A diff is at most ${sizeLimit('diffBytes')}.`,
    )
    .optional()
    .describe(`A unified diff, such as git diff prints, of at most ${sizeLimit('diffBytes')}.`),
  maxTokens: z
    .int()
    .min(150)
    .max(20_000)
    .optional()
    .describe("The budget for the whole reply. The project's budget for a brief if absent."),
})
export type AppliesRequest = z.infer<typeof appliesRequestSchema>

const named = { id: z.string(), title: z.string() }

export const appliesSchema = z.object({
  entries: z.array(z.object({ ...named, guidance: z.string(), reason: z.string() })),
  outdated: z.array(z.object({ ...named, names: z.array(z.string()) })),
  moreOutdated: z.int().optional().describe('How many more did not fit the budget, if any.'),
})
