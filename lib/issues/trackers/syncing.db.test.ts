import { expect, onTestFinished, test } from 'vitest'
import { db } from '@/lib/db/client'
import { getIssue } from '@/lib/issues/get-issue'
import { createIssue } from '@/lib/issues/create-issue'
import { updateIssue } from '@/lib/issues/update-issue'
import { GITHUB_TOKEN, startGithub } from '@/lib/testing/github-server'
import { dumpDatabase, newProject, type FullAccess } from '@/lib/testing/projects'
import { connectedProject, disconnect, settingsFor, sync } from '@/lib/testing/trackers'
import { connectTracker, disconnectTracker, testTracker } from './connect-tracker'
import { resolveIssue } from './resolve-issue'

const endPause = ({ project }: FullAccess) =>
  db().tracker.updateMany({ where: { projectId: project.id }, data: { limitedUntil: null } })

test('a connection is tested, and its token is stored encrypted', async () => {
  const { access, github } = await connectedProject()
  const testWith = (changes: object) => testTracker(access, settingsFor(github, changes))

  expect(await testWith({ token: '' })).toMatchObject({ account: 'cairn-bot', isPublic: false })
  await expect(testWith({ token: 'wrong' })).rejects.toThrow('does not accept the token')
  await expect(testWith({ name: 'acme/other' })).rejects.toThrow('no such repository')
  await expect(testWith({ name: 'shop' })).rejects.toThrow('owner/name')
  expect(await dumpDatabase()).not.toContain(GITHUB_TOKEN)
})

test('the stored token goes to no other server', async () => {
  const [{ access, github }, other] = await Promise.all([connectedProject(), startGithub()])
  onTestFinished(other.stop)

  await expect(testTracker(access, settingsFor(other, { token: '' }))).rejects.toThrow('a token')
  const location = `${other.url}/api/v3/repos/acme/shop/issues`
  github.faults.push({ on: /issues/, answer: { status: 301, headers: { location } } })
  expect((await sync(access)).error).toContain('pointed to another server')
  expect(other.log).toEqual([])
})

test('all issues are synced, then only changes, and never a pull request', async () => {
  const { access, github } = await connectedProject()
  github.pageSize = 2
  const first = github.addIssue('Checkout hangs', { labels: ['bug'] })
  github.addComment(github.addIssue('Speed up checkout', { fate: 'pull-request' }), 'Looks good')
  for (const title of ['Refunds', 'Invoices', 'Coupons'])
    github.addIssue(title, { state: 'closed', body: 'Done.' })
  github.addComment(first, 'It is the tax service.')

  expect(await sync(access)).toMatchObject({ issueCount: 4, error: null })
  expect(await getIssue(access, '1')).toMatchObject({
    body: '',
    type: 'bug',
    comments: [{ author: 'a-developer', body: 'It is the tax service.' }],
  })

  await sync(access)
  github.log.length = 0
  await sync(access)
  const unchanged = expect.stringMatching(/since=.* 304$/)
  expect(github.log).toEqual([unchanged, unchanged, 'QUERY /graphql 200'])

  github.edit(first, { title: 'Checkout hangs on tax', state: 'closed' })
  await sync(access)
  expect(await getIssue(access, '1')).toMatchObject({
    title: 'Checkout hangs on tax',
    state: 'closed',
  })
})

test.each(['still good', 'expired'])(
  'a sync goes on after a failure, its cursor %s',
  async (age) => {
    const { access, github } = await connectedProject()
    github.pageSize = 2
    for (const title of 'ABCDE') github.addIssue(title)
    github.faults.push({ on: /after=/, answer: { status: 502 } })

    expect(await sync(access)).toMatchObject({ issueCount: 2, error: expect.stringMatching('502') })
    if (age === 'expired') github.expireCursors()
    github.log.length = 0
    expect(await sync(access)).toMatchObject({ issueCount: 5, error: null })
    for (const line of github.log.filter((line) => line.includes('/issues?')))
      expect(line).toMatch(/after=|since=/)
  },
)

test.each([
  ['403 with none remaining', 403, { 'x-ratelimit-remaining': 0 }, /about 6[01] min/],
  ['403 with retry-after', 403, { 'retry-after': 300 }, /about 5 min/],
  ['429 with retry-after', 429, { 'retry-after': 120 }, /about 2 min/],
  ['429 alone', 429, {}, /about 1 min/],
])('after a %s nothing is sent until the pause is over', async (_name, status, headers, pause) => {
  const { access, github } = await connectedProject()
  github.addIssue('Checkout hangs')
  github.faults.push({ on: /issues/, answer: { status, headers, body: { message: 'Slow down' } } })

  expect((await sync(access)).error).toMatch(pause)
  github.log.length = 0
  await sync(access)
  await expect(resolveIssue(access, '#1')).rejects.toThrow('limiting requests')
  expect(github.log).toEqual([])

  await endPause(access)
  expect(await sync(access)).toMatchObject({ issueCount: 1, error: null })
})

