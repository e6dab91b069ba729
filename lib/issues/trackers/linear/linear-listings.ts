// Linear charges a query for as many records as it could return, nested lists multiplied, and refuses
// one of over 10,000 points. So nested lists are short, and the rare longer one is read by itself.
import { z } from 'zod'
import type { TrackerIssue } from '../tracker'
import {
  COMMENT_FIELDS,
  commentSchema,
  ISSUE_FIELDS,
  issueSchema,
  named,
  PAGE_INFO,
  pageSchema,
  toIssue,
  type LinearIssue,
  type Page,
} from './linear-records'
import type { Reply, Send } from './linear-requests'

export interface Team {
  id: string
  send: Send
}

export interface Listing<Node> {
  of: 'issues' | 'comments'
  pageSize: number
  fields: string
  schema: z.ZodType<Node>
}

export const ISSUES = {
  of: 'issues',
  pageSize: 50,
  fields: ISSUE_FIELDS,
  schema: issueSchema,
} as const
export const COMMENTS = {
  of: 'comments',
  pageSize: 100,
  fields: COMMENT_FIELDS,
  schema: commentSchema,
} as const

export type ListedPage<Node> = Page<Node> & Omit<Reply<unknown>, 'data'> & { teamKey: string }

/** In the order of creation, which an edit made between two pages does not shift. */
export async function readPage<Node>(
  team: Team,
  { of, pageSize, fields, schema }: Listing<Node>,
  filter: object,
  after?: string,
): Promise<ListedPage<Node>> {
  // Without access, a listing is merely empty. Asking for the team as well makes that an error.
  const query = `query ($team: String!, $filter: ${of === 'issues' ? 'IssueFilter' : 'CommentFilter'}, $after: String) {
    team(id: $team) { key }
    page: ${of}(filter: $filter, first: ${pageSize}, after: $after, orderBy: createdAt, includeArchived: true) {
      nodes { ${fields} } ${PAGE_INFO}
    }
  }`
  const { data, ...reply } = await team.send(
    query,
    { team: team.id, filter, after },
    z.object({ team: z.object({ key: z.string() }), page: pageSchema(schema) }),
  )
  return { ...data.page, ...reply, teamKey: data.team.key }
}

export async function readAll<Node>(
  team: Team,
  listing: Listing<Node>,
  filter: object,
): Promise<ListedPage<Node>> {
  let page = await readPage(team, listing, filter)
  const { nodes } = page
  while (page.next) {
    page = await readPage(team, listing, filter, page.next)
    nodes.push(...page.nodes)
  }
  return { ...page, nodes }
}

export const inTeam = ({ id }: Team): object => ({ team: { id: { eq: id } } })
export const onIssues = (ids: string[]): object => ({ issue: { id: { in: ids } } })

/** The whole of one of an issue's lists, whose first page came with the issue. */
export async function readRest<Node>(
  { send }: Team,
  issueId: string,
  { nodes: first, next }: Page<Node>,
  list: { name: string; fields: string; schema: z.ZodType<Node>; includeArchived: boolean },
): Promise<Node[]> {
  const query = `query ($id: String!, $after: String) {
    issue(id: $id) {
      page: ${list.name}(first: 100, after: $after, includeArchived: ${list.includeArchived}) {
        nodes { ${list.fields} } ${PAGE_INFO}
      }
    }
  }`
  const schema = z.object({ issue: z.object({ page: pageSchema(list.schema) }) })
  const nodes = [...first]
  for (let after = next; after;) {
    const { page } = (await send(query, { id: issueId, after }, schema)).data.issue
    nodes.push(...page.nodes)
    after = page.next
  }
  return nodes
}

export async function completeIssue(team: Team, issue: LinearIssue): Promise<TrackerIssue> {
  const list = { name: 'labels', fields: 'name', schema: named, includeArchived: false }
  const labels = await readRest(team, issue.id, issue.labels, list)
  return toIssue(
    issue,
    labels.map(({ name }) => name),
  )
}
