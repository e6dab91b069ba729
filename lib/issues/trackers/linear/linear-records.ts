// Each selection of fields stands beside the schema that reads it.
import { z } from 'zod'
import type { TrackerComment, TrackerIssue } from '../tracker'
import { withoutAutolinks, withoutTitleSlugs } from './linear-text'

const date = z.iso.datetime({ offset: true }).transform((text) => new Date(text))
/** It goes into pages, and into Markdown links. */
const webUrl = z.url({ protocol: /^https?$/ }).regex(/^[^\s()<>]+$/)
export const named = z.object({ name: z.string() })
export const identified = z.object({ id: z.string() })

/** By the type of a state that is not open. */
const RESOLUTIONS: Record<string, string | undefined> = {
  completed: 'Completed',
  canceled: 'Canceled',
  duplicate: 'Duplicate',
}

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }'

export interface Page<Node> {
  nodes: Node[]
  /** Absent on the last page. */
  next?: string
}

export function pageSchema<Node>(node: z.ZodType<Node>): z.ZodType<Page<Node>> {
  const pageInfo = z.union([
    z.object({ hasNextPage: z.literal(true), endCursor: z.string() }),
    z.object({ hasNextPage: z.literal(false) }),
  ])
  return z.object({ nodes: z.array(node), pageInfo }).transform(({ nodes, pageInfo }) => ({
    nodes,
    next: pageInfo.hasNextPage ? pageInfo.endCursor : undefined,
  }))
}

export const ISSUE_FIELDS = `
  id identifier previousIdentifiers url title description trashed
  createdAt updatedAt completedAt canceledAt archivedAt
  team { id }
  state { name type }
  parent { id identifier team { id } }
  labels(first: 20) { nodes { name } ${PAGE_INFO} }`

export const issueSchema = z.object({
  id: z.string(),
  identifier: z.string(),
  previousIdentifiers: z.array(z.string()),
  url: webUrl,
  title: z.string(),
  description: z.string().nullable(),
  trashed: z.boolean().nullable(),
  createdAt: date,
  updatedAt: date,
  completedAt: date.nullable(),
  canceledAt: date.nullable(),
  archivedAt: date.nullable(),
  team: identified,
  state: named.extend({ type: z.string() }),
  parent: identified.extend({ identifier: z.string(), team: identified }).nullable(),
  labels: pageSchema(named),
})
export type LinearIssue = z.output<typeof issueSchema>

export const COMMENT_FIELDS = `
  id issueId body url createdAt updatedAt
  user { id name } externalUser { name } botActor { name }`

export const commentSchema = z
  .object({
    id: z.string(),
    issueId: z.string(),
    body: z.string(),
    url: webUrl,
    createdAt: date,
    updatedAt: date,
    user: identified.extend(named.shape).nullable(),
    /** Someone who wrote in a synced thread, such as in Slack. */
    externalUser: named.nullable(),
    botActor: z.object({ name: z.string().nullable() }).nullable(),
  })
  .transform(({ user, externalUser, botActor, body, ...comment }): TrackerComment => ({
    ...comment,
    author: (user ?? externalUser ?? botActor)?.name ?? '',
    authorId: user?.id ?? '',
    body: withoutAutolinks(body),
    raw: withoutTitleSlugs(body),
  }))

export function toIssue(issue: LinearIssue, labels: string[]): TrackerIssue {
  const { parent, team } = issue
  const resolution = resolutionOf(issue)
  return {
    id: issue.id,
    key: issue.identifier,
    formerKeys: issue.previousIdentifiers,
    url: issue.url,
    title: issue.title,
    body: withoutAutolinks(issue.description ?? ''),
    status: issue.state.name,
    state: resolution ? 'closed' : 'open',
    type: labels.some((label) => /\bbug\b/i.test(label)) ? 'bug' : '',
    resolution,
    labels,
    parent: parent?.team.id === team.id ? { id: parent.id, key: parent.identifier } : null,
    createdAt: issue.createdAt,
    updatedAt: issue.updatedAt,
    closedAt: resolution ? (issue.completedAt ?? issue.canceledAt ?? issue.archivedAt) : null,
  }
}

/** Empty for an open issue. One that was archived unfinished is on nobody's board, so it is not open. */
function resolutionOf({ state, archivedAt }: LinearIssue): string {
  // Before duplicates had a type of their own, they had a canceled state of that name.
  if (state.type === 'canceled' && /^duplicate$/i.test(state.name)) return 'Duplicate'
  return RESOLUTIONS[state.type] ?? (archivedAt ? 'Archived' : '')
}
