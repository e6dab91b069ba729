import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import type { Provider } from '@/lib/distill/model/providers'

export const MODEL_KEY = 'test-model-key'
export const USAGE = { input: 700, output: 50 }

/** An answer's JSON or raw text, a refusal with its status, or no reply at all. */
export type Scripted =
  { answer: object | string } | { status: number; location?: string } | 'silence'

interface Request {
  max_tokens?: number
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
  }
  const isAnthropic = provider === 'anthropic'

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
    const reply = refusal ? { status: refusal } : (state.script.shift() ?? state.otherwise(prompt))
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
        message: `Refused ${key}`,
      }
      return void response.end(JSON.stringify({ type: 'error', error }))
    }
    response.writeHead(200, { 'Content-Type': 'application/json' })
    response.end(
      JSON.stringify(isAnthropic ? message(reply.answer, body) : completion(reply.answer)),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
  const settings = {
    provider,
    url,
    name: 'stand-in',
    key: MODEL_KEY,
    chunkTokens: 4000,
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

const asText = (answer: object | string) =>
  typeof answer === 'string' ? answer : JSON.stringify(answer)

/** A forced tool is answered with a call to it, and anything else with text. */
function message(answer: object | string, { tools }: Request) {
  const isCall = tools && typeof answer !== 'string'
  return {
    ...{ id: 'msg_1', type: 'message', role: 'assistant', model: 'stand-in', stop_sequence: null },
    content: [
      isCall
        ? { type: 'tool_use', id: 'toolu_1', name: tools[0]!.name, input: answer }
        : { type: 'text', text: asText(answer) },
    ],
    stop_reason: isCall ? 'tool_use' : 'end_turn',
    usage: { input_tokens: USAGE.input, output_tokens: USAGE.output },
  }
}

function completion(answer: object | string) {
  return {
    ...{ id: 'chatcmpl-1', object: 'chat.completion', created: 1, model: 'stand-in' },
    choices: [
      { index: 0, message: { role: 'assistant', content: asText(answer) }, finish_reason: 'stop' },
    ],
    usage: { prompt_tokens: USAGE.input, completion_tokens: USAGE.output },
  }
}
