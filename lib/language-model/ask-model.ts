import {
  APICallError,
  generateText,
  NoObjectGeneratedError,
  Output,
  RetryError,
  type FinishReason,
  type LanguageModelUsage,
} from 'ai'
import type { z } from 'zod'
import { AppError, messageOf } from '@/lib/core/app-error'
import { tokensInLongText } from '@/lib/core/count-tokens'
import { readEnv } from '@/lib/core/env'
import { redact } from '@/lib/core/secrets/redact'
import { counted, oneLine, shorten } from '@/lib/core/wording'
import { adapt, isOverContext, USUAL_DIALECT, wasPromptCut, type Dialect } from './dialect'
import { languageModelOf } from './language-model'
import type { ModelConnection } from './model-settings'

/** For 429, 5xx and a lost connection. The SDK waits as long as the server asks. */
const TRANSPORT_RETRIES = 2
/** For an answer that is malformed, or that does not come. */
const ATTEMPTS = 2
const MIN_OUTPUT_TOKENS = 300

/** Some services set the whole answer aside from a credit or a rate limit, and refuse with 402 or 429. */
const ADAPTABLE = [400, 402, 413, 422, 429]

const HINTS: Record<number, string> = {
  401: 'Check the key in Settings.',
  403: 'Check the key in Settings.',
  404: 'Check the address and the model’s name in Settings.',
  429: 'It is limiting requests; retry later.',
}
const TOO_LONG =
  'has too small a context for this text. Give it more: in Ollama, by OLLAMA_CONTEXT_LENGTH.'

/** What each connection's server last took, so that a run is refused only at its start. */
const dialects = new WeakMap<ModelConnection, Dialect>()

export interface Usage {
  inputTokens: number
  outputTokens: number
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
export type Reply<Answer> = { usage: Usage } & (
  { answer: Answer } | { failure: AppError; isTooLong?: boolean }
)

/** What a model wrote. It has no answer if that is unfinished or malformed. */
interface Completion<Answer> {
  answer?: Answer
  text?: string
  usage?: LanguageModelUsage
  finishReason?: FinishReason
}

type Outcome<Answer> = Completion<Answer> | { status?: number; refusal: string } | 'timed-out'

export async function askModel<Answer>(
  model: ModelConnection,
  question: Question<Answer>,
): Promise<Reply<Answer>> {
  const usage = { inputTokens: 0, outputTokens: 0 }
  const failed = (cause: string, isTooLong = false): Reply<Answer> => ({
    usage,
    failure: new AppError('unavailable', `${model.name} at ${model.host} ${cause}`),
    isTooLong,
  })
  const promptTokens = await tokensInLongText(question.system + question.prompt)
  let dialect = dialects.get(model) ?? USUAL_DIALECT
  let tries = 0

  for (;;) {
    const room = question.budget - usage.inputTokens - usage.outputTokens - promptTokens
    if (room < MIN_OUTPUT_TOKENS) return { usage, failure: capReached(model) }
    const answerTokens = Math.min(room, dialect.answerTokens)
    const outcome = await askOnce(model, question, { ...dialect, answerTokens })

    if (outcome === 'timed-out') {
      if ((tries += 1) === ATTEMPTS) return failed(timedOut())
    } else if ('refusal' in outcome) {
      const { status, refusal } = outcome
      const adapted = ADAPTABLE.includes(status ?? 0) && adapt(dialect, refusal)
      if (!adapted)
        return isOverContext(refusal) ? failed(TOO_LONG, true) : failed(refused(outcome, model))
      dialect = adapted
    } else {
      dialects.set(model, dialect)
      // A server that reports no usage must not escape the cap.
      const read = outcome.usage?.inputTokens || promptTokens
      const written = outcome.usage?.outputTokens || (await tokensInLongText(outcome.text ?? ''))
      usage.inputTokens += read
      usage.outputTokens += written
      if (outcome.usage?.inputTokens && wasPromptCut(promptTokens, read))
        return failed(TOO_LONG, true)
      if (outcome.answer) return { usage, answer: outcome.answer }
      // Asking again would cost as much, and end the same way.
      if (outcome.finishReason === 'length')
        return written >= room ? { usage, failure: capReached(model) } : failed(unfinished(written))
      if ((tries += 1) === ATTEMPTS)
        return failed(`gave an answer that is not in the form asked for, in ${ATTEMPTS} tries.`)
    }
  }
}

async function askOnce<Answer>(
  model: ModelConnection,
  { system, prompt, schema, signal }: Question<Answer>,
  dialect: Dialect,
): Promise<Outcome<Answer>> {
  const timeout = AbortSignal.timeout(readEnv().modelTimeoutMs)
  try {
    const result = await generateText({
      model: languageModelOf(model, dialect),
      system,
      prompt,
      output: Output.object({ schema }),
      maxOutputTokens: dialect.answerTokens,
      temperature: dialect.temperature,
      maxRetries: TRANSPORT_RETRIES,
      abortSignal: AbortSignal.any(signal ? [signal, timeout] : [timeout]),
    })
    const { text, usage, finishReason } = result
    return {
      text,
      usage,
      finishReason,
      answer: finishReason === 'stop' ? result.output : undefined,
    }
  } catch (error) {
    signal?.throwIfAborted()
    if (timeout.aborted) return 'timed-out'
    if (NoObjectGeneratedError.isInstance(error)) return error
    const last = RetryError.isInstance(error) ? error.lastError : error
    const status = APICallError.isInstance(last) ? last.statusCode : undefined
    return { status, refusal: messageOf(last) }
  }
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

function unfinished(written: number): string {
  return `ran out of room after ${counted(written, 'token')} of thinking and answering. Smaller chunks, a larger context or a model that thinks less may help.`
}

function refused(
  { status, refusal }: { status?: number; refusal: string },
  { key }: ModelConnection,
): string {
  if (status === undefined) return 'could not be reached.'
  if (status < 300)
    return 'gave a reply that Cairn cannot read. Check the provider and the address.'
  // A server's own words may repeat the key.
  const said = redact(key ? refusal.replaceAll(key, '[REDACTED]') : refusal)
  return `answered ${status}. ${HINTS[status] ?? shorten(oneLine(said), 300)}`.trim()
}
