import { Ajv2020 } from 'ajv/dist/2020'
import addFormats from 'ajv-formats'
import { expect } from 'vitest'
import type { Role } from '@/lib/access/permissions'
import { handleApiRequest } from '@/lib/api/handle-request'
import { newToken, type FullAccess } from './projects'

const BASE = 'http://127.0.0.1/api/v1'

interface Operation {
  operationId: string
  parameters: { name: string }[]
  requestBody?: { content: Content }
  responses: Record<string, { content: Content }>
}
type Content = Record<string, { schema?: object }>

const document = (await (await handleApiRequest(new Request(`${BASE}/openapi.json`))).json()) as {
  paths: Record<string, Record<string, Operation>>
  components: object
}

export const OPERATIONS = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method })),
)

const ajv = addFormats(new Ajv2020({ keywords: ['components'], strictTypes: false }))

function expectToMatch(content: Content | undefined, value: unknown) {
  const schema = content?.['application/json']?.schema
  expect(schema).toBeDefined()
  const isValid = ajv.compile({ ...schema, components: document.components })
  expect(isValid(value), ajv.errorsText(isValid.errors)).toBe(true)
}

/** Works from the OpenAPI document alone, as a generated client would, and holds each reply to it. */
export function apiClient(token: string, project: string) {
  const succeeded = new Set<string>()

  async function call(name: string, parameters: Record<string, unknown> = {}, body?: unknown) {
    const { path, method, requestBody, responses } = OPERATIONS.find(
      ({ operationId }) => operationId === name,
    )!
    const values: Record<string, unknown> = { project, ...parameters }
    const url = new URL(
      BASE + path.replace(/\{(\w+)\}/g, (_all, key) => encodeURIComponent(String(values[key]))),
    )
    for (const [key, value] of Object.entries(parameters))
      if (!path.includes(`{${key}}`)) url.searchParams.set(key, String(value))

    const isFile = body instanceof Uint8Array
    const response = await handleApiRequest(
      new Request(url, {
        method: method.toUpperCase(),
        headers: { authorization: `Bearer ${token}` },
        body: isFile ? (body as BodyInit) : JSON.stringify(body),
      }),
    )
    const { content } = responses[response.status] ?? responses.default!
    if (response.ok) succeeded.add(name)
    if (response.ok && body && !isFile) expectToMatch(requestBody?.content, body)
    if (content['application/octet-stream']) return response.text()
    const reply = await response.json()
    expectToMatch(content, reply)
    return response.ok ? reply : { status: response.status, ...reply.error }
  }
  return Object.assign(call, { succeeded })
}

export async function apiAs(access: FullAccess, role: Role, changes = {}) {
  return apiClient((await newToken(access, role, changes)).token, access.project.key)
}
