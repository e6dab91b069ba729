// Linear's SDK asks for every field of a record, which uses up the hour's points many times faster,
// and it hides the headers that say how many are left. So Cairn sends queries of its own.
import { z } from 'zod'
import { AppError, messageOf, rateLimited } from '@/lib/core/app-error'
import { oneLine, shorten } from '@/lib/core/wording'

const TIMEOUT_MS = 20_000
/** What syncing leaves for publishing, of each hourly allowance. */
const RESERVES = { requests: 40, complexity: 30_000 }

const errorSchema = z.object({
  message: z.string().default(''),
  extensions: z
    .object({ code: z.string(), type: z.string(), userPresentableMessage: z.string().nullable() })
    .partial()
    .optional(),
})
const envelopeSchema = z.object({
  data: z.unknown().optional(),
  errors: z.array(errorSchema).default([]),
})

export interface Reply<Data> {
  data: Data
  /** By Linear's clock. */
  sentAt: Date
  /** Set when little is left of an allowance. */
  restUntil?: Date
}

export type Send = <Schema extends z.ZodType>(
  query: string,
  variables: object,
  schema: Schema,
) => Promise<Reply<z.output<Schema>>>

export function linearRequests(apiUrl: string, token: string): Send {
  const { host } = new URL(apiUrl)
  const authorization = token.startsWith('lin_oauth_') ? `Bearer ${token}` : token
  const hideToken = (text: string): string => text.replaceAll(token, '[REDACTED]')
  const noAnswer = (error: unknown): never => {
    const cause = shorten(hideToken(messageOf(error)), 80)
    throw new AppError('unavailable', `${host} did not answer (${cause}).`)
  }

  return async (query, variables, schema) => {
    const response = await fetch(apiUrl, {
      method: 'POST',
      headers: { authorization, 'content-type': 'application/json', 'user-agent': 'cairn' },
      body: JSON.stringify({ query, variables }),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(noAnswer)
    const envelope = envelopeSchema.safeParse(await response.json().catch(() => null)).data
    // A part of the data may come with an error, and what it lacks would pass for deleted.
    const [error] = envelope?.errors ?? []
    if (error || !response.ok) throw refusal(response, error, host, hideToken)

    const parsed = schema.safeParse(envelope?.data)
    if (!parsed.success)
      throw new AppError(
        'unavailable',
        'The reply was cut short, or is not from Linear’s API. Check the address.',
      )
    const sentAt = new Date(Date.parse(response.headers.get('date') ?? '') || Date.now())
    return { data: parsed.data, sentAt, restUntil: resetOfLow(response.headers) }
  }
}

/** When the allowances that are nearly used up will be full again. */
function resetOfLow(headers: Headers): Date | undefined {
  const resets = Object.entries(RESERVES).flatMap(([allowance, reserve]) => {
    const read = (name: string): number =>
      Number(headers.get(`x-ratelimit-${allowance}-${name}`) ?? NaN)
    return read('remaining') < reserve && read('reset') > 0 ? read('reset') : []
  })
  return resets.length > 0 ? new Date(Math.max(...resets)) : undefined
}

/** An error's kind is in its body: most come with the status 200 or 400. */
function refusal(
  { status, headers }: Response,
  error: z.output<typeof errorSchema> | undefined,
  host: string,
  hideToken: (text: string) => string,
): AppError {
  const { message = '', extensions: { code, type, userPresentableMessage } = {} } = error ?? {}
  const said = shorten(oneLine(hideToken(userPresentableMessage ?? message)), 300).replace(
    /\.$/,
    '',
  )

  if (code === 'RATELIMITED' || type === 'ratelimited' || status === 429) {
    const wait = Number(headers.get('retry-after') ?? NaN)
    const retryAt = wait >= 0 ? new Date(Date.now() + wait * 1000) : resetOfLow(headers)
    return rateLimited(`${host} is limiting requests.`, retryAt)
  }
  if (status >= 300 && status < 400)
    return new AppError(
      'invalid',
      `${host} pointed to another address, which is not sent the API key. Check the address.`,
    )
  if (type === 'authentication error' || status === 401)
    return new AppError(
      'tracker-refused',
      `${host} does not accept the API key. It may be mistyped or revoked; an admin can enter another in Settings.`,
    )
  if (type === 'forbidden' || status === 403)
    return new AppError(
      'tracker-refused',
      `${host} refused${said && `: “${said}”`}. The API key needs to read and write in this team.`,
    )
  if (/^entity not found/i.test(message))
    return new AppError(
      'not-found',
      `${host} has no such team, issue or comment, or Cairn’s API key cannot see it.`,
    )
  if (/^conflict on insert/i.test(message))
    return new AppError('conflict', `${host} says: “${said}”.`)

  const isOurMistake = error ? /input|graphql|user error/.test(type ?? '') : status < 500
  return new AppError(
    isOurMistake ? 'invalid' : 'unavailable',
    said ? `${host} answered: “${said}”.` : `${host} answered ${status}.`,
  )
}
