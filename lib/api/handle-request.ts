import { doOnce } from '@/lib/access/do-once'
import { AppError } from '@/lib/core/app-error'
import { hashOf } from '@/lib/core/hash'
import { attachment } from '@/lib/web/attachment'
import { errorResponse, NO_STORE } from '@/lib/web/error-response'
import { readBytes, readJson } from '@/lib/web/read-body'
import { requireAgent } from './bearer'
import { BYTES, type Endpoint } from './endpoint'
import { ENDPOINTS } from './endpoints'
import { IDEMPOTENCY_KEY, openApiDocument } from './openapi'

const BASE = '/api/v1'

export async function handleApiRequest(request: Request): Promise<Response> {
  try {
    const url = new URL(request.url)
    const path = url.pathname.slice(BASE.length).replace(/\/$/, '')
    if (path === '/openapi.json' && request.method === 'GET')
      return Response.json(openApiDocument(BASE))

    const agent = await requireAgent(request)
    const { endpoint, params } = route(request.method, path)
    const query = Object.fromEntries(url.searchParams)
    const body = endpoint.body && (await (endpoint.body === BYTES ? readBytes : readJson)(request))
    const run = (): Promise<unknown> => endpoint.run(agent, { params, query, body })
    const requestId = endpoint.method !== 'GET' && request.headers.get(IDEMPOTENCY_KEY)
    const sent = { senderId: agent.id, requestId, replySchema: endpoint.reply }
    const reply = requestId
      ? await doOnce({ ...sent, input: [path, query, hashOf(body)] }, run)
      : await run()
    if (endpoint.reply === BYTES)
      return attachment(query.path?.split('/').at(-1) ?? 'file', reply as Uint8Array<ArrayBuffer>)
    // Parsing leaves out whatever the document does not promise.
    return Response.json(endpoint.reply.parse(reply), { headers: NO_STORE })
  } catch (error) {
    return errorResponse(error)
  }
}

function route(
  method: string,
  path: string,
): { endpoint: Endpoint; params: Record<string, string> } {
  const matches = ENDPOINTS.flatMap((endpoint) => {
    const found = new RegExp(`^${endpoint.path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`).exec(path)
    return found ? { endpoint, encoded: found.groups ?? {} } : []
  })
  const match = matches.find(({ endpoint }) => endpoint.method === method)
  if (!match) {
    const methods = matches.map(({ endpoint }) => endpoint.method).join(' and ')
    throw methods
      ? new AppError('wrong-method', `This path takes ${methods}.`)
      : new AppError('not-found', `There is no such path. ${BASE}/openapi.json lists them.`)
  }
  const params = Object.entries(match.encoded).map(([name, value]) => [name, decoded(value)])
  return { endpoint: match.endpoint, params: Object.fromEntries(params) }
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment)
  } catch {
    throw new AppError('invalid', 'The path has a % that starts no character.')
  }
}
