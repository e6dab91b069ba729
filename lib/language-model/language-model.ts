import { createAnthropic } from '@ai-sdk/anthropic'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import type { LanguageModel } from 'ai'
import type { Dialect } from './dialect'
import type { ModelConnection } from './model-settings'

export function languageModelOf(
  { provider, url: baseURL, name, key }: ModelConnection,
  { limitName }: Dialect,
): LanguageModel {
  // The SDK would otherwise print its remarks on a model's settings to standard output.
  globalThis.AI_SDK_LOG_WARNINGS = false
  // The text may go to the server that the admin named, and to no other.
  const fetchDirectly: typeof fetch = (input, init) => fetch(input, { ...init, redirect: 'manual' })
  const settings = { baseURL, apiKey: key ?? '', fetch: fetchDirectly }
  if (provider === 'anthropic') return createAnthropic(settings)(name)
  return createOpenAICompatible({
    ...settings,
    name: provider,
    supportsStructuredOutputs: true,
    transformRequestBody: ({ max_tokens: limit, ...body }) => ({ ...body, [limitName]: limit }),
  })(name)
}