test('syncing leaves the last requests of the hour for people', async () => {
  const { access, github } = await connectedProject()
  Object.assign(github, { pageSize: 1, remaining: 15 })
  for (const title of 'ABC') github.addIssue(title)

  expect(await sync(access)).toMatchObject({ issueCount: 1, error: expect.stringMatching('kept') })
  expect((await resolveIssue(access, '#3')).title).toBe('C')
})

test('a renamed repository is followed', async () => {
  const { access, github } = await connectedProject()
  github.addIssue('Checkout hangs')
  await sync(access)
  Object.assign(github, { name: 'acme/store', formerNames: ['acme/shop'] })
  github.addIssue('Refunds fail')

  expect((await resolveIssue(access, '#2')).title).toBe('Refunds fail')
  expect(await sync(access)).toMatchObject({ name: 'acme/store', issueCount: 2, error: null })
})

test('a number or an address opens an issue that has not been synced', async () => {
  const { access, github } = await connectedProject()
  const [one, two] = [github.addIssue('One'), github.addIssue('Two')]
  github.addIssue('A change', { fate: 'pull-request' })

  expect((await resolveIssue(access, `${github.webUrlOf(one)}#issuecomment-1`)).title).toBe('One')
  expect((await resolveIssue(access, String(two.number))).title).toBe('Two')
  await expect(resolveIssue(access, '#3')).rejects.toThrow('is a pull request')
  await expect(resolveIssue(access, '#4')).rejects.toThrow('no such repository or issue')
  await expect(resolveIssue(access, `${github.url}/acme/other/issues/1`)).rejects.toThrow(
    'not the address of an issue of acme/shop',
  )
})

test.each([
  ['deleted', 'This issue was deleted'],
  ['transferred', 'was transferred to'],
] as const)('an issue that was %s is noted when it is met', async (fate, message) => {
  const { access, github } = await connectedProject()
  const issue = github.addIssue('Checkout hangs')
  await sync(access)
  issue.fate = fate

  await expect(resolveIssue(access, '1', { isFresh: true })).rejects.toThrow(message)
  expect((await sync(access)).issueCount).toBe(0)
})

test('an issue that has the same id is not overwritten, and connecting again doubles nothing', async () => {
  const [access, github] = await Promise.all([newProject(), startGithub()])
  onTestFinished(github.stop)
  const draft = { title: 'Typed in', body: '', status: 'open', type: '', labels: [] }
  const typed = await createIssue(access, draft)
  github.addIssue('Synced')

  for (let time = 0; time < 2; time += 1) {
    await connectTracker(access, settingsFor(github))
    await sync(access)
    await disconnect(access)
  }
  expect((await getIssue(access, typed)).title).toBe('Typed in')
  expect(await db().issue.count({ where: { projectId: access.project.id } })).toBe(2)
})

test('an edit between two pages makes nothing be missed', async () => {
  const { access, github } = await connectedProject()
  github.pageSize = 2
  const issue = github.addIssue('Checkout hangs')
  const comments = [...'ABCDE'].map((body) => github.addComment(issue, body))
  github.faults.push({ on: /comments.*(since|&page)=/, answer: { status: 502 } })
  await sync(access)
  github.edit(comments[0]!, { body: 'F' })

  await sync(access)
  const bodies = (await getIssue(access, '1')).comments.map(({ body }) => body)
  expect(bodies.sort().join('')).toBe('BCDEF')
})

test('text that was edited in Cairn outlives the sync that replaces it', async () => {
  const { access, github } = await connectedProject()
  github.addIssue('Checkout hangs', { body: 'Theirs.' })
  await sync(access)
  await disconnect(access)
  const { version, title, status, type, labels } = await getIssue(access, '1')
  const draft = { title, status, type, labels, body: 'Ours.' }
  await updateIssue(access, { key: '1', baseVersion: version, draft })

  await connectTracker(access, settingsFor(github))
  await sync(access)
  await resolveIssue(access, '1', { isFresh: true })
  expect(await getIssue(access, '1')).toMatchObject({
    body: 'Theirs.',
    comments: [{ body: expect.stringContaining('Ours.') }],
  })
})

test('asking for unknown numbers cannot use up the allowance', async () => {
  const { access, github } = await connectedProject()
  github.log.length = 0
  for (let number = 1; number <= 30; number += 1)
    await expect(resolveIssue(access, `#${number}`)).rejects.toThrow(/no such|The limit is/)
  expect(github.log).toHaveLength(20)
})

test('an older tab neither replaces nor disconnects what someone has connected since', async () => {
  const { access, github } = await connectedProject()
  const { id, stamp: old } = await sync(access)
  await connectTracker(access, settingsFor(github, { id, allowsBacklinks: true }), old)

  await expect(connectTracker(access, settingsFor(github), '')).rejects.toThrow('connected already')
  await expect(connectTracker(access, settingsFor(github, { id }), old)).rejects.toThrow(
    'Someone changed',
  )
  await expect(disconnectTracker(access, id, old)).rejects.toThrow('Someone changed')
  const { settings, stamp } = await sync(access)
  expect(settings).toMatchObject({ allowsBacklinks: true })
  await disconnectTracker(access, id, stamp)
})
