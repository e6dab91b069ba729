import { z } from 'zod'
import { AppError } from '@/lib/core/app-error'
import type { Connection, IssueCheck, Tracker } from '../tracker'
import { readChanges } from './jira-changes'
import { readCommentIds, readComments, writeComment } from './jira-comments'
import {
  CHECKED_FIELDS,
  checkedIssueSchema,
  ISSUE_FIELDS,
  issueSchema,
  linksOf,
  toIssue,
  whyLeftOut,
} from './jira-issues'
import { checkAccess, describeProject, pageOf, readProject, type JiraProject } from './jira-project'
import { jiraRequests } from './jira-requests'
import type { JiraSettings } from './jira-settings'

const accountSchema = z.object({ accountId: z.string(), displayName: z.string() })
const checkedSchema = z.object({ issues: z.array(checkedIssueSchema).default([]) })

export function jiraTracker(connection: Connection<JiraSettings>): Tracker {
  const { settings } = connection
  const jira = jiraRequests(connection)
  let known: JiraProject | undefined
  const project = async (): Promise<JiraProject> => (known ??= await readProject(jira, connection))

  /** Jira finds an issue by its id or any key that it has had, wherever it is now. */
  async function readIssue(idOrKey: string): Promise<z.infer<typeof issueSchema>> {
    const route = `GET /issue/${encodeURIComponent(idOrKey)}?fields=${ISSUE_FIELDS.join()}`
    const issue = await jira.send(route, issueSchema)
    const reason = whyLeftOut(issue, await project(), settings)
    if (reason) throw new AppError('gone', reason)
    return issue
  }

  return {
    async describe() {
      known = await readProject(jira, connection)
      return describeProject(jira, known, settings)
    },
    async whoAmI() {
      const { accountId, displayName } = await jira.send('GET /myself', accountSchema)
      return { id: accountId, name: displayName }
    },
    checkAccess: async () => checkAccess(jira, await project()),

    async *changes(cursor) {
      yield* readChanges(jira, await project(), settings, cursor)
    },

    // Not a search, which lags, and fails if one of the issues is gone.
    async checkIssues(ids) {
      const asked = { issueIdsOrKeys: ids, fields: CHECKED_FIELDS }
      const { issues } = await jira.send('POST /issue/bulkfetch', checkedSchema, asked)
      const here = await project()
      const checks: IssueCheck[] = []
      for (const issue of issues.filter((issue) => !whyLeftOut(issue, here, settings))) {
        const commentIds = await readCommentIds(jira, issue)
        checks.push({ id: issue.id, commentIds, ...linksOf(issue, here) })
      }
      return checks
    },

    getIssue: async (idOrKey) => toIssue(await readIssue(idOrKey), await project()),
    listComments: async (id) => readComments(jira, await project(), [await readIssue(id)]),
    async addComment(id, body, mark) {
      const here = await project()
      const url = pageOf(here, (await readIssue(id)).key)
      return writeComment(jira, here, settings, { id, url }, { body, mark })
    },
    async editComment(earlier, body, mark) {
      const issue = { id: earlier.issueId, url: earlier.url }
      return writeComment(jira, await project(), settings, issue, { body, mark, earlier })
    },
    deleteComment: async ({ id, issueId }) =>
      void (await jira.send(`DELETE /issue/${issueId}/comment/${id}`, z.unknown())),
  }
}
