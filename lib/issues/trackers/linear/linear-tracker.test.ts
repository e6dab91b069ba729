import { expect, onTestFinished, test } from 'vitest'
import { linearSchema, prepareQuery } from '@/lib/testing/linear-graphql'
import { limitUntil, LINEAR_KEY, startLinear, type Answer } from '@/lib/testing/linear-server'
import type { Changes, Mark, Tracker } from '../tracker'
import { linear as provider } from './linear-provider'

const MARK: Mark = { projectKey: 'SHOP', kind: 'related' }
const HOUR_MS = 3_600_000

async function connected({ name = 'ENG', token = LINEAR_KEY } = {}) {
  const linear = await startLinear()
  onTestFinished(linear.stop)
  const settings = provider.settingsSchema.parse({ name, url: linear.url })
  const connect = (source: string | null) =>
    provider.connect({ ...provider.locate(settings), source, token, settings })
  return { linear, tracker: connect(`linear/${linear.team.id}`), connecting: connect(null) }
}

/** To the end of the pass, or for as many pages. */
async function read(tracker: Tracker, cursor: object = {}, pages = Infinity) {
  const all: Changes[] = []
  for await (const changes of tracker.changes(cursor)) if (all.push(changes) === pages) break
  const issues = all.flatMap((changes) => changes.issues)
  const comments = all.flatMap((changes) => changes.comments)
  return {
    issues,
    comments,
    keys: issues.map(({ key }) => key),
    said: comments.map(({ body }) => body),
    cursor: JSON.parse(JSON.stringify(all.at(-1)!.cursor)) as object,
    restUntil: all.at(-1)!.restUntil,
  }
}

test.runIf(linearSchema())('the stand-in refuses what Linear’s schema does not have', () => {
  const { errors } = prepareQuery('{ viewer { login } }').run({ viewer: { login: 'a' } })
  expect(errors![0]!.message).toContain('Cannot query field "login"')
})

test('a pass that was interrupted goes on, and the next finds what changed meanwhile', async () => {
  const { linear, tracker } = await connected()
  const [oldest, middle, newest] = ['A', 'B', 'C'].map((title) => linear.addIssue(title))
  linear.clock += HOUR_MS
  linear.pageSize = 1
  const begun = await read(tracker, {}, 1)

  linear.edit(newest!, { title: 'Edited after its page was read' })
  linear.clock += HOUR_MS
  linear.edit(oldest!, { title: 'Edited before its page was read' })
  const ended = await read(tracker, begun.cursor)
  expect([begun.keys, ended.keys]).toEqual([['ENG-3'], ['ENG-2', 'ENG-1']])

  linear.addComment(middle!, 'Only a comment')
  linear.clock += HOUR_MS
  const next = await read(tracker, ended.cursor)
  expect(next).toMatchObject({ keys: ['ENG-3', 'ENG-1'], said: ['Only a comment'] })
  expect(await read(tracker, next.cursor)).toMatchObject({ keys: [], said: [] })
})

test('a pass starts over when Linear refuses its cursor', async () => {
  const { linear, tracker } = await connected()
  for (const title of ['A', 'B']) linear.addIssue(title)
  linear.pageSize = 1
  const { cursor } = await read(tracker, {}, 1)
  linear.issues.pop()
  expect((await read(tracker, cursor)).keys).toEqual(['ENG-1'])
})

test('while the team cannot be read, a pass fails, so that no change is passed over', async () => {
  const { linear, tracker } = await connected()
  linear.team.isReadable = false
  await expect(read(tracker)).rejects.toMatchObject({ code: 'not-found' })
})

test('an issue that comes from another team brings its old comments and its old key', async () => {
  const { linear, tracker } = await connected()
  const parent = linear.addIssue('Stays', { team: linear.otherTeam })
  const issue = linear.addIssue('Moves', { team: linear.otherTeam, parent })
  linear.addComment(issue, 'From Slack', { user: undefined, externalUser: { name: 'A customer' } })
  linear.clock += HOUR_MS
  const before = await read(tracker)
  expect(before).toMatchObject({ keys: [], said: [] })

  linear.move(issue, linear.team)
  expect(await read(tracker, before.cursor)).toMatchObject({
    issues: [{ key: 'ENG-1', formerKeys: ['OPS-2'], parent: null }],
    comments: [{ author: 'A customer', body: 'From Slack' }],
  })
  expect((await tracker.getIssue('OPS-2')).key).toBe('ENG-1')
  await expect(tracker.getIssue('OPS-1')).rejects.toMatchObject({ code: 'gone' })
})

