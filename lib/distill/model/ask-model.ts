import { createAnthropic } from '@ai-sdk/anthropic'
import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import {
  APICallError,
  generateText,
  NoObjectGeneratedError,
  NoOutputGeneratedError,
  Output,
  RetryError,
  type LanguageModel,
  type LanguageModelUsage,
} from 'ai'
import type { z } from 'zod'
import { AppError, messageOf } from '@/lib/core/app-error'
import { tokensIn } from '@/lib/core/count-tokens'
import { readEnv } from '@/lib/core/env'
import { oneLine, shorten } from '@/lib/core/wording'
import { redact } from '@/lib/secrets/redact'
import type { Usage } from '../distiller'
import type { ModelConnection } from './model-settings'

/** For 429, 5xx and a lost connection. The SDK waits as long as the server asks. */
const TRANSPORT_RETRIES = 2
/** For an answer that is malformed, or that does not come. */
const ATTEMPTS = 2
const MAX_OUTPUT_TOKENS = 4000
const MIN_OUTPUT_TOKENS = 300

const HINTS: Record<number, string> = {
  401: 'Check the key in Settings.',
  403: 'Check the key in Settings.',
  404: 'Check the address and the model’s name in Settings.',
  429: 'It is limiting requests; retry later.',
}

export interface Question<Answer> {
  system: string
  prompt: string
  schema: z.ZodType<Answer>
  /** How many tokens all of its attempts may use. */
  budget: number
  signal?: AbortSignal
}

/** A failure is returned and not thrown, since it has used tokens too. */
export type Reply<Answer> = { usage: Usage } & ({ answer: Answer } | { failure: AppError })

export async function askModel<Answer>(
  model: ModelConnection,
  { system, prompt, schema, budget, signal }: Question<Answer>,
): Promise<Reply<Answer>> {
  const usage = { inputTokens: 0, outputTokens: 0 }
  const promptTokens = tokensIn(system + prompt)
  // A server that reports no usage must not escape the cap.
  const count = (reported: LanguageModelUsage | undefined, text = ''): void => {
    usage.inputTokens += reported?.inputTokens || promptTokens
    usage.outputTokens += reported?.outputTokens || tokensIn(text)
  }

  for (let attempt = 1; ; attempt += 1) {
    const room = budget - usage.inputTokens - usage.outputTokens - promptTokens
    if (room < MIN_OUTPUT_TOKENS) return { usage, failure: capReached(model) }
    const timeout = AbortSignal.timeout(readEnv().modelTimeoutMs)
    try {
      const result = await generateText({
        model: languageModelOf(model),
        system,
        prompt,
        output: Output.object({ schema }),
        maxOutputTokens: Math.min(room, MAX_OUTPUT_TOKENS),
        temperature: 0,
        maxRetries: TRANSPORT_RETRIES,
        abortSignal: AbortSignal.any(signal ? [signal, timeout] : [timeout]),
      })
      count(result.usage, result.text)
      return { usage, answer: result.output }
    } catch (error) {
      signal?.throwIfAborted()
      if (NoObjectGeneratedError.isInstance(error)) count(error.usage, error.text)
      const isMalformed =
        NoObjectGeneratedError.isInstance(error) || NoOutputGeneratedError.isInstance(error)
      if (attempt < ATTEMPTS && (isMalformed || timeout.aborted)) continue
      const cause = timeout.aborted
        ? timedOut()
        : isMalformed
          ? malformed(error)
          : refused(error, model)
      return {
        usage,
        failure: new AppError('unavailable', `${model.name} at ${model.host} ${cause}`),
      }
    }
  }
}

function languageModelOf({ provider, url: baseURL, name, key }: ModelConnection): LanguageModel {
  // The SDK would otherwise print its remarks on a model's settings to standard output.
  globalThis.AI_SDK_LOG_WARNINGS = false
  // The text may go to the server that the admin named, and to no other.
  const fetchDirectly: typeof fetch = (input, init) => fetch(input, { ...init, redirect: 'manual' })
  const settings = { baseURL, apiKey: key ?? '', fetch: fetchDirectly }
  if (provider === 'anthropic') return createAnthropic(settings)(name)
  return createOpenAICompatible({ ...settings, name: provider, supportsStructuredOutputs: true })(
    name,
  )
}

function capReached({ tokenCap }: ModelConnection): AppError {
  const cap = tokenCap.toLocaleString('en')
  return new AppError(
    'too-large',
    `It reached the cap of ${cap} tokens for one run. Retry to go on from there, or ask an admin to raise the cap.`,
  )
}

function timedOut(): string {
  return `did not answer within ${readEnv().modelTimeoutMs / 1000} seconds, in ${ATTEMPTS} tries.`
}

function malformed(error: unknown): string {
  const isCut = NoObjectGeneratedError.isInstance(error) && error.finishReason === 'length'
  return isCut
    ? 'ran out of room before it finished its answer. Smaller chunks may help.'
    : `gave an answer that is not in the form asked for, in ${ATTEMPTS} tries.`
}

function refused(error: unknown, { key }: ModelConnection): string {
  const last = RetryError.isInstance(error) ? error.lastError : error
  const status = APICallError.isInstance(last) ? last.statusCode : undefined
  if (status === undefined) return 'could not be reached.'
  if (status < 300)
    return 'gave a reply that Cairn cannot read. Check the provider and the address.'
  // A server's own words may repeat the key.
  const said = redact(key ? messageOf(last).replaceAll(key, '[REDACTED]') : messageOf(last))
  return `answered ${status}. ${HINTS[status] ?? shorten(oneLine(said), 300)}`.trim()
}
