'use server'

import { createFromDraft, createFromDraftSchema } from '@/lib/issues/create-from-draft'
import { createIssue } from '@/lib/issues/create-issue'
import { deleteIssue, restoreIssue } from '@/lib/issues/delete-issue'
import {
  issueDraftSchema,
  issueTargetSchema,
  restoreIssueSchema,
  updateIssueSchema,
} from '@/lib/issues/issue-schemas'
import { updateIssue } from '@/lib/issues/update-issue'
import { publishSchema, revertSchema } from '@/lib/outputs/building/report-schemas'
import { answerHit } from '@/lib/outputs/feedback/answer-hit'
import { answerSchema } from '@/lib/outputs/feedback/feedback-schemas'
import { publishPreviewed } from '@/lib/outputs/publishing/publish-output'
import { revertPublication } from '@/lib/outputs/publishing/revert-publication'
import { projectAction } from '@/lib/web/actions'

export const createIssueAction = projectAction('issue.write', issueDraftSchema, createIssue)

export const createFromDraftAction = projectAction(
  'issue.write',
  createFromDraftSchema,
  createFromDraft,
)

export const updateIssueAction = projectAction('issue.write', updateIssueSchema, updateIssue)

export const deleteIssueAction = projectAction('issue.write', issueTargetSchema, deleteIssue)

export const restoreIssueAction = projectAction('issue.write', restoreIssueSchema, restoreIssue)

export const publishAction = projectAction('issue.publish', publishSchema, publishPreviewed)

export const revertAction = projectAction(
  'issue.publish',
  revertSchema,
  (access, { publicationId }) => revertPublication(access, publicationId),
)

export const answerHitAction = projectAction(
  'feedback.give',
  answerSchema,
  async (access, input) => {
    const { key, entry } = await answerHit(access, input)
    return { key, archivedWith: entry?.status === 'archived' ? entry.confidence : null }
  },
)
