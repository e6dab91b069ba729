import { z } from 'zod'
import { AppError } from '@/lib/core/app-error'
import type { Mark, Marking, TrackerComment } from '../tracker'
import { pageOf, type JiraProject } from './jira-project'
import type { JiraRequests } from './jira-requests'
import type { JiraSettings } from './jira-settings'
import { toDocument } from './to-document'
import { toMarkdown } from './to-markdown'

const PAGE_SIZE = 100
/** A document has no place for a hidden marker, so Cairn's is a property, which survives an edit. */
const MARK_PROPERTY = 'cairn'
const DESK_PROPERTY = 'sd.public.comment'

const commentSchema = z.object({
  id: z.string(),
  author: z.object({ accountId: z.string(), displayName: z.string() }).partial().nullish(),
  body: z.unknown().optional(),
  created: z.coerce.date(),
  updated: z.coerce.date(),
  /** The role or group that alone may read it. */
  visibility: z.looseObject({}).nullish(),
  jsdPublic: z.boolean().optional(),
  properties: z.array(z.object({ key: z.string(), value: z.unknown() })).default([]),
})
type JiraComment = z.infer<typeof commentSchema>

export const commentPageSchema = z.object({ comments: z.array(commentSchema), total: z.number() })
const commentListSchema = z.object({
  values: z.array(commentSchema),
  isLast: z.boolean().optional(),
})
const markSchema = z.object({ projectKey: z.string(), kind: z.string() })

interface Discussed {
  id: string
  key: string
  /** With an issue come only some of its comments, and none of their properties. */
  fields: { comment?: z.infer<typeof commentPageSchema> }
}

export const jiraMarking: Marking = {
  bears: ({ tag }, mark) => tag === tagOf(mark),
  bearsAny: ({ tag }) => tag !== undefined,
}

/** The comments that every member may read, oldest first for each issue. */
export async function readComments(
  jira: JiraRequests,
  project: JiraProject,
  issues: Discussed[],
): Promise<TrackerComment[]> {
  const listed: { id: string; issue: Discussed }[] = []
  for (const issue of issues)
    for (const { id } of await listAll(jira, issue)) listed.push({ id, issue })
  const found = await readWithProperties(jira, listed)
  return listed.flatMap(({ id, issue }) => {
    const comment = found.get(id)
    if (!comment || !isSynced(comment)) return []
    return toComment(comment, { id: issue.id, url: pageOf(project, issue.key) })
  })
}

/** Of the same comments, mostly without a request. */
export async function readCommentIds(jira: JiraRequests, issue: Discussed): Promise<string[]> {
  const listed = await listAll(jira, issue)
  const restricted = listed.filter(({ visibility }) => visibility)
  const found = await readWithProperties(jira, restricted)
  return listed.filter((comment) => isSynced(found.get(comment.id) ?? comment)).map(({ id }) => id)
}

/** Adds Cairn's comment to an issue, or replaces `earlier`. The mark goes in the same request. */
export async function writeComment(
  jira: JiraRequests,
  { isServiceDesk }: JiraProject,
  { showsCustomers }: JiraSettings,
  issue: { id: string; url: string },
  { body, mark, earlier }: { body: string; mark: Mark; earlier?: TrackerComment },
): Promise<TrackerComment> {
  const properties = [
    { key: MARK_PROPERTY, value: markSchema.parse(mark) },
    ...(isServiceDesk ? [{ key: DESK_PROPERTY, value: { internal: !showsCustomers } }] : []),
  ]
  // A restriction that a person has put on it is sent again, or the edit might lift it.
  const visibility =
    earlier && commentSchema.pick({ visibility: true }).parse(JSON.parse(earlier.raw))
  const path = `/issue/${issue.id}/comment`
  const route = earlier ? `PUT ${path}/${earlier.id}` : `POST ${path}`
  const sent = { body: toDocument(body), properties, ...visibility }
  const written = await jira.send(route, commentSchema, sent)

  if (isServiceDesk && !showsCustomers && written.jsdPublic) {
    // Passed on, an outage would have Cairn look, find its comment, and report success.
    const outcome = await jira.send(`DELETE ${path}/${written.id}`, z.unknown()).then(
      () => 'so Cairn deleted it again',
      () => 'and Cairn could not delete it. Delete it in Jira now',
    )
    throw new AppError(
      'tracker-refused',
      `Jira made the comment visible to customers, ${outcome}. Check that the token’s account is an agent of this service desk.`,
    )
  }
  return toComment({ ...written, properties }, issue)
}

/** Cairn's own counts even if it is restricted, or it would be posted again. */
function isSynced({ visibility, properties }: JiraComment): boolean {
  return !visibility || properties.some(({ key }) => key === MARK_PROPERTY)
}

async function listAll({ send }: JiraRequests, { id, fields }: Discussed): Promise<JiraComment[]> {
  const { comments, total = Infinity } = fields.comment ?? {}
  if (comments && comments.length >= total) return comments
  const all: JiraComment[] = []
  for (;;) {
    const query = `orderBy=created&startAt=${all.length}&maxResults=${PAGE_SIZE}`
    const page = await send(`GET /issue/${id}/comment?${query}`, commentPageSchema)
    all.push(...page.comments)
    if (all.length >= page.total || page.comments.length === 0) return all
  }
}

/** By id, as they are now: one that a lagging search still lists may be gone. */
async function readWithProperties(
  { send }: JiraRequests,
  comments: { id: string }[],
): Promise<Map<string, JiraComment>> {
  const found = new Map<string, JiraComment>()
  const waiting = comments.map(({ id }) => id)
  while (waiting.length > 0) {
    const ids = waiting.splice(-PAGE_SIZE)
    const { values, isLast } = await send(
      'POST /comment/list?expand=properties',
      commentListSchema,
      {
        ids: ids.map(Number),
      },
    )
    for (const comment of values) found.set(comment.id, comment)
    const rest = ids.filter((id) => !found.has(id))
    if (isLast === false && rest.length < ids.length) waiting.push(...rest)
  }
  return found
}

function toComment(comment: JiraComment, issue: { id: string; url: string }): TrackerComment {
  const { id, author, body, visibility, properties } = comment
  const mark = markSchema.safeParse(properties.find(({ key }) => key === MARK_PROPERTY)?.value).data
  return {
    id,
    issueId: issue.id,
    url: new URL(`?focusedCommentId=${id}`, issue.url).href,
    author: author?.displayName ?? 'Anonymous',
    authorId: author?.accountId ?? '',
    body: toMarkdown(body),
    raw: JSON.stringify({ body, visibility: visibility ?? undefined }, inFixedForm),
    tag: mark && tagOf(mark),
    createdAt: comment.created,
    updatedAt: comment.updated,
  }
}

function tagOf({ projectKey, kind }: z.infer<typeof markSchema>): string {
  return `${projectKey} ${kind}`
}

/** The order of keys, and the ids that Jira gives to nodes, are nobody's edit. */
function inFixedForm(key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  const entries = Object.entries(value).filter(([name]) => name !== 'localId')
  if (key === 'attrs' && entries.length === 0) return undefined
  return Object.fromEntries(entries.sort(([one], [other]) => (one < other ? -1 : 1)))
}
