import { z } from 'zod'
import { shortText } from '@/lib/core/validation'
import { MODEL_DEFAULTS } from './providers'

function tokens(subject: string, min: number, max: number): z.ZodInt {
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
  chunkTokens: tokens('Tokens in a chunk', 500, 200_000).default(MODEL_DEFAULTS.chunkTokens),
  tokenCap: tokens('The token cap', 1000, 100_000_000).default(MODEL_DEFAULTS.tokenCap),
})
export type ModelInput = z.infer<typeof modelSchema>
