import { createHmac } from 'node:crypto'
import { GITHUB_TOKEN, REPOSITORY_ID, startGithub } from './github-server'
import type { IssueFields, StandInIssue, TrackerStandIn } from './tracker-stand-in'

const ANSWERS = {
  error: { status: 502 },
  refusal: {
    status: 422,
    body: { message: 'Validation Failed', errors: [{ message: 'Issue is locked' }] },
  },
  limit: { status: 403, headers: { 'retry-after': 300 }, body: { message: 'Slow down' } },
  'lost answer': 'lost answer',
  'lost request': 'lost request',
} as const

export async function startGithubStandIn(): Promise<TrackerStandIn> {
  const github = await startGithub()
  const issueOf = ({ id }: StandInIssue) => github.issues[Number(id) - 1]!
  const commentOf = (id: string) => github.comments.find((comment) => `${comment.id}` === id)!
  const inGithub = ({ isClosed, parent, ...fields }: Partial<IssueFields>) => ({
    ...fields,
    ...(parent && { parent: issueOf(parent) }),
    ...(isClosed !== undefined && { state: isClosed ? ('closed' as const) : ('open' as const) }),
  })

  return {
    input: { provider: 'github', name: github.name, url: github.url, token: GITHUB_TOKEN },
    account: 'cairn-bot',
    setPageSize: (size) => void (github.pageSize = size),

    addIssue(title, fields = {}) {
      const issue = github.addIssue(title, inGithub(fields))
      return { id: `${issue.number}`, key: `${issue.number}`, url: github.webUrlOf(issue) }
    },
    editIssue: (issue, changes) => void github.edit(issueOf(issue), inGithub(changes)),
    deleteIssue: (issue) => void (issueOf(issue).fate = 'deleted'),
    moveIssue: (issue) => void (issueOf(issue).fate = 'transferred'),
    setLinks(issue, { blockedBy = [], duplicateOf }) {
      issueOf(issue).blockedBy = blockedBy.map(issueOf)
      issueOf(issue).duplicateOf = duplicateOf && issueOf(duplicateOf)
    },

    addComment: (issue, text) => `${github.addComment(issueOf(issue), text).id}`,
    appendToComment: (id, text) =>
      void github.edit(commentOf(id), { body: `${commentOf(id).body}\n\n${text}` }),
    deleteComment: (id) => void github.comments.splice(github.comments.indexOf(commentOf(id)), 1),
    commentsOn: (issue) =>
      github.comments
        .filter((comment) => comment.issue === issueOf(issue))
        .map(({ id, body }) => ({ id: `${id}`, text: body })),

    failNext(mishap, when = () => true) {
      const test = (line: string) => when({ isWrite: !/^(?:GET|QUERY)/.test(line) })
      github.faults.push({ on: { test }, answer: ANSWERS[mishap] })
    },
    setDown: (isDown) => void (github.isDown = isDown),
    setAccess: (hasAccess) => void (github.readable = hasAccess ? 'everything' : 'nothing'),
    counts: () => ({ requests: github.log.length, writes: github.writes().length }),

    webhook(event, issue, secret) {
      const { number, title, updatedAt } = issueOf(issue)
      const body = JSON.stringify({
        action: { issue: 'edited', comment: 'created', deletion: 'deleted' }[event],
        issue: { number, title, updated_at: updatedAt },
        repository: { id: REPOSITORY_ID, full_name: github.name },
      })
      const headers = {
        'content-type': 'application/json',
        'x-github-event': event === 'comment' ? 'issue_comment' : 'issues',
        'x-github-delivery': crypto.randomUUID(),
        'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
      }
      return { headers, body }
    },
    exportCsv: () =>
      [
        'Number,Title,Body,State,Created At',
        ...github.issues.map(({ number, title, body, state, createdAt }) =>
          [number, `"${title}"`, `"${body ?? ''}"`, state, createdAt].join(),
        ),
      ].join('\n'),
    stop: github.stop,
  }
}
