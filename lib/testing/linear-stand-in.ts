import { createHmac } from 'node:crypto'
import Papa from 'papaparse'
import { limitUntil, LINEAR_KEY, startLinear } from './linear-server'
import { linearError, VIEWER, type Issue } from './linear-workspace'
import type { IssueFields, StandInIssue, TrackerStandIn } from './tracker-stand-in'

const [DONE, TODO] = [
  { name: 'Released', type: 'completed' },
  { name: 'Todo', type: 'unstarted' },
]

export function linearDelivery(payload: object, secret: string) {
  const body = JSON.stringify({ webhookTimestamp: Date.now(), ...payload })
  const headers = {
    'content-type': 'application/json',
    'linear-delivery': crypto.randomUUID(),
    'linear-signature': createHmac('sha256', secret).update(body).digest('hex'),
  }
  return { headers, body }
}

export async function startLinearStandIn(): Promise<TrackerStandIn> {
  const linear = await startLinear()
  const issueOf = ({ id }: StandInIssue) => linear.issues.find((issue) => issue.id === id)!
  const commentOf = (id: string) => linear.comments.find((comment) => comment.id === id)!
  const commentsOn = ({ id }: StandInIssue) =>
    linear.comments.filter(({ issue }) => issue.id === id)
  const named = (issue: Issue) => ({
    id: issue.id,
    key: linear.keyOf(issue),
    url: linear.urlOf(issue),
  })
  const inLinear = ({ body, isClosed, parent, ...fields }: Partial<IssueFields>) => ({
    ...fields,
    ...(body !== undefined && { description: body }),
    ...(parent && { parent: issueOf(parent) }),
    ...(isClosed !== undefined && { state: isClosed ? DONE : TODO }),
  })

  return {
    input: { provider: 'linear', name: 'ENG', url: linear.url, token: LINEAR_KEY },
    account: VIEWER.name,
    setPageSize: (size) => void (linear.pageSize = size),

    addIssue: (title, fields = {}) => named(linear.addIssue(title, inLinear(fields))),
    editIssue: (issue, changes) => void linear.edit(issueOf(issue), inLinear(changes)),
    deleteIssue: (issue) => void linear.trash(issueOf(issue)),
    moveIssue: (issue) => void linear.move(issueOf(issue), linear.otherTeam),
    changeKey: (issue) =>
      named(linear.move(linear.move(issueOf(issue), linear.otherTeam), linear.team)),
    setLinks(given, { blockedBy = [], duplicateOf }) {
      const own = issueOf(given)
      linear.relations = linear.relations.filter(
        ({ type, issue, relatedIssue }) => (type === 'blocks' ? relatedIssue : issue) !== own,
      )
      for (const blocker of blockedBy.toReversed()) linear.relate(issueOf(blocker), 'blocks', own)
      if (duplicateOf) linear.relate(own, 'duplicate', issueOf(duplicateOf))
    },

    addComment: (issue, text) => linear.addComment(issueOf(issue), text).id,
    appendToComment: (id, text) =>
      void linear.edit(commentOf(id), { body: `${commentOf(id).body}\n\n${text}` }),
    deleteComment: (id) => void linear.root.commentDelete({ id }),
    commentsOn: (issue) => commentsOn(issue).map(({ id, body }) => ({ id, text: body })),

    failNext(mishap, when = () => true) {
      const answers = {
        error: { status: 502 },
        refusal: { status: 400, body: { errors: [linearError('Issue is locked')] } },
        limit: limitUntil(Date.now() + 300_000),
        'lost answer': 'lost answer',
        'lost request': 'lost request',
      } as const
      linear.faults.push({ when, answer: answers[mishap] })
    },
    setDown: (isDown) => void (linear.isDown = isDown),
    setAccess: (hasAccess) => void (linear.team.isReadable = hasAccess),
    counts: () => ({
      requests: linear.log.length,
      writes: linear.log.filter(({ isWrite }) => isWrite).length,
    }),

    webhook(event, given, secret) {
      const { id, title, team } = issueOf(given)
      const issue = { id, title, identifier: linear.keyOf(issueOf(given)), teamId: team.id }
      const comment = { id: commentsOn(given).at(-1)?.id, issueId: id, issue }
      const payloads = {
        issue: { type: 'Issue', action: 'update', data: issue },
        deletion: { type: 'Issue', action: 'remove', data: issue },
        comment: { type: 'Comment', action: 'create', data: comment },
      }
      return linearDelivery(payloads[event], secret)
    },
    exportCsv: () =>
      Papa.unparse(
        linear.issues.map((issue) => ({
          ID: linear.keyOf(issue),
          Team: issue.team.name,
          Title: issue.title,
          Description: issue.description,
          Status: issue.state.name,
          Labels: issue.labels.join(', '),
          Created: issue.createdAt,
          Updated: issue.updatedAt,
          Completed: issue.state === DONE ? issue.updatedAt : '',
          Canceled: '',
          'Parent issue': issue.parent && linear.keyOf(issue.parent),
        })),
      ),
    stop: linear.stop,
  }
}
