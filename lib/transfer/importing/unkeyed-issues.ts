// A table that was imported without its column of ids gave its issues made-up ones. That column was
// kept with each record, so the rows can be tied to their issues, even where they were reworded.
import { groupBy, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { sourceTextSchema } from '@/lib/db/records/source'
import type { IssueRecord } from '@/lib/formats/format'
import { NOT_DELETED } from '@/lib/model/issue'
import type { ImportContext } from './import-context'
import { toKnown, type KnownRecord, type Match } from './match-records'
import type { Comparable } from './same-record'

type IssueMatch = Match<IssueRecord>

interface Candidate {
  known: KnownRecord
  isCurated: boolean
}

/** Pairs new rows with such issues. `copies` are the ids of further issues that one row had made. */
export async function matchUnkeyedIssues(
  { projectId }: ImportContext,
  given: IssueMatch[],
): Promise<{ matches: IssueMatch[]; copies: string[] }> {
  const columns = unique(
    given.flatMap(({ status, value }) => (status === 'new' && value.idColumn) || []),
  )
  if (!projectId || columns.length === 0) return { matches: given, copies: [] }
  const taken = new Set(given.map((match) => 'known' in match && match.known.id))
  const candidates = new Map<string, Map<string, Candidate[]>>()
  for (const column of columns) candidates.set(column, await findByCell(projectId, column))

  const candidatesOf = ({ status, sourceId, value }: IssueMatch): Candidate[] =>
    (status === 'new' && sourceId && candidates.get(value.idColumn ?? '')?.get(sourceId)) || []
  // Two tables may both have a BUG-1. An earlier one is of this tracker if they have a row in common.
  const related = new Set(
    given.flatMap((match) =>
      candidatesOf(match)
        .filter(({ known }) => known.marks.title === match.marks.title)
        .map(({ known }) => `${fileOf(match)} ${fileOf(known)}`),
    ),
  )
  const isOfSameTracker = (match: IssueMatch, known: KnownRecord): boolean =>
    fileOf(known) === fileOf(match) || related.has(`${fileOf(match)} ${fileOf(known)}`)

  const copies: string[] = []
  const matches = given.map((match): IssueMatch => {
    const { sourceId, marks } = match
    if (match.status !== 'new' || !sourceId) return match
    // Every tracker has an issue 1, while FB-1 names its project.
    const [heir, ...others] = candidatesOf(match)
      .filter(({ known }) => !taken.has(known.id) && isOfSameTracker(match, known))
      .filter(({ known }) => /^\p{L}.*-\d/u.test(sourceId) || known.marks.title === marks.title)
      .sort((a, b) => Number(b.isCurated) - Number(a.isCurated))
    if (!heir) return match
    for (const { known } of [heir, ...others]) taken.add(known.id)
    copies.push(...others.flatMap(({ known, isCurated }) => (isCurated ? [] : known.targetId!)))
    return { ...match, status: 'changed', known: heir.known, newRecordId: match.recordId }
  })
  return { matches, copies }
}

function fileOf({ store, marks }: Comparable): string {
  return `${store} ${marks.origin}`
}

/** The latest first. */
async function findByCell(projectId: string, column: string): Promise<Map<string, Candidate[]>> {
  const rows = await db().sourceRecord.findMany({
    where: {
      projectId,
      format: 'csv',
      original: { contains: `${JSON.stringify(column)}:[` },
      issue: { ...NOT_DELETED, trackerSource: null },
    },
    omit: { attachments: true },
    include: {
      issue: {
        select: {
          editedFields: true,
          _count: { select: { publications: true, judgements: true } },
        },
      },
    },
    orderBy: [{ importedAt: 'desc' }, { id: 'asc' }],
  })
  const candidates = rows.map((row) => {
    const { editedFields, _count: counts } = row.issue!
    const isEdited = Array.isArray(editedFields) && editedFields.length > 0
    const [cell] = [sourceTextSchema.parse(row.original)[column]].flat()
    const isCurated = isEdited || counts.publications + counts.judgements > 0
    return { known: toKnown(row), isCurated, cell: String(cell).trim() }
  })
  return groupBy(candidates, ({ cell }) => cell)
}