test('a new key for the team is followed, and every issue is read again', async () => {
  const { linear, tracker } = await connected()
  linear.addIssue('Totals')
  linear.clock += HOUR_MS
  const { cursor } = await read(tracker)
  linear.team.key = 'CORE'
  expect((await read(tracker, cursor)).keys).toEqual(['CORE-1'])
  expect((await tracker.describe()).name).toBe('CORE')
})

test('a state’s type says whether it is open; archived issues are read, and trashed ones are not', async () => {
  const { linear, tracker } = await connected()
  const archivedAt = '2026-01-01T00:00:00.000Z'
  const add = (name: string, type: string, fields = {}) =>
    linear.addIssue(name, { state: { name, type }, ...fields })
  add('Done', 'started')
  add('Triage', 'triage')
  linear.addComment(add('Live', 'completed', { archivedAt }), 'Fixed by paging')
  add('Dropped', 'canceled')
  add('Duplicate', 'canceled')
  add('Seen before', 'duplicate')
  add('Backlog', 'backlog', { archivedAt })
  const trashed = linear.trash(add('Todo', 'unstarted'))

  const { issues, said } = await read(tracker)
  expect(
    issues.reverse().map(({ status, state, resolution }) => [status, state, resolution]),
  ).toEqual([
    ['Done', 'open', ''],
    ['Triage', 'open', ''],
    ['Live', 'closed', 'Completed'],
    ['Dropped', 'closed', 'Canceled'],
    ['Duplicate', 'closed', 'Duplicate'],
    ['Seen before', 'closed', 'Duplicate'],
    ['Backlog', 'closed', 'Archived'],
  ])
  expect(said).toEqual(['Fixed by paging'])
  expect(await tracker.checkIssues([trashed.id])).toEqual([])
  await expect(tracker.getIssue(trashed.id)).rejects.toMatchObject({ code: 'gone' })
})

test('long lists of labels and relations are read whole, within the limit on a query', async () => {
  const { linear, tracker } = await connected()
  const labels = Array.from({ length: 25 }, (_, at) => `area-${at}`)
  const issue = linear.addIssue('Busy', { labels })
  const others = Array.from({ length: 99 }, () => linear.addIssue('Other'))
  linear.relate(issue, 'duplicate', others[0]!)
  linear.relate(others[1]!, 'blocks', issue)
  linear.relate(linear.addIssue('Elsewhere', { team: linear.otherTeam }), 'blocks', issue)
  for (const other of others.slice(10, 22)) linear.relate(other, 'related', issue)
  for (const other of others.slice(30, 42)) linear.relate(issue, 'blocks', other)

  const { issues } = await read(tracker)
  expect(issues.at(-1)!.labels).toEqual(labels)
  const checks = await tracker.checkIssues(issues.map(({ id }) => id))
  expect(checks).toHaveLength(100)
  expect(checks.at(-1)).toMatchObject({ blockedBy: [others[1]!.id], duplicateOf: others[0]!.id })
  expect(Math.max(...linear.log.map(({ points }) => points))).toBeLessThan(6000)
})

test('Cairn’s comment is known by its id, subscribes nobody, and cannot be posted twice', async () => {
  const { linear, tracker } = await connected()
  const issue = linear.addIssue('Totals')
  const { bears, bearsAny } = provider.marking
  linear.faults.push({ when: () => true, answer: 'lost answer' })
  await expect(tracker.addComment(issue.id, 'One', MARK)).rejects.toThrow('did not answer')
  await expect(tracker.addComment(issue.id, 'One', MARK)).rejects.toThrow('earlier try')
  expect(linear.comments).toMatchObject([{ body: 'One', parentId: undefined }])

  linear.addComment(issue, 'One')
  const [own, copied] = await tracker.listComments(issue.id)
  expect([bears(own!, MARK), bears(own!, { ...MARK, kind: 'brief' })]).toEqual([true, false])
  expect([bearsAny(own!), bearsAny(copied!)]).toEqual([true, false])
  const brief = await tracker.addComment(issue.id, 'Two', { ...MARK, kind: 'brief' })
  expect(brief.url).not.toBe(own!.url)

  await tracker.editComment(own!, 'Three', MARK)
  await tracker.deleteComment(own!)
  expect(bears(await tracker.addComment(issue.id, 'Four', MARK), MARK)).toBe(true)
  expect(issue.subscribers).toEqual([])
})

