import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { prepareQuery } from './linear-graphql'
import { linearError, linearWorkspace } from './linear-workspace'

export const LINEAR_KEY = 'stand-in-api-key-0123456789'
const MAX_POINTS = 10_000

export interface Answer {
  status: number
  body?: unknown
  headers?: Record<string, string | number>
}

/** Befalls the next request that it accepts. A "lost answer" is carried out, and then not answered. */
interface Fault {
  when(request: { isWrite: boolean }): boolean
  answer: Answer | 'lost answer' | 'lost request'
}

const refusal = (status: number, type: string, code: string, message: string): Answer => ({
  status,
  body: { errors: [{ message, extensions: { type, code } }] },
})

export const limitUntil = (reset: number, allowance = 'requests'): Answer => ({
  ...refusal(400, 'ratelimited', 'RATELIMITED', 'Rate limit exceeded'),
  headers: { [`x-ratelimit-${allowance}-remaining`]: 0, [`x-ratelimit-${allowance}-reset`]: reset },
})

/** A stand-in for Linear's GraphQL API. With CAIRN_SHARED, it runs each query against Linear's schema. */
export async function startLinear() {
  const state = Object.assign(linearWorkspace(), {
    isDown: false,
    remaining: { requests: 2500, complexity: 3_000_000 },
    resetAt: Date.now() + 3_600_000,
    faults: [] as Fault[],
    log: [] as { isWrite: boolean; points: number }[],
  })

  const server = http.createServer(async (request, response) => {
    const sent = (await json(request)) as { query: string; variables: Record<string, unknown> }
    const { points, run } = prepareQuery(sent.query, sent.variables)
    const isWrite = sent.query.startsWith('mutation')
    const at = state.faults.findIndex(({ when }) => when({ isWrite }))
    const fault = at < 0 ? undefined : state.faults.splice(at, 1)[0]!.answer

    function carryOut(): Answer {
      if (state.isDown) return { status: 503 }
      if (request.url !== '/graphql') return { status: 404 }
      if (request.headers.authorization !== LINEAR_KEY)
        return refusal(
          401,
          'authentication error',
          'AUTHENTICATION_ERROR',
          'Authentication required',
        )
      if (points > MAX_POINTS)
        return { status: 400, body: { errors: [linearError('Query too complex')] } }
      state.remaining.requests -= 1
      state.remaining.complexity -= points
      const body = run(state.root)
      return { status: 'data' in body ? 200 : 400, body }
    }

    if (fault === 'lost request') return void request.socket.destroy()
    const answer = typeof fault === 'object' ? fault : carryOut()
    if (fault === 'lost answer') return void request.socket.destroy()
    state.log.push({ isWrite, points })
    response.writeHead(answer.status, {
      'content-type': 'application/json',
      date: new Date(state.clock).toUTCString(),
      'x-ratelimit-requests-remaining': state.remaining.requests,
      'x-ratelimit-requests-reset': state.resetAt,
      'x-ratelimit-complexity-remaining': state.remaining.complexity,
      'x-ratelimit-complexity-reset': state.resetAt,
      ...answer.headers,
    })
    response.end(JSON.stringify(answer.body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return Object.assign(state, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop() {
      server.closeAllConnections()
      server.close()
    },
  })
}
