import { expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { createIssue } from '@/lib/issues/create-issue'
import { getIssue } from '@/lib/issues/get-issue'
import { findDuplicateLinks } from '@/lib/outputs/quality/duplicate-links'
import { openIndex } from '@/lib/search/open-index'
import { connectedProject, sync } from '@/lib/testing/trackers'
import { resolveIssue } from '../resolve-issue'

test('an issue that is out of reach is noted when it is met, and comes back if it does', async () => {
  const { access, github } = await connectedProject()
  const issue = github.addIssue('Checkout hangs')
  github.addIssue('Refunds fail')
  await sync(access)
  issue.fate = 'transferred out of reach'

  await expect(resolveIssue(access, '1', { isFresh: true })).rejects.toThrow(
    'no longer in acme/shop',
  )
  github.log.length = 0
  expect((await sync(access)).issueCount).toBe(1)
  expect(github.log.join()).not.toContain('/issues/1')
  issue.fate = undefined
  expect((await sync(access)).issueCount).toBe(2)
})

test.each([
  ['the token loses the repository', { readable: 'nothing' }],
  ['the token loses its issues', { readable: 'only the repository' }],
  ['issues are turned off', { hasIssues: false }],
])('no issue is taken for deleted when %s', async (_, change) => {
  const { access, github } = await connectedProject()
  github.addIssue('Checkout hangs')
  await sync(access)
  const kept = { issueCount: 1, error: expect.any(String) }

  // First in the middle of a sync, after its listings were read.
  github.faults.push({
    on: { test: (line) => (line.startsWith('QUERY') && Object.assign(github, change), false) },
    answer: 'silence',
  })
  expect(await sync(access)).toMatchObject(kept)
  await expect(resolveIssue(access, '1', { isFresh: true })).rejects.toThrow()
  expect(await sync(access)).toMatchObject(kept)
})

test('in a large project each sync looks at the next hundred, and comes round again', async () => {
  const { access, github } = await connectedProject()
  const issues = Array.from({ length: 250 }, (_, at) => github.addIssue(`Issue ${at}`))
  await sync(access)
  for (const number of [1, 200, 99]) issues[number - 1]!.fate = 'transferred out of reach'

  const counts = []
  for (let time = 0; time < 3; time += 1) counts.push((await sync(access)).issueCount)
  expect(counts).toEqual([249, 248, 247])
})

test('a deleted comment goes, and one from a file stays', async () => {
  const { access, github } = await connectedProject()
  const issue = github.addIssue('Checkout hangs')
  for (const body of 'ABCD') github.addComment(issue, body)
  await sync(access)
  const { id: issueId, createdAt } = await getIssue(access, '1')
  const imported = { sourceId: '7', author: '', body: 'From a file', original: { id: 7 } }
  await db().issueComment.create({ data: { ...imported, issueId, createdAt, position: 0 } })
  github.comments.pop()

  await sync(access)
  const { comments } = await getIssue(access, '1')
  expect(comments.map(({ body }) => body)).toEqual(['From a file', 'A', 'B', 'C'])
})

test('duplicates and blockers are linked by their keys, and only within the repository', async () => {
  const { access, github } = await connectedProject()
  const [original, blocker] = [github.addIssue('Checkout hangs'), github.addIssue('Upgrade tax')]
  github.addIssue('It hangs', { state: 'closed', duplicateOf: original })
  github.addIssue('Moved on', { state: 'closed', duplicateOf: 2 })
  original.blockedBy = [blocker, 3]
  const draft = { title: 'Typed in', body: '', status: 'open', type: '', labels: [] }
  const typed = await createIssue(access, draft)
  await db().issue.updateMany({
    where: { projectId: access.project.id, key: typed },
    data: { key: '2', foldedKey: '2' },
  })
  const linksOf = async (key: string) =>
    (await getIssue(access, key)).links.map(({ relation, key }) => `${relation} ${key}`)

  await sync(access)
  expect(await Promise.all(['1', '3', '4'].map(linksOf))).toEqual([
    ['Needs GH-2'],
    ['Duplicate of 1'],
    [],
  ])

  const { index } = await openIndex(access)
  expect(await findDuplicateLinks(access.project.id, index.issues, 10)).toMatchObject([
    { later: { key: '3' }, earlier: { key: '1' } },
  ])

  const { version } = await getIssue(access, '1')
  github.addComment(original, 'Still so.')
  await sync(access)
  expect(await getIssue(access, '1')).toMatchObject({ version, dependencies: ['GH-2'] })
})

test('an older server, which knows of no blockers, gives the rest', async () => {
  const { access, github } = await connectedProject()
  github.unknownFields = ['blockedBy']
  github.addIssue('It hangs', { state: 'closed', duplicateOf: github.addIssue('Checkout hangs') })

  expect((await sync(access)).error).toBeNull()
  expect((await getIssue(access, '2')).duplicateOf).toBe('1')
})

test.each([
  [{ message: 'Something went wrong' }, 'Something went wrong'],
  [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }, 'limiting requests'],
])('a query that fails with a 200 deletes nothing, and is reported', async (error, reason) => {
  const { access, github } = await connectedProject()
  github.addIssue('Checkout hangs')
  github.faults.push({ on: /graphql/, answer: { status: 200, body: { errors: [error] } } })
  expect(await sync(access)).toMatchObject({
    issueCount: 1,
    error: expect.stringContaining(reason),
  })
})
