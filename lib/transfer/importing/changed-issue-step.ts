import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import type { Marks } from '@/lib/db/records/source'
import type { IssueRecord } from '@/lib/formats/format'
import { issueMark } from '@/lib/formats/issue-marks'
import { findIssue } from '@/lib/issues/find-issue'
import { reviseIssue, type IssueChanges } from '@/lib/issues/write-issues'
import type { IssueContent } from '@/lib/model/issue'
import { carryPublications } from '@/lib/outputs/publishing/carry-publications'
import type { Write } from '@/lib/projects/write-project'
import { unredact } from '../unredact'
import { findDelivered, noteTaken } from './exported-edits'
import type { ImportContext } from './import-context'
import type { Step } from './import-step'
import type { Outcome } from './import-summary'
import { isUnchangedSince, untakenMark } from './incoming-issue'
import { reportIssue, sourcedFields, type IssueKeys } from './issue-keys'
import type { KnownMatch } from './match-records'
import { renameIssue } from './rename-issue'
import { wasImportedMeanwhile, rememberChange, withEarlierAttachments } from './source-records'

type Changed = KnownMatch<IssueRecord>

interface Decision {
  outcome: Outcome
  /** Absent if there is nothing to store, or even to remember. */
  update?: { issue: Issue; changes: IssueChanges; marks: Marks }
}

/** Takes what the source changed. A field that someone edited in Cairn stays as they left it. */
export function changedIssueStep(
  context: ImportContext,
  match: Changed,
  keys: IssueKeys,
): Step<Decision> {
  return {
    async decide() {
      const decision = await decideChange(context, match, sourcedFields(match, keys))
      reportIssue(context, decision.outcome, match, keys)
      return decision
    },
    apply: (write, decision) => applyChange(write, match, decision, keys.keyOf(match)),
  }
}

async function decideChange(
  context: ImportContext,
  match: Changed,
  sourced: IssueContent & IssueChanges,
): Promise<Decision> {
  if (await wasImportedMeanwhile(match)) return { outcome: 'unchanged' }
  const { known, value } = match
  const row = known.targetId && (await db().issue.findUnique({ where: { id: known.targetId } }))
  // Once an issue is synced, its tracker knows better than any file.
  if (!row || row.trackerSource) return { outcome: 'skipped' }
  const issue = toIssue(row)

  const changes: IssueChanges = { ...sourced }
  if (match.newRecordId) changes.sourceId = match.sourceId
  const marks = { ...match.marks }
  for (const field of value.unstated ?? []) {
    delete changes[field]
    if (field in known.marks) marks[field] = known.marks[field]!
  }
  if (!changes.status) delete changes.state
  // A closing date says that an issue is closed, but the lack of one does not say that it is open.
  if (value.closedAt && !changes.status && issue.state === 'open')
    Object.assign(changes, { status: sourced.status, state: 'closed', closedAt: value.closedAt })
  // A file can hold a closed item without saying how or when it was closed.
  if ((changes.state ?? issue.state) === 'closed') {
    if (!changes.resolution) delete changes.resolution
    if (!changes.closedAt || (issue.resolution && !sourced.resolution)) delete changes.closedAt
  } else if (changes.status && issue.state === 'closed') {
    Object.assign(changes, {
      resolution: changes.resolution ?? '',
      closedAt: changes.closedAt ?? null,
    })
  }
  const delivered = await findDelivered(match, issue)
  if (marks.body === known.marks.body && !delivered.includes('body')) delete changes.body
  const editedFields = issue.editedFields.filter((field) => !delivered.includes(field))
  keepEdits(context, { ...match, marks }, { ...issue, editedFields }, changes)

  const isNews = !value.unstated || (await addsAnything(issue, changes, value))
  return { outcome: isNews ? 'updated' : 'unchanged', update: { issue, changes, marks } }
}

async function applyChange(
  write: Write,
  match: Changed,
  { outcome, update }: Decision,
  key: string,
): Promise<void> {
  if (!update) return
  const { known, value } = match
  const { issue, changes, marks } = update
  if (match.newRecordId && !(await findIssue(write.projectId, key)))
    await renameIssue(write, issue, key)
  if (changes.body !== undefined && !changes.editedFields?.includes('body'))
    changes.body = await carryPublications(write, issue.id, changes.body)
  if (outcome === 'updated')
    await noteTaken(match, await reviseIssue(write, issue, changes, value.comments))
  const attachments = await withEarlierAttachments(known.id, value.attachments ?? [])
  await rememberChange(write, { ...match, marks, value: { ...value, attachments } })
}

/** Takes the edited fields out of the changes, and marks those that the source has changed too. */
function keepEdits(
  context: ImportContext,
  { known, marks, value, place }: Changed & { marks: Marks },
  issue: Issue,
  changes: IssueChanges,
): void {
  const theirs = value.content
  const isStated = (field: keyof IssueContent): boolean => !value.unstated?.includes(field)
  changes.editedFields = issue.editedFields.filter(
    (field) => !isStated(field) || hashOf(issue[field]) !== hashOf(theirs[field]),
  )
  for (const field of changes.editedFields) {
    delete changes[field]
    if (field === 'status')
      Object.assign(changes, { state: undefined, closedAt: undefined, resolution: undefined })
    if (!isStated(field) || isUnchangedSince(field, theirs, known.marks, issue)) {
      if (known.marks[untakenMark(field)]) marks[untakenMark(field)] = 'yes'
      // Words that once counted as secrets come back.
      if (field === 'body' || field === 'title')
        changes[field] = unredact(issue[field], theirs[field])
    } else if (!(issue.earlierMarks ?? []).includes(issueMark(field, theirs))) {
      marks[untakenMark(field)] = 'yes'
      const name = field === 'body' ? 'description' : field
      context.warn(
        place,
        `The ${name} of ${issue.key} changed both in its source and in Cairn. Cairn's was kept.`,
      )
    }
  }
}

/** A table that is read with fewer columns differs from its last import, though it says nothing new. */
async function addsAnything(
  issue: Issue,
  changes: IssueChanges,
  { comments }: IssueRecord,
): Promise<boolean> {
  const isChange = ([field, value]: [string, unknown]): boolean =>
    value !== undefined && hashOf(value) !== hashOf(issue[field as keyof IssueChanges])
  if (Object.entries(changes).some(isChange)) return true
  if (comments.length === 0) return false
  const stored = await db().issueComment.findMany({ where: { issueId: issue.id } })
  return comments.some(({ sourceId, body }) =>
    stored.every((other) => other.sourceId !== sourceId || other.body !== body),
  )
}
