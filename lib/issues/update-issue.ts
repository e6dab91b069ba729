import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import { EDITABLE_FIELDS, stateOf } from './issue-model'
import type { UpdateIssueInput } from './issue-schemas'
import { findSections } from './sections'
import { requireIssue } from './stored-issue'
import { reviseIssue } from './write-issues'

export function updateIssue(
  access: Access<'issue.write'>,
  { key, baseVersion, draft }: UpdateIssueInput,
): Promise<void> {
  return writeProject(access, async (write) => {
    const issue = await requireIssue(write.projectId, key)
    if (issue.version !== baseVersion) {
      throw new AppError('conflict', `Someone changed ${issue.key} since you opened it.`)
    }
    const isClosed = stateOf(draft.status) === 'closed'
    const closing = isClosed
      ? { closedAt: issue.state === 'closed' ? issue.closedAt : write.now }
      : { closedAt: null, resolution: '' }
    const editedFields = EDITABLE_FIELDS.filter(
      (field) =>
        issue.editedFields.includes(field) || hashOf(draft[field]) !== hashOf(issue[field]),
    )
    await reviseIssue(write, issue, { ...draft, ...closing, editedFields })

    // Deleting a published section by hand takes the publication back.
    const remaining = findSections(draft.body).map(({ kind }) => kind)
    await db().publication.updateMany({
      where: { issueId: issue.id, status: 'live', kind: { notIn: remaining } },
      data: { status: 'reverted', revertedAt: write.now },
    })
    await recordActivity(write, 'issue.edited', issue.key, draft.title)
  })
}
