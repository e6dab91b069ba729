import { z } from 'zod'
import { cursorQuerySchema } from '@/lib/core/cursor'
import { versionNumber } from '@/lib/core/validation'
import { createIssue } from '@/lib/issues/create-issue'
import { getIssue } from '@/lib/issues/get-issue'
import { issueDraftSchema } from '@/lib/issues/issue-schemas'
import { resolveIssue } from '@/lib/issues/trackers/resolve-issue'
import { updateIssue } from '@/lib/issues/update-issue'
import { issueIdSchema, verdictSchema } from '@/lib/workflows/agents/agent-schemas'
import { submitVerdict } from '@/lib/workflows/agents/agent-verdicts'
import { pageIssues } from '@/lib/workflows/agents/page-records'
import { pageSchema, projectEndpoint } from '../endpoint'
import { feedbackJson, feedbackJsonSchema } from '../feedback-json'
import { issueJson, issuesJson } from '../json-forms'
import { issueJsonSchema } from '../json-schemas'

const params = z.object({ id: issueIdSchema })
const changesSchema = issueDraftSchema.partial().strict()
const BLANK = { body: '', status: 'open', type: '', labels: [] }

export const ISSUE_ENDPOINTS = [
  projectEndpoint(
    'project.read',
    {
      name: 'listIssues',
      method: 'GET',
      path: '/issues',
      summary: 'The issues, in the order that Cairn got them',
      query: cursorQuerySchema.extend({ state: z.enum(['open', 'closed']).optional() }),
      reply: pageSchema(issueJsonSchema),
    },
    async (access, { query }) => {
      const { items, nextCursor } = await pageIssues(access, query)
      return { items: await issuesJson(access, items), nextCursor }
    },
  ),

  projectEndpoint(
    'issue.write',
    {
      name: 'createIssue',
      method: 'POST',
      path: '/issues',
      summary: 'Add an issue to Cairn. Unlike the other writes, sending it twice makes two',
      body: changesSchema.extend({ title: issueDraftSchema.shape.title }),
      reply: issueJsonSchema,
    },
    async (access, { body }) =>
      issueJson(access, await getIssue(access, await createIssue(access, { ...BLANK, ...body }))),
  ),

  projectEndpoint(
    'project.read',
    {
      name: 'getIssue',
      method: 'GET',
      path: '/issues/{id}',
      params,
      summary: 'An issue with its comments. One that has not been synced yet is fetched',
      reply: issueJsonSchema.extend({
        comments: z.array(z.object({ author: z.string(), body: z.string(), createdAt: z.date() })),
      }),
    },
    async (access, { params: { id } }) => {
      const issue = await getIssue(access, (await resolveIssue(access, id)).key)
      return { ...(await issueJson(access, issue)), comments: issue.comments }
    },
  ),

  projectEndpoint(
    'issue.write',
    {
      name: 'updateIssue',
      method: 'PATCH',
      path: '/issues/{id}',
      params,
      summary: 'Change an issue that is not synced from a tracker',
      body: changesSchema.extend({
        version: versionNumber.describe('The version that you read. A later one is a conflict.'),
      }),
      reply: issueJsonSchema,
    },
    async (access, { params: { id }, body: { version, ...changes } }) => {
      const { key, title, body, status, type, labels } = await getIssue(access, id)
      await updateIssue(access, {
        key,
        baseVersion: version,
        draft: { title, body, status, type, labels, ...changes },
      })
      return issueJson(access, await getIssue(access, key))
    },
  ),

  projectEndpoint(
    'feedback.give',
    {
      name: 'giveFeedbackOnIssue',
      method: 'POST',
      path: '/issues/{id}/feedback',
      params,
      summary: 'Say that this issue, listed as similar work for a task, helped or was irrelevant',
      body: verdictSchema
        .omit({ note: true })
        .extend({
          verdict: z.enum(['helped', 'irrelevant', 'none'], 'Say helped, irrelevant or none.'),
        })
        .strict(),
      reply: feedbackJsonSchema,
    },
    async (access, { params: { id }, body }) => {
      const answered = await submitVerdict(
        access,
        { type: 'issue', key: id },
        { ...body, note: '' },
      )
      return feedbackJson(answered, body)
    },
  ),
]
