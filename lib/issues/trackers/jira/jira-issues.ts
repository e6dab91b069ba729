import { z } from 'zod'
import type { IssueCheck, TrackerIssue } from '../tracker'
import { commentPageSchema } from './jira-comments'
import { pageOf, type JiraProject } from './jira-project'
import { isLevelSynced, type JiraSettings } from './jira-settings'
import { toMarkdown } from './to-markdown'

const named = z.object({ name: z.string() }).nullish()
const reference = z.object({ id: z.string(), key: z.string() })
type Reference = z.infer<typeof reference>

/** What says whether an issue is Cairn's to show. */
const placeSchema = z.object({ project: z.object({ id: z.string() }), security: named })

const fieldsSchema = placeSchema.extend({
  summary: z.string(),
  description: z.unknown().optional(),
  status: z.object({ name: z.string(), statusCategory: z.object({ key: z.string() }) }),
  issuetype: named,
  resolution: named,
  labels: z.array(z.string()).nullish(),
  parent: reference.nullish(),
  created: z.coerce.date(),
  updated: z.coerce.date(),
  resolutiondate: z.coerce.date().nullish(),
  statuscategorychangedate: z.coerce.date().nullish(),
  comment: commentPageSchema.optional(),
})

const linkSchema = z.object({
  type: z.object({ name: z.string(), inward: z.string(), outward: z.string() }),
  inwardIssue: reference.optional(),
  outwardIssue: reference.optional(),
})
const checkedFieldsSchema = placeSchema.extend({
  issuelinks: z.array(linkSchema).default([]),
  comment: commentPageSchema.optional(),
})

export const issueSchema = reference.extend({ fields: fieldsSchema })
export const ISSUE_FIELDS = Object.keys(fieldsSchema.shape)
export const checkedIssueSchema = reference.extend({ fields: checkedFieldsSchema })
export const CHECKED_FIELDS = Object.keys(checkedFieldsSchema.shape)

/** Why Cairn keeps no copy of an issue that Jira gave; null if it does. */
export function whyLeftOut(
  { key, fields }: Reference & { fields: z.infer<typeof placeSchema> },
  project: JiraProject,
  settings: JiraSettings,
): string | null {
  if (fields.project.id !== project.id) return `That issue was moved, and is now ${key}.`
  if (isLevelSynced(settings, fields.security?.name)) return null
  return `${key} has a security level in Jira, so Cairn does not sync it.`
}

export function toIssue(
  { id, key, fields }: z.infer<typeof issueSchema>,
  project: JiraProject,
): TrackerIssue {
  const isClosed = fields.status.statusCategory.key === 'done'
  const closedAt = fields.resolutiondate ?? fields.statuscategorychangedate ?? fields.updated
  return {
    id,
    key,
    url: pageOf(project, key),
    title: fields.summary,
    body: toMarkdown(fields.description),
    status: fields.status.name,
    state: isClosed ? 'closed' : 'open',
    type: fields.issuetype?.name ?? '',
    resolution: fields.resolution?.name ?? '',
    labels: fields.labels ?? [],
    parent: isIn(project, fields.parent) ? fields.parent : null,
    createdAt: fields.created,
    updatedAt: fields.updated,
    closedAt: isClosed ? closedAt : null,
  }
}

/** A link reads "this issue, `outward`, `outwardIssue`", or the same with `inward`. */
export function linksOf(
  { fields }: z.infer<typeof checkedIssueSchema>,
  project: JiraProject,
): Pick<IssueCheck, 'blockedBy' | 'duplicateOf'> {
  // A site may reword a stock link or rename it, so either will do.
  const linked = (stock: string, wording: RegExp): string[] =>
    fields.issuelinks.flatMap(({ type, inwardIssue, outwardIssue }) => {
      const [side, other] = outwardIssue
        ? (['outward', outwardIssue] as const)
        : (['inward', inwardIssue] as const)
      const isMeant = `${side} ${type.name}` === stock || wording.test(type[side])
      return isMeant && isIn(project, other) ? other.id : []
    })
  return {
    blockedBy: linked('inward Blocks', /^(?:(?:is )?blocked by|depends (?:up)?on)$/i),
    duplicateOf: linked('outward Duplicate', /^(?:duplicates|(?:is a )?duplicate of)$/i)[0] ?? null,
  }
}

function isIn({ key }: JiraProject, issue?: Reference | null): issue is Reference {
  return issue?.key.startsWith(`${key}-`) ?? false
}
