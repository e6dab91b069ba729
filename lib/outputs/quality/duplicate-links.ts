import { db } from '@/lib/db/client'
import { tryParseJson } from '@/lib/formats/reading/json'
import { NOT_DELETED } from '@/lib/model/issue'
import type { IssueCandidate } from '@/lib/ranking/hit'
import { issueIdsIn } from '@/lib/ranking/signals/references'
import type { TextIndex } from '@/lib/ranking/text-index'

/** Anywhere in a sentence, unless that denies it. Its group is the other issue, as people write it. */
const DUPLICATE_OF =
  /(?<!(?:\b(?:not|possibl[ey]|maybe)|n['’]t) (?:(?:think|believe|sure) [\w'’ ]{1,20})?(?:an? )?)\bduplicate of:? +(?:(?:issue|bug|ticket) )?(\S+)/gi
/** Jira's column, and what other exports call it. */
const LINK_FIELD = /^(?:outward.*duplicate.*|dup(?:licate|e)[ _]?of)$/i

/** PostgreSQL's `contains` minds letter case. */
const mentions = <Field extends string>(field: Field): Record<Field, { contains: string }>[] =>
  ['uplicate', 'UPLICATE'].map(
    (contains) => ({ [field]: { contains } }) as Record<Field, { contains: string }>,
  )

/** Pairs of an issue and an earlier one that the tracker's own people called duplicates, newest first. */
export async function findDuplicateLinks(
  projectId: string,
  index: TextIndex<IssueCandidate>,
  limit: number,
): Promise<{ later: IssueCandidate; earlier: IssueCandidate }[]> {
  const rows = await db().issue.findMany({
    where: {
      projectId,
      ...NOT_DELETED,
      OR: [
        { duplicateOf: { not: null } },
        ...mentions('resolution'),
        ...mentions('status'),
        { labelRows: { some: { label: 'duplicate' } } },
        { state: 'closed', comments: { some: { body: { contains: 'uplicate of' } } } },
      ],
    },
    select: {
      id: true,
      key: true,
      status: true,
      resolution: true,
      duplicateOf: true,
      comments: { select: { body: true }, orderBy: [{ createdAt: 'desc' }, { position: 'desc' }] },
      sourceRecord: { select: { original: true } },
    },
    orderBy: { createdAt: 'desc' },
    take: limit,
  })

  return rows.flatMap(({ id, key, status, resolution, duplicateOf, comments, sourceRecord }) => {
    const issue = index.get(id)
    if (!issue) return []
    const texts = [resolution, ...comments.map(({ body }) => body)]
    const stated = texts.flatMap((text) =>
      Array.from(text.matchAll(DUPLICATE_OF), ([, name]) => name!),
    )
    const isMarked =
      /^(?:closed\W+(?:as )?(?:a )?)?duplicate\b/i.test(resolution || status) ||
      issue.labels.includes('duplicate')
    const names = [
      ...(duplicateOf ? [duplicateOf] : []),
      ...[...linkedIn(sourceRecord?.original), ...stated].flatMap((name) => readingsOf(name, key)),
      // Whoever closes an issue as a duplicate usually names the other in their last comment.
      ...(isMarked ? issueIdsIn(texts.slice(0, 2).join('\n'), key) : []),
    ]
    const other = names
      .map((name) => index.named(name)?.item)
      .find((item) => item && item !== issue)
    if (!other) return []
    return other.createdAt <= issue.createdAt
      ? [{ later: issue, earlier: other }]
      : [{ later: other, earlier: issue }]
  })
}

function linkedIn(original = '{}'): string[] {
  return Object.entries(tryParseJson(original) ?? {})
    .filter(([field]) => LINK_FIELD.test(field))
    .flatMap(([, value]) => [value].flat().map(String))
}

function readingsOf(name: string, ownKey: string): string[] {
  const bare = name.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '')
  return [...issueIdsIn(`${name} #${bare}`, ownKey), bare]
}
