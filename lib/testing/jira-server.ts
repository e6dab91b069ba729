import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { MINUTE_MS } from '@/lib/core/time'
import type { DocumentNode } from '@/lib/issues/trackers/jira/document-schema'
import { checkedDocument, documentOf, isDocument, paragraph } from './jira-documents'

export const JIRA_EMAIL = 'cairn@example.com'
export const JIRA_TOKEN = 'stand-in-token-0123456789'
export const JIRA_ACCOUNT = { accountId: '712020:cairn', displayName: 'Cairn bot' }
const PERSON = { accountId: '712020:developer', displayName: 'A developer' }
/** Of the account's time zone, in which Jira writes times and reads a query's dates. */
const ZONE = { name: 'Pacific/Honolulu', offset: '-1000', ms: -600 * MINUTE_MS }
const COMMENTS_WITH_ISSUE = 20

export const LINK_TYPES = {
  blocks: { name: 'Blocks', inward: 'is blocked by', outward: 'blocks' },
  duplicates: { name: 'Duplicate', inward: 'is duplicated by', outward: 'duplicates' },
}

interface Project {
  id: string
  key: string
  projectTypeKey: 'software' | 'service_desk'
}

export interface JiraIssue {
  id: string
  project: Project
  number: number
  formerKeys: string[]
  summary: string
  description: DocumentNode | null
  status: { name: string; category: 'new' | 'indeterminate' | 'done' }
  resolution?: string
  labels: string[]
  parent?: JiraIssue
  security?: string
  created: number
  updated: number
  isDeleted?: boolean
}

interface Comment {
  id: string
  issue: JiraIssue
  author: typeof PERSON
  body: DocumentNode
  visibility?: { type: 'role' | 'group'; value: string }
  properties: { key: string; value: { internal?: boolean } }[]
  created: number
  updated: number
}

interface Answer {
  status: number
  body?: unknown
  headers?: Record<string, string | number>
}

/** Befalls the next request that matches. A "lost answer" is carried out, and then not answered. */
interface Fault {
  on: Pick<RegExp, 'test'>
  answer: Answer | 'lost answer' | 'lost request'
}

type Sent = Pick<Comment, 'body' | 'visibility'> & {
  properties?: Comment['properties']
  jql: string
  fields?: string[]
  maxResults?: number
  nextPageToken?: string
  issueIdsOrKeys: string[]
  ids: number[]
}

const ok = (body: unknown): Answer => ({ status: 200, body })
export const jiraRefusal = (status: number, message: string): Answer => ({
  status,
  body: { errorMessages: [message], errors: {} },
})
const NOT_FOUND = jiraRefusal(404, 'It does not exist, or you may not see it.')

export const isJiraWrite = (line: string) => /^(?!GET)\w+ \/issue\/\d+\/comment/.test(line)
export const keyOf = ({ project, number }: JiraIssue) => `${project.key}-${number}`

