import { createHash } from 'node:crypto'
import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

export const GITHUB_TOKEN = 'stand-in-token-0123456789'
const ACCOUNT = 'cairn-bot'
export const REPOSITORY_ID = 4242

interface Issue {
  number: number
  title: string
  body: string | null
  state: 'open' | 'closed'
  labels: string[]
  createdAt: string
  updatedAt: string
  parent?: Issue
  fate?: 'pull-request' | 'deleted' | 'transferred' | 'transferred out of reach'
  /** A number stands for an issue of another repository. */
  duplicateOf?: Issue | number
  blockedBy?: (Issue | number)[]
}

interface Comment {
  id: number
  issue: Issue
  author: string
  body: string
  createdAt: string
  updatedAt: string
}

interface Answer {
  status: number
  body?: unknown
  headers?: Record<string, string | number>
}

/** Befalls the next request that matches. A "lost answer" is carried out, and then not answered. */
interface Fault {
  on: Pick<RegExp, 'test'>
  answer: Answer | 'lost answer' | 'lost request' | 'silence'
}

const refusal = (status: number, message: string): Answer => ({ status, body: { message } })
const redirect = (location: string): Answer => ({ status: 301, headers: { location } })

/** A stand-in for one repository in the REST and GraphQL APIs of GitHub Enterprise Server, as its docs describe it. */
export async function startGithub() {
  const state = {
    name: 'acme/shop',
    formerNames: [] as string[],
    isPrivate: true,
    hasIssues: true,
    isDown: false,
    /** What the token may read. GitHub says "Not Found" for the rest. */
    readable: 'everything' as 'everything' | 'only the repository' | 'nothing',
    /** Of GraphQL's Issue, as on an older server. */
    unknownFields: [] as string[],
    pageSize: 100,
    remaining: 5000,
    issues: [] as Issue[],
    comments: [] as Comment[],
    faults: [] as Fault[],
    /** Such as "GET /repos/acme/shop 200", or "QUERY /graphql 200". */
    log: [] as string[],
  }
  let [clock, lastId] = [Date.parse('2026-01-01T00:00:00Z'), 9000]
  const tick = () => new Date((clock += 1000)).toISOString().replace('.000', '')
  const cursors = new Map<string, string>()

  const server = http.createServer(async (request, response) => {
    const isQuery = request.url === '/api/graphql'
    const line = isQuery
      ? 'QUERY /graphql'
      : `${request.method} ${request.url!.replace('/api/v3', '')}`
    const sent = await text(request)
    const at = state.faults.findIndex(({ on }) => on.test(line))
    const fault = at < 0 ? undefined : state.faults.splice(at, 1)[0]!.answer
    if (fault === 'silence') return
    if (fault === 'lost request') return void request.socket.destroy()
    const answer = typeof fault === 'object' ? fault : answerTo(request, sent)
    if (fault === 'lost answer') return void request.socket.destroy()

    const body = JSON.stringify(answer.body)
    const etag = `"${createHash('sha1')
      .update(body ?? '')
      .digest('hex')}"`
    const status = request.headers['if-none-match'] === etag ? 304 : answer.status
    if (status !== 304 && !isQuery) state.remaining -= 1
    state.log.push(`${line} ${status}`)
    response.writeHead(status, {
      'content-type': 'application/json',
      'x-ratelimit-remaining': state.remaining,
      'x-ratelimit-reset': Math.ceil(Date.now() / 1000) + 3600,
      etag,
      ...answer.headers,
    })
    response.end(status === 304 ? undefined : body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const api = `${url}/api/v3`

  function answerTo({ method, headers, url: target }: http.IncomingMessage, sent: string): Answer {
    if (state.isDown) return refusal(503, 'Service Unavailable')
    if (headers.authorization?.split(' ')[1] !== GITHUB_TOKEN)
      return refusal(401, 'Bad credentials')
    const address = new URL(target!, url)
    if (address.pathname === '/api/v3/user') return { status: 200, body: { login: ACCOUNT } }
    if (address.pathname === '/api/graphql') return { status: 200, body: onQuery(JSON.parse(sent)) }
    const [, name, id, path = ''] =
      /^\/api\/v3\/(?:repos\/([^/]+\/[^/]+)|repositories\/(\d+))(.*)$/.exec(address.pathname) ?? []
    if (state.formerNames.includes(name!)) {
      const moved = redirect(`${api}/repositories/${REPOSITORY_ID}${path}${address.search}`)
      return method === 'GET' ? moved : { ...moved, status: 307 }
    }
    if (id && Number(id) !== REPOSITORY_ID)
      return { status: 200, body: issueJson(state.issues[0]!, 'acme/elsewhere') }
    if (!id && name !== state.name) return refusal(404, 'Not Found')
    if (state.readable === 'nothing' || (path && state.readable !== 'everything'))
      return refusal(404, 'Not Found')
    if (path && !state.hasIssues) return refusal(410, 'Issues are disabled for this repo')

    const { body } = JSON.parse(sent || '{}') as { body: string }
    if (body?.length > 65_536) {
      const errors = [{ field: 'body', message: 'body is too long (maximum is 65536 characters)' }]
      return { status: 422, body: { message: 'Validation Failed', errors } }
    }
    if (path === '') return { status: 200, body: repositoryJson() }
    if (path === '/issues') {
      const listed = state.issues.filter(({ fate }) => !fate || fate === 'pull-request')
      const isAll = address.searchParams.get('state') === 'all'
      const wanted = listed.filter((issue) => isAll || issue.state === 'open')
      return pageOf(wanted, address, (issue) => issueJson(issue))
    }
    if (path === '/issues/comments') {
      const listed = state.comments.filter(
        ({ issue: { fate } }) => !fate || fate === 'pull-request',
      )
      return pageOf(listed, address, commentJson)
    }
    return path.startsWith('/issues/comments/')
      ? onComment(method!, Number(path.split('/')[3]), body)
      : onIssue(method!, path, address, body)
  }

  function onIssue(method: string, path: string, address: URL, body: string): Answer {
    const issue = state.issues[Number(path.split('/')[2]) - 1]
    if (!issue || issue.fate === 'transferred out of reach') return refusal(404, 'Not Found')
    if (issue.fate === 'deleted') return refusal(410, 'This issue was deleted')
    if (issue.fate === 'transferred') return redirect(`${api}/repositories/1/issues/1`)
    if (!path.endsWith('/comments')) {
      if (method === 'PATCH') edit(issue, { body })
      return { status: 200, body: issueJson(issue) }
    }
    if (method === 'POST')
      return { status: 201, body: commentJson(addComment(issue, body, ACCOUNT)) }
    const comments = state.comments.filter((comment) => comment.issue === issue)
    return pageOf(comments, address, commentJson)
  }

  function onComment(method: string, id: number, body: string): Answer {
    const comment = state.comments.find((comment) => comment.id === id)
    if (!comment) return refusal(404, 'Not Found')
    if (method === 'PATCH') return { status: 200, body: commentJson(edit(comment, { body })) }
    state.comments.splice(state.comments.indexOf(comment), 1)
    return { status: 204 }
  }

  /** It answers queries for issues by number, with the links that are asked for. */
  function onQuery({ query, variables }: { query: string; variables: Record<string, string> }) {
    const unknown = state.unknownFields.filter((field) => query.includes(field))
    if (unknown.length > 0) {
      const errors = unknown.map((fieldName) => ({
        message: `Field '${fieldName}' doesn't exist on type 'Issue'`,
        extensions: { code: 'undefinedField', typeName: 'Issue', fieldName },
      }))
      return { errors }
    }
    const notFound = (what: string) => ({
      type: 'NOT_FOUND',
      message: `Could not resolve to ${what}`,
    })
    const isNamed = [state.name, ...state.formerNames].includes(
      `${variables.owner}/${variables.name}`,
    )
    if (!isNamed || state.readable === 'nothing')
      return { data: { repository: null }, errors: [notFound('a Repository')] }

    const asked = [...query.matchAll(/(\w+): issue\(number: (\d+)\)/g)].map(([, alias, number]) => {
      const issue = state.issues[Number(number) - 1]
      const isThere = issue && !issue.fate && state.hasIssues && state.readable === 'everything'
      return [alias!, isThere ? issueNode(issue, query) : null] as const
    })
    const errors = asked.flatMap(([, node]) => (node ? [] : notFound('an Issue')))
    return { data: { repository: Object.fromEntries(asked) }, ...(errors.length > 0 && { errors }) }
  }

  function issueNode(issue: Issue, query: string) {
    const linkTo = (other: Issue | number) =>
      typeof other === 'number'
        ? { number: other, repository: { id: 'R_elsewhere' } }
        : { number: other.number, repository: { id: `R_${REPOSITORY_ID}` } }
    const comments = state.comments.filter((comment) => comment.issue === issue)
    const nodes = comments.slice(0, state.pageSize).map(({ id }) => ({ fullDatabaseId: `${id}` }))
    const { duplicateOf, blockedBy = [] } = issue
    return {
      ...linkTo(issue),
      comments: { totalCount: comments.length, nodes },
      ...(query.includes('duplicateOf') && {
        duplicateOf: duplicateOf ? linkTo(duplicateOf) : null,
      }),
      ...(query.includes('blockedBy') && { blockedBy: { nodes: blockedBy.map(linkTo) } }),
    }
  }

  /** Issues are paged by opaque cursors, and comments by number. */
  function pageOf<Item extends Issue | Comment>(
    items: Item[],
    address: URL,
    toJson: (item: Item) => object,
  ): Answer {
    const { searchParams: query } = address
    const after = query.has('after') ? cursors.get(query.get('after')!) : ''
    if (after === undefined) return refusal(422, 'The cursor is not valid')
    const since = query.get('since') ?? ''
    const listed = items.filter(({ updatedAt }) => updatedAt >= since && updatedAt > after)
    if (query.get('sort') === 'updated')
      listed.sort((one, other) => one.updatedAt.localeCompare(other.updatedAt))
    const size = Math.min(state.pageSize, Number(query.get('per_page') ?? 30))
    const number = Number(query.get('page') ?? 1)
    const page = listed.slice((number - 1) * size, number * size)
    if (listed.length <= number * size) return { status: 200, body: page.map(toJson) }

    const cursor = crypto.randomUUID()
    cursors.set(cursor, page.at(-1)!.updatedAt)
    if (address.pathname.endsWith('/issues')) query.set('after', cursor)
    else query.set('page', String(number + 1))
    return { status: 200, body: page.map(toJson), headers: { link: `<${address}>; rel="next"` } }
  }

  const repositoryJson = () => ({
    id: REPOSITORY_ID,
    full_name: state.name,
    html_url: `${url}/${state.name}`,
    private: state.isPrivate,
    has_issues: state.hasIssues,
  })

  const webUrlOf = ({ number, fate }: Issue, name = state.name) =>
    `${url}/${name}/${fate === 'pull-request' ? 'pull' : 'issues'}/${number}`

  const issueJson = (issue: Issue, name = state.name) => ({
    number: issue.number,
    title: issue.title,
    body: issue.body || null,
    state: issue.state,
    state_reason: issue.state === 'open' ? null : issue.duplicateOf ? 'duplicate' : 'completed',
    labels: issue.labels.map((label) => ({ name: label })),
    html_url: webUrlOf(issue, name),
    repository_url: `${api}/repos/${name}`,
    parent_issue_url: issue.parent && `${api}/repos/${name}/issues/${issue.parent.number}`,
    pull_request: issue.fate === 'pull-request' ? {} : undefined,
    created_at: issue.createdAt,
    updated_at: issue.updatedAt,
    closed_at: issue.state === 'closed' ? issue.updatedAt : null,
  })

  const commentJson = ({ id, issue, author, body, createdAt, updatedAt }: Comment) => ({
    id,
    body,
    user: { login: author },
    html_url: `${webUrlOf(issue)}#issuecomment-${id}`,
    issue_url: `${api}/repos/${state.name}/issues/${issue.number}`,
    created_at: createdAt,
    updated_at: updatedAt,
  })

  function edit<Item extends Issue | Comment>(item: Item, changes: Partial<Item>) {
    return Object.assign(item, changes, { updatedAt: tick() })
  }

  function addIssue(title: string, fields: Partial<Issue> = {}) {
    const [number, now] = [state.issues.length + 1, tick()]
    const blank = { body: null, state: 'open' as const, labels: [], createdAt: now, updatedAt: now }
    state.issues.push({ number, title, ...blank, ...fields })
    return state.issues.at(-1)!
  }

  function addComment(issue: Issue, body: string, author = 'a-developer') {
    const { updatedAt } = edit(issue, {})
    state.comments.push({ id: ++lastId, issue, author, body, createdAt: updatedAt, updatedAt })
    return state.comments.at(-1)!
  }

  return Object.assign(state, {
    url,
    addIssue,
    addComment,
    edit,
    webUrlOf,
    expireCursors: () => cursors.clear(),
    writes: () => state.log.filter((line) => !/^(?:GET|QUERY)/.test(line)),
    stop() {
      server.closeAllConnections()
      server.close()
    },
  })
}

export type Github = Awaited<ReturnType<typeof startGithub>>
