import { z } from 'zod'
import { groupBy } from '@/lib/core/lists'
import type { IssueCheck } from '../tracker'
import { inTeam, onIssues, readAll, readRest, type Team } from './linear-listings'
import { identified, PAGE_INFO, pageSchema } from './linear-records'

const otherSchema = identified.extend({ identifier: z.string(), trashed: z.boolean().nullable() })
const relationSchema = z.object({ type: z.string(), other: otherSchema })

/** A relation goes from the blocker to the blocked, and from the duplicate to the original. */
const OUTWARD = relationList('relations', 'relatedIssue')
const INWARD = relationList('inverseRelations', 'issue')

const CHECKED = {
  of: 'issues',
  fields: `id trashed ${[OUTWARD, INWARD]
    .map(
      ({ name, fields }) =>
        `${name}(first: 10, includeArchived: true) { nodes { ${fields} } ${PAGE_INFO} }`,
    )
    .join(' ')}`,
  schema: identified.extend({
    trashed: z.boolean().nullable(),
    relations: pageSchema(relationSchema),
    inverseRelations: pageSchema(relationSchema),
  }),
} as const

const COMMENT_IDS = {
  of: 'comments',
  pageSize: 250,
  fields: 'id issueId',
  schema: identified.extend({ issueId: z.string() }),
} as const

export async function checkIssues(team: Team, ids: string[]): Promise<IssueCheck[]> {
  if (ids.length === 0) return []
  const filter = { ...inTeam(team), id: { in: ids } }
  const { nodes, teamKey } = await readAll(team, { ...CHECKED, pageSize: ids.length }, filter)
  const comments = await readAll(team, COMMENT_IDS, onIssues(ids))
  const commentsByIssue = groupBy(comments.nodes, ({ issueId }) => issueId)
  const linked = (relations: z.output<typeof relationSchema>[], wanted: string): string[] =>
    relations
      .filter(({ type, other }) => type === wanted && !other.trashed)
      .flatMap(({ other }) => (other.identifier.startsWith(`${teamKey}-`) ? other.id : []))

  const issueChecks: IssueCheck[] = []
  for (const { id, trashed, relations, inverseRelations } of nodes) {
    if (trashed) continue
    issueChecks.push({
      id,
      commentIds: commentsByIssue.get(id)?.map((comment) => comment.id) ?? [],
      blockedBy: linked(await readRest(team, id, inverseRelations, INWARD), 'blocks'),
      duplicateOf: linked(await readRest(team, id, relations, OUTWARD), 'duplicate')[0] ?? null,
    })
  }
  return issueChecks
}

function relationList(
  name: string,
  otherEnd: string,
): { name: string; fields: string; schema: typeof relationSchema; includeArchived: true } {
  const fields = `type other: ${otherEnd} { id identifier trashed }`
  return { name, fields, schema: relationSchema, includeArchived: true }
}
