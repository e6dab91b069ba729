import { expect, onTestFinished, test } from 'vitest'
import { getIssue } from '@/lib/issues/get-issue'
import { startGithub } from '@/lib/testing/github-server'
import { connectedProject, endPauses, settingsFor, sync } from '@/lib/testing/trackers'
import { testTracker } from '../connect-tracker'
import { resolveIssue } from '../resolve-issue'

test('the stored token goes to no other server', async () => {
  const [{ access, github }, other] = await Promise.all([connectedProject(), startGithub()])
  onTestFinished(other.stop)

  await expect(testTracker(access, settingsFor(other, { token: '' }))).rejects.toThrow('a token')
  const location = `${other.url}/api/v3/repos/acme/shop/issues`
  github.faults.push({ on: /issues/, answer: { status: 301, headers: { location } } })
  expect((await sync(access)).error).toContain('pointed to another server')
  expect(other.log).toEqual([])
})

test('pull requests are left out, and a sync with nothing new costs no allowance', async () => {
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

  await endPauses(access)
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

test('a comment’s address opens its issue, and a pull request’s number opens nothing', async () => {
  const { access, github } = await connectedProject()
  const [one] = [github.addIssue('One'), github.addIssue('Two')]
  github.addIssue('A change', { fate: 'pull-request' })

  expect((await resolveIssue(access, `${github.webUrlOf(one)}#issuecomment-1`)).title).toBe('One')
  await expect(resolveIssue(access, '#3')).rejects.toThrow('is a pull request')
  await expect(resolveIssue(access, '#4')).rejects.toThrow('no such repository or issue')
  await expect(resolveIssue(access, `${github.url}/acme/other/issues/1`)).rejects.toThrow(
    'not the address of an issue of acme/shop',
  )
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

test('asking for unknown numbers cannot use up the allowance', async () => {
  const { access, github } = await connectedProject()
  github.log.length = 0
  for (let number = 1; number <= 30; number += 1)
    await expect(resolveIssue(access, `#${number}`)).rejects.toThrow(/no such|The limit is/)
  expect(github.log).toHaveLength(20)
})
