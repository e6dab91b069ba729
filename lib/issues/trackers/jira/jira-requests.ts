import { z } from 'zod'
import { AppError, messageOf, rateLimited } from '@/lib/core/app-error'
import { oneLine, shorten } from '@/lib/core/wording'
import type { Connection } from '../tracker'
import type { JiraSettings } from './jira-settings'

const TIMEOUT_MS = 20_000

const errorSchema = z.object({
  errorMessages: z.array(z.string()).catch([]),
  errors: z.record(z.string(), z.string()).catch({}),
})

export interface JiraRequests {
  /** `route` is a method and a path under the API, such as `GET /myself`. */
  send<Reply>(route: string, schema: z.ZodType<Reply>, body?: object): Promise<Reply>
  /** Whether someone who is not signed in can read it. */
  isOpenToAll(path: string): Promise<boolean>
  /** The time of the last answer by Jira's clock, which Cairn's may differ from. */
  answeredAt(): number
}

export function jiraRequests({ apiUrl, token, settings }: Connection<JiraSettings>): JiraRequests {
  const { host } = new URL(apiUrl)
  const credentials = Buffer.from(`${settings.email}:${token}`).toString('base64')
  let answeredAt = 0

  async function ask(route: string, headers: object, body?: object): Promise<Answer> {
    const [method, path] = route.split(' ')
    try {
      const response = await fetch(`${apiUrl}/rest/api/3${path}`, {
        method,
        headers: { accept: 'application/json', 'content-type': 'application/json', ...headers },
        body: JSON.stringify(body),
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      })
      answeredAt = Date.parse(response.headers.get('date') ?? '') || Date.now()
      const data = jsonIn(await response.text())
      return { status: response.status, headers: response.headers, data }
    } catch (error) {
      const cause = messageOf((error as Error).cause ?? error)
      throw new AppError('unavailable', `${host} did not answer (${shorten(cause, 80)}).`)
    }
  }

  return {
    async send(route, schema, body) {
      const answer = await ask(route, { authorization: `Basic ${credentials}` }, body)
      if (answer.status >= 300 || isTokenRefused(answer))
        throw refusal(answer, host, [token, credentials])
      const { data, error } = schema.safeParse(answer.data)
      if (!error) return data
      const place = error.issues[0]!.path.join('.') || 'the whole answer'
      throw new AppError('unavailable', `${host} did not answer as Jira Cloud does (${place}).`)
    },
    async isOpenToAll(path) {
      const answer = await ask(`GET ${path}`, {})
      if (answer.status === 429 || answer.status >= 500) throw refusal(answer, host, [])
      return answer.status === 200
    },
    answeredAt: () => answeredAt,
  }
}

interface Answer {
  status: number
  headers: Headers
  data: unknown
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** With a bad token, Jira answers most requests as it would a stranger's: with no issues, and no error. */
function isTokenRefused({ status, headers }: Answer): boolean {
  return status === 401 || /FAILED|DENIED/.test(headers.get('x-seraph-loginreason') ?? '')
}

function refusal(answer: Answer, host: string, secrets: string[]): AppError {
  const { status, headers, data } = answer
  if (status === 429) return rateLimited(`${host} is limiting requests.`, retryAtOf(headers))
  if (isTokenRefused(answer))
    return new AppError(
      'tracker-refused',
      `${host} does not accept the token with that email address. It may have expired; an admin can replace it in Settings.`,
    )
  if (status < 400)
    return new AppError(
      'invalid',
      `${host} pointed to another address, which is not sent the token. Check the site’s address.`,
    )
  if (status === 404)
    return new AppError(
      'not-found',
      `${host} has no such project or issue, or Cairn’s token for it cannot see it.`,
    )

  const { errorMessages = [], errors = {} } = errorSchema.safeParse(data).data ?? {}
  const words = [...errorMessages, ...Object.values(errors)].join(' ')
  const masked = secrets.reduce((text, secret) => text.replaceAll(secret, '[REDACTED]'), words)
  const said = masked && `: “${shorten(oneLine(masked), 300)}”`
  if (status === 403)
    return new AppError(
      'tracker-refused',
      `${host} refused${said}. The account needs to browse the project, and to add, edit and delete its own comments.`,
    )
  return new AppError(
    status >= 500 ? 'unavailable' : 'invalid',
    `${host} answered ${status}${said}.`,
  )
}

function retryAtOf(headers: Headers): Date | undefined {
  const seconds = Number(headers.get('retry-after') ?? NaN)
  const time =
    seconds >= 0 ? Date.now() + seconds * 1000 : Date.parse(headers.get('x-ratelimit-reset') ?? '')
  return time ? new Date(time) : undefined
}
