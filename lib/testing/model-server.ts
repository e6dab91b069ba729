import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { tokensIn } from '@/lib/core/count-tokens'
import type { Provider } from '@/lib/language-model/providers'

export const MODEL_KEY = 'test-model-key'
export const USAGE = { input: 700, output: 50 }

/** An answer's JSON or raw text, a refusal with its status, or no reply at all. */
export type Scripted =
  | { answer: object | string; thinkingTokens?: number }
  | { status: number; location?: string; message?: string }
  | 'silence'

interface Request {
  max_tokens?: number
  max_completion_tokens?: number
  temperature?: number
  messages: { role: string; content: string | { text: string }[] }[]
  tools?: { name: string }[]
}

/**
 * A stand-in for Anthropic's POST /v1/messages and OpenAI's POST /v1/chat/completions. It replies
 * from `script`, and then by `otherwise`, which is given the prompt.
 */
export async function startModelServer(provider: Provider) {
  const state = {
    script: [] as Scripted[],
    otherwise: ((): Scripted => ({ answer: { findings: [] } })) as (prompt: string) => Scripted,
    prompts: [] as string[],
    /** Takes requests as OpenAI's reasoning models do. */
    isReasoning: false,
    longestAnswer: Infinity,
    /** Ollama's, with what each version does to a prompt that is longer. */
    context: null as { tokens: number; overflow: 'halve' | 'fill' | 'refuse' } | null,
    /** The prompts that were read whole, with the tokens of their requests. */
    read: [] as { prompt: string; tokens: number }[],
  }
  const isAnthropic = provider === 'anthropic'

  function complaintAbout(body: Request, tokens: number) {
    if (state.isReasoning && body.max_tokens)
      return "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    if (state.isReasoning && body.temperature === 0)
      return "Unsupported value: 'temperature' does not support 0 with this model."
    if ((body.max_tokens ?? 0) > state.longestAnswer)
      return `max_tokens is too large: ${body.max_tokens}.`
    if (state.context?.overflow === 'refuse' && tokens >= state.context.tokens)
      return 'the prompt is longer than the context length currently available to the model'
  }

  const server = http.createServer(async (request, response) => {
    const body = (await json(request)) as Request
    const { content } = body.messages.at(-1)!
    const prompt = typeof content === 'string' ? content : content[0]!.text
    state.prompts.push(prompt)

    const { url, headers } = request
    const key = isAnthropic ? headers['x-api-key'] : headers.authorization?.replace('Bearer ', '')
    const isKnown = url === (isAnthropic ? '/v1/messages' : '/v1/chat/completions')
    const isValid = !isAnthropic || (headers['anthropic-version'] && body.max_tokens)
    const refusal = !isKnown ? 404 : key !== MODEL_KEY ? 401 : !isValid ? 400 : null
    const tokens = state.context ? tokensIn(body.messages.map(({ content }) => content).join()) : 0
    const complaint = complaintAbout(body, tokens)
    const reply: Scripted = refusal
      ? { status: refusal }
      : complaint
        ? { status: 400, message: complaint }
        : (state.script.shift() ?? state.otherwise(prompt))
    if (reply === 'silence') return

    if ('status' in reply) {
      const { status, location } = reply
      response.writeHead(status, {
        'Content-Type': 'application/json',
        'Retry-After': '0',
        ...(location && { location }),
      })
      const error = {
        type: status === 429 ? 'rate_limit_error' : 'api_error',
        message: reply.message ?? `Refused ${key}`,
      }
      return void response.end(JSON.stringify({ type: 'error', error }))
    }
    response.writeHead(200, { 'Content-Type': 'application/json' })
    const wanted = USAGE.output + (reply.thinkingTokens ?? 0)
    const output = Math.min(wanted, body.max_tokens ?? body.max_completion_tokens ?? Infinity)
    const written = {
      answer: output < wanted ? null : reply.answer,
      usage: { input: state.context ? tokensRead(tokens, state.context) : USAGE.input, output },
    }
    if (written.usage.input >= tokens) state.read.push({ prompt, tokens })
    response.end(JSON.stringify(isAnthropic ? message(written, body) : completion(written)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
  const settings = {
    provider,
    url,
    name: 'stand-in',
    key: MODEL_KEY,
    tokenCap: 200_000,
  }
  const stop = () => {
    server.closeAllConnections()
    server.close()
  }
  return Object.assign(state, { settings, stop })
}

export function modelFinding(quote: string, fields: object = {}) {
  return {
    evidence: [{ turn: 1, quote }],
    ...{
      kind: 'error',
      title: 'Repricing deadlocks',
      summary: 'Workers lock products in different orders.',
    },
    ...{ guidance: 'Sort the product ids first.', support: 'confirmed', scope: 'project' },
    ...{ entries: [], outdated: false, artifacts: [] },
    ...fields,
  }
}

function tokensRead(tokens: number, context: { tokens: number; overflow: string }) {
  if (tokens < context.tokens) return tokens
  return context.overflow === 'halve' ? context.tokens / 2 + 2 : context.tokens
}

/** The answer is null if thinking left no room for it. */
type Written = { answer: object | string | null; usage: typeof USAGE }

const asText = (answer: Written['answer']) =>
  answer && typeof answer === 'object' ? JSON.stringify(answer) : (answer ?? '')

/** A forced tool is answered with a call to it, and anything else with text. */
function message({ answer, usage }: Written, { tools }: Request) {
  const isCall = tools && typeof answer !== 'string'
  const block = isCall
    ? { type: 'tool_use', id: 'toolu_1', name: tools[0]!.name, input: answer }
    : { type: 'text', text: asText(answer) }
  return {
    ...{ id: 'msg_1', type: 'message', role: 'assistant', model: 'stand-in', stop_sequence: null },
    content: [answer === null ? { type: 'thinking', thinking: 'Hmm.', signature: 's' } : block],
    stop_reason: answer === null ? 'max_tokens' : isCall ? 'tool_use' : 'end_turn',
    usage: { input_tokens: usage.input, output_tokens: usage.output },
  }
}

function completion({ answer, usage }: Written) {
  const message = { role: 'assistant', content: asText(answer) }
  return {
    ...{ id: 'chatcmpl-1', object: 'chat.completion', created: 1, model: 'stand-in' },
    choices: [{ index: 0, message, finish_reason: answer === null ? 'length' : 'stop' }],
    usage: { prompt_tokens: usage.input, completion_tokens: usage.output },
  }
}
