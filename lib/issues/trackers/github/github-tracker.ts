import { z } from 'zod'
import { AppError, isAppError } from '@/lib/core/app-error'
import type { Changes, Connection, Tracker, TrackerComment } from '../tracker'
import { checkIssues } from './github-issue-checks'
import {
  commentSchema,
  issueSchema,
  parseReply,
  repositorySchema,
  toComment,
  toIssue,
  userSchema,
} from './github-records'
import { githubRequests, nextPageOf, resetOf, type Send } from './github-requests'

/** Requests of the hourly allowance that syncing leaves for publishing. */
const RESERVE = 20
const BY_UPDATE = 'sort=updated&direction=asc&per_page=100'

/** How far one listing has been read. */
const feedSchema = z.object({
  since: z.string().optional(),
  /** GitHub's own address for the next page, while a pass is unfinished. */
  next: z.string().optional(),
  /** Of the listing since `since`, if that was a single page. */
  etag: z.string().optional(),
})
type Feed = z.infer<typeof feedSchema>

const cursorSchema = z.object({ issues: feedSchema, comments: feedSchema }).partial()

export function githubTracker(connection: Connection): Tracker {
  const send = githubRequests(connection)
  const repository = `/repos/${connection.name}`
  const describe: Tracker['describe'] = async () => {
    const found = parseReply(repositorySchema, (await send('GET', repository)).data)
    if (!found.has_issues)
      throw new AppError('invalid', `${found.full_name} has its issues turned off.`)
    const source = `${new URL(connection.apiUrl).host}/${found.id}`
    const audience = found.private ? 'everyone who can read the repository' : 'anyone'
    return {
      name: found.full_name,
      source,
      webUrl: found.html_url,
      isPublic: !found.private,
      audience,
    }
  }
  const writeComment = async (
    method: 'POST' | 'PATCH',
    path: string,
    body: string,
  ): Promise<TrackerComment> =>
    toComment(
      parseReply(commentSchema, (await send(method, repository + path, { body: { body } })).data),
    )
  const listComments: Tracker['listComments'] = async (issueId) => {
    const comments: TrackerComment[] = []
    let page: string | undefined = `${repository}/issues/${issueId}/comments?per_page=100`
    while (page) {
      const reply = await send('GET', page)
      comments.push(...parseReply(z.array(commentSchema), reply.data).map(toComment))
      page = nextPageOf(reply)
    }
    return comments
  }

  return {
    describe,
    async whoAmI() {
      const { login } = parseReply(userSchema, (await send('GET', '/user')).data)
      return { id: login, name: login }
    },

    async *changes(given): AsyncIterable<Changes> {
      const cursor = cursorSchema.parse(given)
      const issues = pagesOf(
        send,
        `${repository}/issues?state=all&${BY_UPDATE}`,
        issueSchema,
        cursor.issues,
      )
      for await (const { items, feed, restUntil } of issues) {
        cursor.issues = feed
        const own = items.filter(({ pull_request }) => !pull_request)
        yield { issues: own.map(toIssue), comments: [], cursor: { ...cursor }, restUntil }
      }
      const comments = pagesOf(
        send,
        `${repository}/issues/comments?${BY_UPDATE}`,
        commentSchema,
        cursor.comments,
      )
      for await (const { items, feed, restUntil } of comments) {
        cursor.comments = feed
        const own = items.filter(({ html_url }) => !/\/pull\/\d+#/.test(html_url))
        yield { issues: [], comments: own.map(toComment), cursor: { ...cursor }, restUntil }
      }
    },

    async getIssue(id) {
      const { data, wasRedirected } = await send('GET', `${repository}/issues/${id}`)
      const issue = parseReply(issueSchema, data)
      if (issue.pull_request)
        throw new AppError('not-found', `#${id} is a pull request, and not an issue.`)
      // Renaming the repository redirects too.
      if (wasRedirected && issue.html_url !== `${(await describe()).webUrl}/issues/${id}`)
        throw new AppError('gone', `Issue ${id} was transferred to ${issue.html_url}.`)
      return toIssue(issue)
    },

    listComments,
    checkIssues: (ids) => checkIssues(connection, send, ids, listComments),
    checkAccess: async () => void (await send('GET', `${repository}/issues?per_page=1`)),

    async setDescription(issueId, body) {
      const { data } = await send('PATCH', `${repository}/issues/${issueId}`, { body: { body } })
      return toIssue(parseReply(issueSchema, data))
    },
    addComment: (issueId, body) => writeComment('POST', `/issues/${issueId}/comments`, body),
    editComment: ({ id }, body) => writeComment('PATCH', `/issues/comments/${id}`, body),
    deleteComment: async ({ id }) =>
      void (await send('DELETE', `${repository}/issues/comments/${id}`)),
  }
}

/** Oldest change first, so that the last one seen is a safe place to go on from. */
async function* pagesOf<Item extends { updated_at: string }>(
  send: Send,
  listing: string,
  schema: z.ZodType<Item>,
  start: Feed = {},
): AsyncIterable<{ items: Item[]; feed: Feed; restUntil?: Date }> {
  let feed = start
  let hasMore = true
  while (hasMore) {
    const first = feed.since ? `${listing}&since=${feed.since}` : listing
    const reply = await send('GET', feed.next ?? first, { etag: feed.etag }).catch(
      (error: unknown) => {
        // A cursor that was kept over a pause may have expired.
        if (feed !== start || !feed.next || !isAppError(error, 'invalid')) throw error
        return send('GET', first)
      },
    )
    if (reply.status === 304) return

    const items = parseReply(z.array(schema), reply.data)
    const since = items.at(-1)?.updated_at ?? feed.since
    const link = nextPageOf(reply)
    // Numbered pages shift when an earlier item is edited, and one would be missed. Cursors do not.
    const isLinkSafe = link?.includes('after=') || since === feed.since
    const next = isLinkSafe ? link : undefined
    const isSettled = !feed.next && !link && since === feed.since
    hasMore = link !== undefined
    feed = { since, next, etag: isSettled ? reply.headers.etag?.toString() : undefined }
    const isLow = Number(reply.headers['x-ratelimit-remaining']) < RESERVE
    yield { items, feed, restUntil: isLow ? resetOf(reply) : undefined }
  }
}
