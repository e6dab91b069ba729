export const PROVIDERS = {
  anthropic: { label: 'Anthropic', url: 'https://api.anthropic.com/v1' },
  'openai-compatible': { label: 'OpenAI-compatible', url: 'http://localhost:11434/v1' },
} as const
export type Provider = keyof typeof PROVIDERS

export const MODEL_DEFAULTS = { chunkTokens: 4000, tokenCap: 200_000 }
