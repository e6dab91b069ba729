import { z } from 'zod'
import { AppError } from '@/lib/core/app-error'
import { humanise } from '@/lib/core/wording'
import type { TrackerComment, TrackerIssue } from '../tracker'

const date = z.iso.datetime({ offset: true })
/** It goes into pages, and into Markdown links. */
const webUrl = z.url({ protocol: /^https?$/ }).regex(/^[^\s()<>]+$/)
const id = z.union([z.number(), z.bigint()]).transform(String)
const named = z.union([
  z.string(),
  z.object({ name: z.string().nullish() }).transform(({ name }) => name ?? ''),
])

export const userSchema = z.object({ login: z.string() })

export const repositorySchema = z.object({
  id,
  full_name: z.string(),
  html_url: webUrl,
  private: z.boolean(),
  has_issues: z.boolean().default(true),
})

export const issueSchema = z.object({
  number: id,
  title: z.string(),
  body: z.string().nullish(),
  state: z.string(),
  state_reason: z.string().nullish(),
  type: named.nullish(),
  labels: z.array(named).default([]),
  html_url: webUrl,
  repository_url: z.string().default(''),
  parent_issue_url: z.string().nullish(),
  pull_request: z.unknown().optional(),
  created_at: date,
  updated_at: date,
  closed_at: date.nullish(),
})

export const commentSchema = z.object({
  id,
  body: z.string().nullish(),
  user: userSchema.nullish(),
  html_url: webUrl,
  issue_url: z.string(),
  created_at: date,
  updated_at: date,
})

export function parseReply<Schema extends z.ZodType>(
  schema: Schema,
  data: unknown,
): z.output<Schema> {
  const { success, data: parsed } = schema.safeParse(data)
  if (success) return parsed
  throw new AppError(
    'unavailable',
    'The reply was cut short, or is not from GitHub’s API. Check the address.',
  )
}

export function toIssue(issue: z.output<typeof issueSchema>): TrackerIssue {
  const labels = issue.labels.filter(Boolean)
  const isOwnParent = issue.parent_issue_url?.startsWith(`${issue.repository_url}/issues/`)
  const parent = isOwnParent && numberIn(issue.parent_issue_url!)
  return {
    id: issue.number,
    key: issue.number,
    url: issue.html_url,
    title: issue.title,
    body: issue.body ?? '',
    status: issue.state,
    state: issue.state === 'closed' ? 'closed' : 'open',
    type: issue.type ?? (labels.some((label) => /\bbug\b/i.test(label)) ? 'bug' : ''),
    resolution: issue.state === 'closed' ? humanise(issue.state_reason ?? '') : '',
    labels,
    parent: parent ? { id: parent, key: parent } : null,
    createdAt: new Date(issue.created_at),
    updatedAt: new Date(issue.updated_at),
    closedAt: issue.closed_at ? new Date(issue.closed_at) : null,
  }
}

export function toComment(comment: z.output<typeof commentSchema>): TrackerComment {
  return {
    id: comment.id,
    issueId: numberIn(comment.issue_url),
    author: comment.user?.login ?? '',
    authorId: comment.user?.login ?? '',
    body: comment.body ?? '',
    raw: comment.body ?? '',
    url: comment.html_url,
    createdAt: new Date(comment.created_at),
    updatedAt: new Date(comment.updated_at),
  }
}

function numberIn(issueUrl: string): string {
  return issueUrl.slice(issueUrl.lastIndexOf('/') + 1)
}
