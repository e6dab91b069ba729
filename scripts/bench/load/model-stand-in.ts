import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { madeUpVector } from '../made-up-text'
import { seeded } from '../random'

/** About the pace of the default model on one core. */
const MS_PER_TEXT = 20

/** Answers `POST /embeddings` with random vectors, for as long as this process lives. */
export async function startModelStandIn(): Promise<string> {
  const random = seeded(7)
  async function answer(request: http.IncomingMessage): Promise<string> {
    const { input } = (await json(request)) as { input: string[] }
    await sleep(MS_PER_TEXT * input.length)
    const data = input.map((_text, index) => ({ index, embedding: madeUpVector(random) }))
    return JSON.stringify({ data })
  }
  const server = http.createServer((request, response) => {
    answer(request).then(
      (reply) => response.end(reply),
      () => response.destroy(),
    )
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}
