import { createHmac } from 'node:crypto'
import Papa from 'papaparse'
import type { DocumentNode } from '@/lib/issues/trackers/jira/document-schema'
import { documentOf, paragraph } from './jira-documents'
import {
  isJiraWrite,
  JIRA_ACCOUNT,
  JIRA_EMAIL,
  JIRA_TOKEN,
  jiraRefusal,
  keyOf,
  LINK_TYPES,
  startJira,
  type Jira,
  type JiraIssue,
} from './jira-server'
import type { IssueFields, StandInIssue, TrackerStandIn } from './tracker-stand-in'

const ANSWERS = {
  error: { status: 502 },
  refusal: jiraRefusal(400, 'Issue is locked'),
  limit: { ...jiraRefusal(429, 'Rate limit exceeded.'), headers: { 'retry-after': 300 } },
  'lost answer': 'lost answer',
  'lost request': 'lost request',
} as const

const EVENTS = {
  issue: 'jira:issue_updated',
  comment: 'comment_created',
  deletion: 'jira:issue_deleted',
}

/** Names that say nothing, so that only the category can. */
const OPEN = { name: 'Icebox', category: 'new' } as const
const CLOSED = { name: 'Live', category: 'done' } as const

export const jiraInput = ({ project, url }: Jira) => ({
  provider: 'jira',
  name: project.key,
  url,
  email: JIRA_EMAIL,
  token: JIRA_TOKEN,
})

export async function startJiraStandIn(): Promise<TrackerStandIn> {
  const jira = await startJira()
  const issueOf = ({ id }: StandInIssue) => jira.issues.find((issue) => issue.id === id)!
  const commentOf = (id: string) => jira.comments.find((comment) => comment.id === id)!
  const commentsOf = ({ id }: { id: string }) =>
    jira.comments.filter(({ issue }) => issue.id === id)
  const named = (issue: JiraIssue) => ({
    id: issue.id,
    key: keyOf(issue),
    url: `${jira.url}/browse/${keyOf(issue)}`,
  })
  const inJira = ({ title, body, isClosed, labels, parent }: Partial<IssueFields>) => ({
    ...(title !== undefined && { summary: title }),
    ...(body !== undefined && { description: body ? documentOf(paragraph(body)) : null }),
    ...(isClosed !== undefined && { status: isClosed ? CLOSED : OPEN }),
    ...(labels && { labels }),
    ...(parent && { parent: issueOf(parent) }),
  })

  /** As 05/Mar/26 09:15, in the account's time zone, which it does not name. */
  function exportedTime(time: number) {
    const local = new Date(`${jira.timeOf(time).slice(0, 19)}Z`).toUTCString()
    return local.replace(/^\w+, (\d+) (\w+) \d\d(\d\d) (\d+:\d+).*/, '$1/$2/$3 $4')
  }

  return {
    input: jiraInput(jira),
    account: JIRA_ACCOUNT.displayName,
    setPageSize: (size) => void (jira.pageSize = size),

    addIssue: (title, fields = {}) => named(jira.addIssue(title, inJira(fields))),
    editIssue: (issue, changes) => void jira.edit(issueOf(issue), inJira(changes)),
    deleteIssue: (issue) => void (issueOf(issue).isDeleted = true),
    moveIssue: (issue) => void jira.move(issueOf(issue), jira.elsewhere),
    changeKey: (issue) => named(jira.move(jira.move(issueOf(issue), jira.elsewhere), jira.project)),
    setLinks(given, { blockedBy = [], duplicateOf }) {
      const { blocks, duplicates } = LINK_TYPES
      const issue = issueOf(given)
      jira.links = [
        ...jira.links.filter(({ from, type, to }) => (type === blocks ? to : from) !== issue),
        ...blockedBy.map((blocker) => ({ from: issueOf(blocker), type: blocks, to: issue })),
        ...(duplicateOf ? [{ from: issue, type: duplicates, to: issueOf(duplicateOf) }] : []),
      ]
    },

    addComment: (issue, text) => jira.addComment(issueOf(issue), text).id,
    appendToComment(id, text) {
      const body = documentOf(...commentOf(id).body.content!, paragraph(text))
      jira.editComment(commentOf(id), { body })
    },
    deleteComment: (id) => jira.deleteComment(commentOf(id)),
    commentsOn: (issue) => commentsOf(issue).map(({ id, body }) => ({ id, text: wordsOf(body) })),

    failNext(mishap, when = () => true) {
      const test = (line: string) => when({ isWrite: isJiraWrite(line) })
      jira.faults.push({ on: { test }, answer: ANSWERS[mishap] })
    },
    setDown: (isDown) => void (jira.isDown = isDown),
    setAccess: (hasAccess) => void (jira.readable = hasAccess ? 'everything' : 'nothing'),
    counts: () => ({ requests: jira.log.length, writes: jira.writes().length }),

    webhook(event, issue, secret) {
      const body = JSON.stringify({
        timestamp: Date.now(),
        webhookEvent: EVENTS[event],
        issue: jira.issueJson(issueOf(issue), ['summary', 'project', 'status']),
        ...(event === 'comment' && { comment: jira.commentJson(commentsOf(issue).at(-1)!) }),
      })
      const headers = {
        'content-type': 'application/json',
        'x-atlassian-webhook-identifier': crypto.randomUUID(),
        'x-hub-signature': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
      }
      return { headers, body }
    },

    exportCsv() {
      const issues = jira.issues.filter(
        (issue) => !issue.isDeleted && issue.project === jira.project,
      )
      // The header is repeated for each comment.
      const comments = Array.from({
        length: Math.max(...issues.map((one) => commentsOf(one).length)),
      })
      const headers =
        'Summary,Issue key,Issue id,Status,Status Category,Created,Updated,Description'
      const rows = issues.map((issue) => [
        ...[issue.summary, keyOf(issue), issue.id, issue.status.name],
        issue.status.category === 'done' ? 'Done' : 'To Do',
        ...[issue.created, issue.updated].map(exportedTime),
        issue.description ? wordsOf(issue.description) : '',
        ...comments.map((_, at) => {
          const { created, author, body } = commentsOf(issue)[at] ?? {}
          return body ? `${exportedTime(created!)};${author!.accountId};${wordsOf(body)}` : ''
        }),
      ])
      return Papa.unparse([[...headers.split(','), ...comments.map(() => 'Comment')], ...rows])
    },
    stop: jira.stop,
  }
}

function wordsOf({ text, content = [] }: DocumentNode): string {
  return text ?? content.map(wordsOf).join(content.some((child) => child.text) ? '' : '\n')
}
