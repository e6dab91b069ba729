import { z } from 'zod'
import { shortText } from '@/lib/core/validation'
import { DEFAULT_TOKEN_CAP } from './providers'

function wholeNumber(subject: string, min: number, max: number): z.ZodInt {
  const message = `${subject}: enter a whole number from ${min} to ${max.toLocaleString('en')}.`
  return z.int(message).min(min, message).max(max, message)
}

export const modelSchema = z.object({
  provider: z.enum(
    ['anthropic', 'openai-compatible'],
    'The provider is anthropic or openai-compatible.',
  ),
  url: z
    .url({ protocol: /^https?$/, error: 'Enter an address like http://localhost:11434/v1.' })
    .max(2000)
    .refine(
      (url) => !/^[^/]*\/\/[^/]*@|[?#]/.test(url),
      'Leave passwords and parameters out of the address. The key has a field of its own.',
    )
    .overwrite((url) => url.replace(/(?:\/chat\/completions|\/messages)?\/*$/, '')),
  name: shortText("A model's name", 200).min(1, 'Name the model.'),
  /** Empty keeps the stored one, for as long as the server is the same. */
  key: shortText('A key', 2000)
    .regex(/^[!-~]*$/, 'A key has no spaces or accents.')
    .default(''),
  /** The provider's default if absent. */
  chunkTokens: wholeNumber('Tokens in a chunk', 500, 200_000).optional(),
  tokenCap: wholeNumber('The token cap', 1000, 100_000_000).default(DEFAULT_TOKEN_CAP),
  /** Off if absent, since it sends text that nobody chose to send. */
  judgesHits: z.boolean().optional(),
  hitsPerDay: wholeNumber('Hits in a day', 1, 100_000).optional(),
  /** The model that the form showed, so that an older tab undoes nobody's change. */
  seen: z.record(z.string(), z.unknown()).nullish(),
})
export type ModelInput = z.infer<typeof modelSchema>
