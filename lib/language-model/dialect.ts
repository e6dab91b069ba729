// OpenAI-compatible servers disagree about a request's form and limits, and none can be asked
// beforehand. But a refusal costs nothing, and names what to change.

export interface Dialect {
  /** OpenAI's reasoning models take only the second name, and Ollama only the first. */
  limitName: 'max_tokens' | 'max_completion_tokens'
  /** The most that an answer may take, with the thinking that comes before it. */
  answerTokens: number
  temperature: 0 | undefined
}

export const USUAL_DIALECT: Dialect = {
  limitName: 'max_tokens',
  answerTokens: 32_000,
  temperature: 0,
}

const LEAST_ANSWER_TOKENS = 1000
const OVER_CONTEXT = /context (?:length|size|window)|prompt is too long/i
const OVER_LIMIT = /max_(?:completion_)?tokens|request too large/i

/** What to try after a server has refused a request in these words. Null if nothing would help. */
export function adapt(dialect: Dialect, refusal: string): Dialect | null {
  const { limitName, answerTokens, temperature } = dialect
  if (limitName === 'max_tokens' && /use 'max_completion_tokens'/i.test(refusal))
    return { ...dialect, limitName: 'max_completion_tokens' }
  if (temperature !== undefined && /temperature/i.test(refusal))
    return { ...dialect, temperature: undefined }
  if (answerTokens > LEAST_ANSWER_TOKENS && (OVER_LIMIT.test(refusal) || isOverContext(refusal)))
    return { ...dialect, answerTokens: answerTokens / 2 }
  return null
}

export function isOverContext(refusal: string): boolean {
  return OVER_CONTEXT.test(refusal)
}

/**
 * Ollama cuts a prompt that is longer than its context, and says so only by the count that it
 * reports: half of the context, or in older versions all of it. No context is under 2,048.
 */
export function wasPromptCut(estimated: number, reported: number): boolean {
  const fillsContext = reported > 2000 && (reported + 1) % 2048 <= 1
  return reported >= 1024 && reported < estimated * (fillsContext ? 1.1 : 0.6)
}