/** A stand-in for a site in Jira Cloud's REST API 3. Each document that it gets or gives is checked. */
export async function startJira() {
  const state = {
    project: { id: '10000', key: 'SHOP', projectTypeKey: 'software' } as Project,
    elsewhere: { id: '10001', key: 'OPS', projectTypeKey: 'software' } as Project,
    readable: 'everything' as 'everything' | 'only the project' | 'nothing',
    isOpenToAll: false,
    isTokenExpired: false,
    /** As a desk might, whatever a comment's properties ask. */
    makesCommentsPublic: false,
    isDown: false,
    pageSize: 100,
    /** How far its clock is ahead. */
    aheadMs: 0,
    /** How long a change takes to reach the search. */
    lagMs: 0,
    issues: [] as JiraIssue[],
    comments: [] as Comment[],
    links: [] as { from: JiraIssue; type: typeof LINK_TYPES.blocks; to: JiraIssue }[],
    faults: [] as Fault[],
    /** Such as "GET /myself 200". */
    log: [] as string[],
  }
  let [lastTime, lastId, lastNumber] = [0, 20_000, 0]
  const now = () => (lastTime = Math.max(lastTime + 1, Date.now() + state.aheadMs))
  const tokens = new Map<string, { jql: string; after: number }>()
  /** Each issue's dates of change, of which the search knows those that are old enough. */
  const changes = new Map<JiraIssue, number[]>()

  const server = http.createServer(async (request, response) => {
    const path = request.url!.replace(/^(?:\/ex\/jira\/[\w-]+)?\/rest\/api\/3/, '')
    const line = `${request.method} ${path}`
    const sent = await text(request)
    const at = state.faults.findIndex(({ on }) => on.test(line))
    const fault = at < 0 ? undefined : state.faults.splice(at, 1)[0]!.answer
    if (fault === 'lost request') return void request.socket.destroy()
    const answer = typeof fault === 'object' ? fault : answerTo(request, path, sent)
    if (fault === 'lost answer') return void request.socket.destroy()

    state.log.push(`${line} ${answer.status}`)
    const date = new Date(now()).toUTCString()
    response.writeHead(answer.status, {
      'content-type': 'application/json',
      date,
      ...answer.headers,
    })
    response.end(JSON.stringify(answer.body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`

  function answerTo({ method, headers }: http.IncomingMessage, path: string, sent: string): Answer {
    if (state.isDown) return { status: 503 }
    const { pathname, searchParams } = new URL(path, url)
    const route = `${method} ${pathname}`
    const expected = `Basic ${btoa(`${JIRA_EMAIL}:${JIRA_TOKEN}`)}`
    if (headers.authorization === expected && !state.isTokenExpired)
      return onRoute(route, searchParams, JSON.parse(sent || '{}'))
    // A bad token counts as none, and only a header says so.
    const reason = headers.authorization && { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' }
    return { ...asStranger(route), headers: { ...reason } }
  }

  function asStranger(route: string): Answer {
    if (route === 'GET /myself') return { status: 401 }
    if (route === 'POST /search/jql') return ok({ issues: [], isLast: true })
    return state.isOpenToAll && route.startsWith('GET /project/') ? ok(state.project) : NOT_FOUND
  }

  function onRoute(route: string, query: URLSearchParams, sent: Sent): Answer {
    const { project, readable } = state
    switch (route) {
      case 'GET /myself':
        return ok({ ...JIRA_ACCOUNT, timeZone: ZONE.name })
      case 'GET /serverInfo':
        return ok({ baseUrl: url, deploymentType: 'Cloud' })
      case `GET /project/${project.id}`:
      case `GET /project/${project.key}`:
        return readable === 'nothing' ? NOT_FOUND : ok(project)
      case 'GET /mypermissions':
        if (readable === 'nothing') return NOT_FOUND
        return ok({
          permissions: { BROWSE_PROJECTS: { havePermission: readable === 'everything' } },
        })
      case 'POST /search/jql':
        return search(sent)
      case 'POST /issue/bulkfetch': {
        if (sent.issueIdsOrKeys.length > 100) return jiraRefusal(400, 'At most 100 issues.')
        const found = sent.issueIdsOrKeys.flatMap((id) => find(id) ?? [])
        return ok({ issues: found.map((issue) => issueJson(issue, sent.fields)), issueErrors: [] })
      }
      case 'POST /comment/list': {
        const found = state.comments.filter(
          ({ id, issue }) => sent.ids.includes(+id) && find(issue.id),
        )
        const values = found.slice(0, state.pageSize).map((comment) => ({
          ...commentJson(comment),
          ...(query.get('expand') === 'properties' && { properties: comment.properties }),
        }))
        return ok({ values, total: found.length, isLast: values.length === found.length })
      }
    }
    const [, method, id = '', ofComments, commentId] =
      /^(\w+) \/issue\/([\w-]+)(\/comment)?(?:\/(\d+))?$/.exec(route) ?? []
    const issue = find(id)
    if (!issue) return NOT_FOUND
    if (!ofComments) return ok(issueJson(issue, query.get('fields')?.split(',')))
    if (method !== 'GET') return onWrite(method!, issue, commentId, sent)
    return ok(
      commentPage(issue, Number(query.get('startAt')), Number(query.get('maxResults') ?? 100)),
    )
  }

  function onWrite(method: string, issue: JiraIssue, id: string | undefined, sent: Sent): Answer {
    const earlier = state.comments.find((comment) => comment.id === id && comment.issue === issue)
    if (method !== 'POST' && !earlier) return NOT_FOUND
    if (method === 'DELETE') return (deleteComment(earlier!), { status: 204 })
    if (!isDocument(sent.body)) return jiraRefusal(400, 'INVALID_INPUT')
    if (JSON.stringify(sent.body).length > 32_767) return jiraRefusal(400, 'CONTENT_LIMIT_EXCEEDED')
    const { body, visibility, properties = [] } = sent
    if (earlier) return ok(commentJson(editComment(earlier, { body, visibility, properties })))
    const added = addComment(issue, body, { author: JIRA_ACCOUNT, visibility, properties })
    return { status: 201, body: commentJson(added) }
  }

  /** It knows the queries that Cairn sends, with a time as a number or as a date in the account's zone. */
  function search({ jql, fields, maxResults = 50, nextPageToken }: Sent): Answer {
    const [, projectId, time, date] =
      /^project = (\d+)(?: AND updated >= (?:(\d+)|"([\d-]+ \d\d:\d\d)"))? ORDER BY created ASC, key ASC$/.exec(
        jql,
      ) ?? []
    if (!projectId) return jiraRefusal(400, 'Error in the JQL query.')
    const start = nextPageToken ? tokens.get(nextPageToken) : { jql, after: 0 }
    if (start?.jql !== jql) return jiraRefusal(400, 'The page token is invalid or has expired.')
    const from = date ? Date.parse(`${date} ${ZONE.offset}`) : Number(time ?? 0)
    const indexedUntil = now() - state.lagMs
    const found = state.issues.filter(
      (issue) =>
        find(issue.id)?.project.id === projectId &&
        issue.created > start.after &&
        changes.get(issue)!.some((at) => at <= indexedUntil && at - (at % MINUTE_MS) >= from),
    )
    const page = found.slice(0, Math.min(state.pageSize, maxResults))
    const issues = page.map((issue) => issueJson(issue, fields))
    if (page.length === found.length) return ok({ issues, isLast: true })
    const token = crypto.randomUUID()
    tokens.set(token, { jql, after: page.at(-1)!.created })
    return ok({ issues, isLast: false, nextPageToken: token })
  }

  function find(idOrKey: string) {
    if (state.readable !== 'everything') return undefined
    return state.issues.find(
      (issue) =>
        !issue.isDeleted &&
        [issue.id, keyOf(issue), ...issue.formerKeys].includes(idOrKey.toUpperCase()),
    )
  }

  const timeOf = (time: number) => new Date(time + ZONE.ms).toISOString().replace('Z', ZONE.offset)
  const referenceTo = (issue: JiraIssue) => ({ id: issue.id, key: keyOf(issue) })

  /** With only the fields that are asked for. */
  function issueJson(issue: JiraIssue, asked: string[] = []) {
    const { status, resolution, security, parent } = issue
    const fields = {
      project: issue.project,
      summary: issue.summary,
      description: issue.description && checkedDocument(issue.description),
      status: { name: status.name, statusCategory: { key: status.category } },
      issuetype: { name: parent ? 'Sub-task' : 'Bug' },
      resolution: resolution ? { name: resolution } : null,
      resolutiondate: resolution ? timeOf(issue.updated) : null,
      labels: issue.labels,
      parent: parent && referenceTo(parent),
      security: security ? { id: '10100', name: security } : null,
      created: timeOf(issue.created),
      updated: timeOf(issue.updated),
      comment: commentPage(issue, 0, COMMENTS_WITH_ISSUE),
      issuelinks: state.links.flatMap(({ from, type, to }): object[] => {
        if (from.isDeleted || to.isDeleted) return []
        if (from === issue) return [{ type, outwardIssue: referenceTo(to) }]
        return to === issue ? [{ type, inwardIssue: referenceTo(from) }] : []
      }),
    }
    const given = Object.entries(fields).filter(([name]) => asked.includes(name))
    return { ...referenceTo(issue), fields: Object.fromEntries(given) }
  }

  function commentPage(issue: JiraIssue, startAt: number, most: number) {
    const all = state.comments.filter((comment) => comment.issue === issue)
    const maxResults = Math.min(most, state.pageSize)
    const comments = all.slice(startAt, startAt + maxResults).map(commentJson)
    return { comments, startAt, maxResults, total: all.length }
  }

  const isSeenByCustomers = ({ properties }: Comment) =>
    state.makesCommentsPublic ||
    !properties.some(({ key, value }) => key === 'sd.public.comment' && value.internal)

  const commentJson = (comment: Comment) => ({
    id: comment.id,
    author: comment.author,
    body: checkedDocument(comment.body),
    visibility: comment.visibility,
    jsdPublic: isSeenByCustomers(comment),
    created: timeOf(comment.created),
    updated: timeOf(comment.updated),
  })

  function edit(issue: JiraIssue, fields: Partial<JiraIssue> = {}) {
    Object.assign(issue, fields, { updated: now() })
    changes.set(issue, [...(changes.get(issue) ?? []), issue.updated])
    return issue
  }

  function addIssue(summary: string, fields: Partial<JiraIssue> = {}) {
    const issue: JiraIssue = {
      id: `${++lastId}`,
      project: state.project,
      number: ++lastNumber,
      formerKeys: [],
      summary,
      description: null,
      status: { name: 'To Do', category: 'new' },
      labels: [],
      created: now(),
      updated: 0,
    }
    state.issues.push(issue)
    return edit(issue, fields)
  }

  const move = (issue: JiraIssue, project: Project) =>
    edit(issue, { project, number: ++lastNumber, formerKeys: [...issue.formerKeys, keyOf(issue)] })

  function addComment(
    issue: JiraIssue,
    said: DocumentNode | string,
    fields: Partial<Comment> = {},
  ) {
    const body = typeof said === 'string' ? documentOf(paragraph(said)) : said
    const { updated } = edit(issue)
    const blank = { author: PERSON, properties: [], created: updated, updated }
    state.comments.push({ id: `${++lastId}`, issue, body, ...blank, ...fields })
    return state.comments.at(-1)!
  }

  const editComment = (comment: Comment, fields: Partial<Comment>) =>
    Object.assign(comment, fields, { updated: edit(comment.issue).updated })

  function deleteComment(comment: Comment) {
    state.comments.splice(state.comments.indexOf(comment), 1)
    edit(comment.issue)
  }

  return Object.assign(state, {
    url,
    addIssue,
    edit,
    move,
    addComment,
    editComment,
    deleteComment,
    isSeenByCustomers,
    issueJson,
    commentJson,
    timeOf,
    expireTokens: () => tokens.clear(),
    writes: () => state.log.filter(isJiraWrite),
    stop() {
      server.closeAllConnections()
      server.close()
    },
  })
}

export type Jira = Awaited<ReturnType<typeof startJira>>
