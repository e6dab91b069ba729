// Anyone can post to a server action, so each is made here, where it is authenticated, authorised
// and validated, and where a repeat is recognised. ESLint checks that action files export nothing else.
import 'server-only'
import { refresh } from 'next/cache'
import { z } from 'zod'
import { requireAdmin, type Admin } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import { doOnce } from '@/lib/access/do-once'
import type { Permission } from '@/lib/access/permissions'
import { describeRedactions } from '@/lib/core/secrets/redact'
import { toFailure } from '@/lib/core/to-failure'
import { validate } from '@/lib/core/validation'
import type { Action, ActionResult, ProjectAction, Success } from './action-result'
import { requireUser, type SignedInUser } from './session'

/** An action that makes something replies with its id, or with a target that has one. */
const madeSchema = z.string().or(z.object({ key: z.string() }).transform(({ key }) => key))

/** What an action may reply with: JSON, dates and nothing at all. */
const plainSchema: z.ZodType = z.lazy(() =>
  z.union([
    z.union([z.string(), z.number(), z.boolean(), z.date()]).nullish(),
    z.array(plainSchema),
    z.record(z.string(), plainSchema),
  ]),
)

const inProject = z.object({ project: z.string().max(100) })

export function projectAction<Needed extends Permission, Schema extends z.ZodType, Data>(
  permission: Needed,
  schema: Schema,
  run: (access: Access<Needed>, input: z.output<Schema>) => Promise<Data>,
): ProjectAction<z.input<Schema>, Data> {
  const replySchema = z.object({ data: dataSchema<Data>(), notice: z.string().nullable() })
  return async (input, requestId) =>
    settle(async () => {
      const user = await requireUser()
      const access = await authorize(user, validate(inProject, input).project, permission)
      const valid = validate(schema, input)
      const reply = await doOnce(
        { senderId: user.id, requestId, input: [access.project.id, valid], replySchema, keyOf },
        async () => ({
          data: await run(access, valid),
          notice: describeRedactions(access.redacted),
        }),
      )
      refresh()
      return reply
    })
}

export function adminAction<Schema extends z.ZodType, Data>(
  schema: Schema,
  run: (admin: Admin, input: z.output<Schema>) => Promise<Data>,
): Action<z.input<Schema>, Data> {
  return async (input, requestId) =>
    settle(async () => {
      const admin = requireAdmin(await requireUser())
      const valid = validate(schema, input)
      const request = {
        senderId: admin.id,
        requestId,
        input: valid,
        replySchema: dataSchema<Data>(),
      }
      return { data: await doOnce(request, () => run(admin, valid)) }
    })
}

/** For what concerns a person's own account. */
export function userAction<Schema extends z.ZodType, Data>(
  schema: Schema,
  run: (user: SignedInUser, input: z.output<Schema>) => Promise<Data>,
): Action<z.input<Schema>, Data> {
  return async (input) =>
    settle(async () => ({ data: await run(await requireUser(), validate(schema, input)) }))
}

/** For the few actions that make sense when signed out. */
export function publicAction<Schema extends z.ZodType, Data>(
  schema: Schema,
  run: (input: z.output<Schema>) => Promise<Data>,
): Action<z.input<Schema>, Data> {
  return async (input) => settle(async () => ({ data: await run(validate(schema, input)) }))
}

function dataSchema<Data>(): z.ZodType<Data> {
  return z.custom<Data>((data) => plainSchema.safeParse(data).success)
}

function keyOf({ data }: { data: unknown }): string | undefined {
  return madeSchema.safeParse(data).data
}

async function settle<Data>(work: () => Promise<Success<Data>>): Promise<ActionResult<Data>> {
  try {
    return { ok: true, ...(await work()) }
  } catch (error) {
    return { ok: false, failure: toFailure(error) }
  }
}
