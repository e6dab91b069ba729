// Jira's search lags behind writes, and knows times to the minute. So a pass asks for more than
// what has changed since the last one began, and only a finished pass moves that time on.
import { z } from 'zod'
import { isAppError } from '@/lib/core/app-error'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/core/time'
import type { Changes } from '../tracker'
import { readComments } from './jira-comments'
import { ISSUE_FIELDS, issueSchema, toIssue, whyLeftOut } from './jira-issues'
import { checkAccess, type JiraProject } from './jira-project'
import type { JiraRequests } from './jira-requests'
import type { JiraSettings } from './jira-settings'

const USUAL_LAG_MS = 5 * MINUTE_MS
/** As after a bulk edit. Once an hour, a pass goes back this far. */
const LONGEST_LAG_MS = DAY_MS

const pageSchema = z.object({ issues: z.array(issueSchema), nextPageToken: z.string().nullish() })

/** Its times are by Jira's clock. */
const cursorSchema = z.object({
  /** When the last finished pass began. */
  since: z.number().optional(),
  /** A token is good only for the query that it came from. */
  unfinished: z.object({ jql: z.string(), token: z.string(), begunAt: z.number() }).optional(),
  /** Issues that were left out have not changed, so a change of these starts over. */
  securityLevels: z.string().optional(),
  /** So does a new key, which renames every issue and changes the date of none. */
  projectKey: z.string().optional(),
})

export async function* readChanges(
  jira: JiraRequests,
  project: JiraProject,
  settings: JiraSettings,
  given: object,
): AsyncIterable<Changes> {
  await checkAccess(jira, project)
  const { securityLevels } = settings
  const cursor = cursorSchema.parse(given)
  const isSameScope = cursor.securityLevels === securityLevels && cursor.projectKey === project.key
  const { since, unfinished } = isSameScope ? cursor : {}
  const begunAt = unfinished?.begunAt ?? jira.answeredAt()
  const jql = unfinished?.jql ?? queryFor(project, since, begunAt)
  const search = (nextPageToken?: string): Promise<z.infer<typeof pageSchema>> =>
    jira.send('POST /search/jql', pageSchema, {
      jql,
      nextPageToken,
      fields: ISSUE_FIELDS,
      maxResults: 100,
    })

  let page = await search(unfinished?.token).catch((error: unknown) => {
    // A token that was kept over a pause may have expired.
    if (!unfinished || !isAppError(error, 'invalid')) throw error
    return search()
  })
  for (;;) {
    const token = page.nextPageToken
    const issues = page.issues.filter((issue) => !whyLeftOut(issue, project, settings))
    const reached = token ? { since, unfinished: { jql, token, begunAt } } : { since: begunAt }
    yield {
      issues: issues.map((issue) => toIssue(issue, project)),
      comments: await readComments(jira, project, issues),
      leftOut: page.issues.filter((issue) => !issues.includes(issue)).map(({ id }) => id),
      isBacklog: since === undefined,
      cursor: { ...reached, securityLevels, projectKey: project.key },
    }
    if (!token) return
    page = await search(token)
  }
}

/** In an order that no edit changes, so that nothing slips between two pages. */
function queryFor({ id }: JiraProject, since: number | undefined, now: number): string {
  const order = 'ORDER BY created ASC, key ASC'
  if (since === undefined) return `project = ${id} ${order}`
  const isNewHour = Math.floor(now / HOUR_MS) > Math.floor(since / HOUR_MS)
  const from = since - (isNewHour ? LONGEST_LAG_MS : USUAL_LAG_MS)
  // A date would be read in the account's time zone, where an hour may come twice. A number is not.
  return `project = ${id} AND updated >= ${from - (from % MINUTE_MS)} ${order}`
}
