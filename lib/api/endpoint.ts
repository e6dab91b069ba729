import { z } from 'zod'
import type { Agent } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import type { Permission } from '@/lib/access/permissions'
import type { CursorPage } from '@/lib/core/cursor'
import { validate } from '@/lib/core/validation'

/** A body or a reply that is a file's bytes, and not JSON. */
export const BYTES = z.instanceof(Uint8Array)

interface Description<Params, Query, Body, Reply> {
  /** Unique, for generated clients. */
  name: string
  method: 'GET' | 'POST' | 'PATCH'
  /** With its parameters in braces. */
  path: string
  summary: string
  params?: Params
  query?: Query
  body?: Body
  reply: Reply
}

export interface Call {
  params: Record<string, string>
  query: Record<string, string>
  body: unknown
}

/** Both the handler and the OpenAPI document are made from this, so they cannot drift apart. */
export interface Endpoint extends Description<z.ZodObject, z.ZodObject, z.ZodType, z.ZodType> {
  permission: Permission
  run(agent: Agent, call: Call): Promise<unknown>
}

const NOTHING = z.object({})
type Nothing = typeof NOTHING

/** An endpoint under /projects/{project}. It authorises and validates before `run`. */
export function projectEndpoint<
  Needed extends Permission,
  Reply extends z.ZodType,
  Params extends z.ZodObject = Nothing,
  Query extends z.ZodObject = Nothing,
  Body extends z.ZodType = z.ZodUnknown,
>(
  permission: Needed,
  description: Description<Params, Query, Body, Reply>,
  run: (
    access: Access<Needed>,
    input: { params: z.output<Params>; query: z.output<Query>; body: z.output<Body> },
  ) => Promise<z.output<Reply>>,
): Endpoint {
  const { params = NOTHING, query = NOTHING, body = z.unknown() } = description
  return {
    ...description,
    permission,
    path: `/projects/{project}${description.path}`,
    params: z.object({ project: z.string().describe("The project's key."), ...params.shape }),
    async run(agent, call) {
      const access = await authorize(agent, call.params.project!, permission)
      return run(access, {
        params: validate(params, call.params) as z.output<Params>,
        query: validate(query.strict(), call.query) as z.output<Query>,
        body: validate(body, call.body) as z.output<Body>,
      })
    },
  }
}

export function pageSchema<Item extends z.ZodType>(
  item: Item,
): z.ZodType<CursorPage<z.output<Item>>> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() }) as z.ZodType<
    CursorPage<z.output<Item>>
  >
}

export async function mapPage<Row, Item>(
  page: Promise<CursorPage<Row>>,
  toItem: (row: Row) => Item | Promise<Item>,
): Promise<CursorPage<Item>> {
  const { items, nextCursor } = await page
  return { items: await Promise.all(items.map((row) => toItem(row))), nextCursor }
}
