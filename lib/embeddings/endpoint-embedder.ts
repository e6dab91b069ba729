import { z } from 'zod'
import { quantise } from '@/lib/ranking/vectors'
import type { Embedder } from './embedder'

const TIMEOUT_MS = 60_000
const HINTS: Record<number, string> = {
  401: ' Check CAIRN_EMBEDDINGS_KEY.',
  403: ' Check CAIRN_EMBEDDINGS_KEY.',
  404: ' Check CAIRN_EMBEDDINGS_URL, and the model’s name.',
  429: ' It is limiting requests.',
}

const replySchema = z.object({
  data: z.array(z.object({ index: z.int().default(0), embedding: z.array(z.number()).min(1) })),
})

/** Any server with OpenAI's `POST /embeddings`, such as Ollama or llama.cpp. */
export function endpointEmbedder(model: string, baseUrl: string, key?: string): Embedder {
  const url = new URL(baseUrl)
  url.pathname = url.pathname.replace(/(?:\/embeddings)?\/*$/, '/embeddings')
  const requests = new Set<AbortController>()

  async function post(input: string[], signal: AbortSignal): Promise<unknown> {
    const response = await fetch(url, {
      method: 'POST',
      headers: {
        'Content-Type': 'application/json',
        ...(key && { Authorization: `Bearer ${key}` }),
      },
      body: JSON.stringify({ model, input, encoding_format: 'float' }),
      // The texts may go to the host that the operator named, and to no other.
      redirect: 'manual',
      signal,
    }).catch(() => {
      throw new Error(`${url.host} did not answer.`)
    })
    // The reply's own words are left out, since they may repeat the key.
    if (!response.ok)
      throw new Error(`${url.host} answered ${response.status}.${HINTS[response.status] ?? ''}`)
    return response.json().catch(() => null)
  }

  return {
    model: `${model} at ${url.host}`,
    host: url.host,
    async embed(texts) {
      const request = new AbortController()
      const timer = setTimeout(() => request.abort(), TIMEOUT_MS)
      requests.add(request)
      const reply = await post(texts, request.signal).finally(() => {
        clearTimeout(timer)
        requests.delete(request)
      })
      const data = replySchema.safeParse(reply).data?.data
      if (data?.length !== texts.length)
        throw new Error(`${url.host} did not answer with a vector for each text.`)
      return data.sort((a, b) => a.index - b.index).map(({ embedding }) => quantise(embedding))
    },
    stop() {
      for (const request of requests) request.abort()
    },
  }
}
