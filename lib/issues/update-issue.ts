import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import type { Issue } from '@/lib/db/records/issue'
import { marksSchema } from '@/lib/db/records/source'
import {
  EDITABLE_FIELDS,
  ISSUE_STATES,
  stateOf,
  type EditableField,
  type IssueState,
} from '@/lib/model/issue'
import { writeProject } from '@/lib/projects/write-project'
import { requireIssue, requireIssueVersion } from './find-issue'
import type { UpdateIssueInput } from './issue-schemas'
import { trackerOf } from './trackers/stored-tracker'
import { noticeRemovedSections, noticeReturnedSections, reviseIssue } from './write-issues'

/** Returns the fields that counted as edited before, which undoing it takes. */
export function updateIssue(
  access: Access<'issue.write'>,
  { key, baseVersion, draft, editedBefore }: UpdateIssueInput,
): Promise<EditableField[]> {
  return writeProject(access, async (write) => {
    const issue = await requireIssue(write.projectId, key)
    requireIssueVersion(issue, baseVersion)
    const tracker = await trackerOf(issue)
    if (tracker)
      throw new AppError('invalid', `${issue.key} is synced from ${tracker.label}. Edit it there.`)
    const state = await stateWith(issue, draft.status)
    const closing =
      state === 'closed'
        ? { closedAt: issue.state === 'closed' ? issue.closedAt : write.now }
        : { closedAt: null, resolution: '' }
    const editedFields =
      editedBefore ??
      EDITABLE_FIELDS.filter(
        (field) =>
          issue.editedFields.includes(field) || hashOf(draft[field]) !== hashOf(issue[field]),
      )
    await reviseIssue(write, issue, { ...draft, ...closing, state, editedFields })

    await noticeRemovedSections(write, issue.id, draft.body)
    await noticeReturnedSections(write, issue, draft.body)
    write.emit({ type: 'issue.edited', issue })
    return issue.editedFields
  })
}

/** A tracker's own status, such as "Released", keeps the meaning that its file gave it. */
async function stateWith(issue: Issue, status: string): Promise<IssueState> {
  if (status === issue.status) return issue.state
  const record = await db().sourceRecord.findUnique({
    where: { issueId: issue.id },
    select: { marks: true },
  })
  const marks = record && marksSchema.parse(record.marks)
  const stated =
    marks?.status === status ? ISSUE_STATES.find((state) => state === marks.state) : undefined
  return stated ?? stateOf(status)
}