test('an id that another account has used is passed over', async () => {
  const { linear, tracker } = await connected()
  const issue = linear.addIssue('Totals')
  await tracker.addComment(issue.id, 'From another Cairn', MARK)
  linear.comments[0]!.user = { id: crypto.randomUUID(), name: 'Another bot' }
  await tracker.addComment(issue.id, 'From this one', MARK)
  expect(linear.comments.map(({ body }) => body)).toEqual(['From another Cairn', 'From this one'])
})

test('a new title in the address of a linked issue is no edit of the comment', async () => {
  const { linear, tracker } = await connected()
  const issue = linear.addIssue('Old title')
  const written = await tracker.addComment(issue.id, `[ENG-1](${linear.urlOf(issue)})`, MARK)
  linear.comments[0]!.body = linear.comments[0]!.body.replace('old-title', 'new-title')
  expect(await tracker.listComments(issue.id)).toMatchObject([{ raw: written.raw }])
})

test('it says who can read a comment', async () => {
  const { linear, tracker } = await connected()
  const audience = async () => (await tracker.describe()).audience
  expect(await audience()).toMatch(/^everyone in the workspace Acme[^.]*\. It stays out of threads/)
  linear.team.visibility = 'private'
  linear.team.integrationsSettings = { slackIssueNewComment: true }
  expect(await audience()).toMatch(/^the private team Engineering.*posted to its Slack channel/)
})

test.each([
  [{ token: 'mistyped' }, 'does not accept the API key'],
  [{ name: 'WEB' }, 'Acme has no team WEB'],
  [{ name: 'https://linear.app/other/team/ENG' }, 'for the workspace acme, and not for other'],
])('connecting with %o names the cause', async (given, cause) => {
  await expect((await connected(given)).connecting.describe()).rejects.toThrow(cause)
})

test.each(['requests', 'complexity'] as const)(
  'it waits for the allowance of %s',
  async (allowance) => {
    const { linear, tracker } = await connected()
    expect((await read(tracker)).restUntil).toBeUndefined()
    linear.remaining[allowance] = 10
    expect((await read(tracker)).restUntil).toEqual(new Date(linear.resetAt))

    const retryAt = new Date(Date.now() + 2 * HOUR_MS)
    linear.faults.push({ when: () => true, answer: limitUntil(+retryAt, allowance) })
    await expect(tracker.whoAmI()).rejects.toMatchObject({ code: 'rate-limited', retryAt })
  },
)

const failure = (type: string, message: string) => ({
  data: { viewer: { id: '1', name: 'Half an answer' } },
  errors: [{ message, extensions: { type } }],
})

test.each<[Answer, string, string]>([
  [{ status: 200, body: failure('internal error', 'Oops') }, 'unavailable', '“Oops”'],
  [
    { status: 400, body: failure('forbidden', 'Invalid scope') },
    'tracker-refused',
    'read and write',
  ],
  [
    { status: 400, body: failure('invalid input', `Bad ${LINEAR_KEY}`) },
    'invalid',
    'Bad [REDACTED]',
  ],
  [{ status: 200, body: 'A sign-in page' }, 'unavailable', 'not from Linear’s API'],
])('a bad answer is named (%#)', async (answer, code, words) => {
  const { linear, tracker } = await connected()
  linear.faults.push({ when: () => true, answer })
  await expect(tracker.whoAmI()).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  })
})

test('the key does not follow a redirect', async () => {
  const [{ linear, tracker }, { linear: other }] = [await connected(), await connected()]
  const headers = { location: `${other.url}/graphql` }
  linear.faults.push({ when: () => true, answer: { status: 307, headers } })
  await expect(tracker.whoAmI()).rejects.toThrow('not sent the API key')
  expect(other.log).toEqual([])
})
