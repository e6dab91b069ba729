export const PROVIDERS = {
  anthropic: { label: 'Anthropic', url: 'https://api.anthropic.com/v1', chunkTokens: 4000 },
  'openai-compatible': {
    label: 'OpenAI-compatible',
    url: 'http://localhost:11434/v1',
    // With all that goes round it, and an answer, this fits Ollama's default context of 4,096.
    chunkTokens: 1200,
  },
} as const
export type Provider = keyof typeof PROVIDERS

export const DEFAULT_TOKEN_CAP = 200_000
export const DEFAULT_HITS_PER_DAY = 500
