// Sections of a description, and GitHub's own rules. The rest is in lib/issues/trackers/behaviour.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { getIssue } from '@/lib/issues/get-issue'
import { connectTracker } from '@/lib/issues/trackers/connect-tracker'
import { TRACKER_DESTINATIONS } from '@/lib/model/output-kinds'
import { caseFolder } from '@/lib/testing/files'
import { dumpDatabase, preview, publish } from '@/lib/testing/projects'
import { connectedProject, disconnect, settingsFor, sync } from '@/lib/testing/trackers'
import { publishPreviewed } from './publish-output'
import { revertPublication } from './revert-publication'

const DESCRIPTION = 'Exporting a large catalogue to CSV times out.'
const IN_DESCRIPTION = { destination: 'description' } as const

/** Issue 2 is open, and much like issue 1. */
async function withIssue(body = DESCRIPTION) {
  const { access, github } = await connectedProject()
  const closeAlike = (title: string) =>
    github.addIssue(`CSV export of the catalogue times out ${title}`, { state: 'closed' })
  closeAlike('for large shops')
  const issue = github.addIssue('Catalogue export to CSV times out', { body, labels: ['blocked'] })
  await sync(access)
  const published = async () => (await preview(access, 'related', '2')).published
  return { access, github, issue, closeAlike, published }
}

test('a description keeps its line ends and its secrets, which Cairn never stores', async () => {
  const secret = `ghp_${'a1B2c3'.repeat(6)}`
  const original = `${DESCRIPTION}\r\n\r\nIt fails with the token ${secret} too.\r\n`
  const { access, issue } = await withIssue(original)

  const publication = await publish(access, 'related', '2', IN_DESCRIPTION)
  expect(issue.body).toContain(original)
  expect(issue.body).toContain('for large shops')
  expect(await dumpDatabase()).not.toContain(secret)
  await revertPublication(access, publication)
  expect(issue.body).toBe(original)
})

test('old reports in a description are replaced, and the text between them is kept', async () => {
  const lines = readFileSync(`${caseFolder('republish')}/issues.jsonl`, 'utf8').split('\n')
  const { body: original } = JSON.parse(lines.find((line) => line.includes('REP-3'))!)
  const { access, issue } = await withIssue(original)

  const publication = await publish(access, 'related', '2', IN_DESCRIPTION)
  expect(issue.body!.match(/^### /gm)).toHaveLength(1)
  for (const kept of ['Manual note', '100,000 rows', 'inside a fence', 'Written by a person'])
    expect(issue.body).toContain(kept)
  expect((await preview(access, 'related', '2')).change).toBeNull()
  await revertPublication(access, publication)
  expect(issue.body).toBe(original)
})

test('a description that a person changed after the preview is left alone', async () => {
  const { access, github, issue } = await withIssue()
  const request = { issue: '2', kind: 'related', notes: 'keep', ...IN_DESCRIPTION } as const
  const { previewHash } = (await preview(access, 'related', '2', request)).change!
  github.edit(issue, { body: `${DESCRIPTION} Only on Mondays.` })

  await expect(publishPreviewed(access, { ...request, previewHash })).rejects.toThrow(
    'Someone changed the description',
  )
  expect(github.writes()).toEqual([])
  await publish(access, 'related', '2', IN_DESCRIPTION)
  expect(issue.body).toMatch(/Only on Mondays[^]*for large shops/)
})

test('a lost answer writes a section once', async () => {
  const { access, github, issue, published } = await withIssue()
  github.faults.push({ on: /^(POST|PATCH)/, answer: 'lost answer' })

  await publish(access, 'related', '2', IN_DESCRIPTION)
  expect(issue.body!.match(/for large shops/g)).toHaveLength(1)
  expect(await published()).not.toBeNull()
})

test("a failure says why, and neither it nor a success changes the issue's status", async () => {
  const { access, github, issue, published } = await withIssue()
  const invalid = { message: 'Validation Failed', errors: [{ message: 'Issue is locked' }] }
  const failures = [
    [{ status: 422, body: invalid }, 'Issue is locked'],
    [{ status: 403, body: { message: 'Resource not accessible' } }, 'read and write issues'],
    ['lost request', 'did not answer'],
  ] as const
  const standing = { status: 'open', state: 'open', labels: ['blocked'] }

  for (const [answer, reason] of failures) {
    github.faults.push({ on: /^PATCH/, answer })
    await expect(publish(access, 'related', '2', IN_DESCRIPTION)).rejects.toThrow(reason)
    expect(await published()).toBeNull()
    expect(await getIssue(access, '2')).toMatchObject({ ...standing, body: DESCRIPTION })
  }
  await publish(access, 'related', '2', IN_DESCRIPTION)
  expect(await getIssue(access, '2')).toMatchObject(standing)
  expect(issue).toMatchObject({ state: 'open', labels: ['blocked'] })
})

test('a repository that has become public needs consent', async () => {
  const { access, github } = await withIssue()
  github.isPrivate = false

  await expect(publish(access, 'related', '2')).rejects.toThrow('acme/shop is public')
  expect((await preview(access, 'related', '2')).tracker?.isPublic).toBe(true)
  expect(github.writes()).toEqual([])
  await publish(access, 'related', '2', { allowPublic: true })
  expect(github.comments).toHaveLength(1)
})

test('a quoted title mentions nobody, and refers to nothing', async () => {
  const { access, github, closeAlike } = await withIssue()
  closeAlike('says @acme/support in #77')
  await sync(access)

  await publish(access, 'related', '2')
  const { body } = github.comments[0]!
  expect(body).toContain('`@acme/support`')
  expect(body.replace(/`[^`]*`/g, '')).not.toMatch(/@|#\d/)
})

test('the preview tells when the text would be too long', async () => {
  const { access, github } = await withIssue(`${DESCRIPTION}\n`.repeat(1423))

  const { change } = await preview(access, 'related', '2', IN_DESCRIPTION)
  expect(change?.obstacle?.message).toMatch(/GitHub takes 65,536\. Publish it as a comment/)
  await expect(publish(access, 'related', '2', IN_DESCRIPTION)).rejects.toThrow('65,536')
  expect(github.writes()).toEqual([])
})

test.each([
  ['brief', '<!-- /cairn:brief -->', 'Ask the tax team first.\n<!-- /cairn:brief -->'],
  ['related', '(closed)\n', '(closed)\n- **77** – the real cause (open)\n'],
] as const)(
  "a line that a person added to Cairn's %s is not dropped unasked",
  async (kind, from, to) => {
    const { access, github, issue } = await withIssue()
    await publish(access, kind, '2', IN_DESCRIPTION)
    github.edit(issue, { body: issue.body!.replace(from, to) })
    await sync(access)

    await expect(publish(access, kind, '2')).rejects.toMatchObject({ code: 'needs-consent' })
    expect(issue.body).toContain(to)
  },
)

test('a section that a sync brought in unrecorded can be reverted', async () => {
  const { access, github, issue } = await withIssue()
  github.faults.push({ on: /^PATCH/, answer: 'lost answer' })
  github.faults.push({ on: { test: () => issue.body !== DESCRIPTION }, answer: 'lost request' })
  await expect(publish(access, 'related', '2', IN_DESCRIPTION)).rejects.toThrow('try again')
  await sync(access)

  await revertPublication(access, await publish(access, 'related', '2', IN_DESCRIPTION))
  expect(issue.body!.trim()).toBe(DESCRIPTION)
})

test.each(TRACKER_DESTINATIONS)(
  'what was published in a %s, and while disconnected, outlives reconnecting',
  async (destination) => {
    const { access, github, issue, closeAlike, published } = await withIssue()
    const texts = () => [issue.body, ...github.comments.map(({ body }) => body)].join('').trim()
    const reconnect = () => connectTracker(access, settingsFor(github)).then(() => sync(access))
    const inTracker = await publish(access, 'related', '2', { destination })
    closeAlike('at night')
    await sync(access)

    await disconnect(access)
    await revertPublication(access, await publish(access, 'related', '2'))
    await reconnect()
    expect(await published()).toMatchObject({ id: inTracker, isOnlyInCairn: false })

    await disconnect(access)
    const inCairn = await publish(access, 'related', '2')
    await reconnect()
    expect(await published()).toMatchObject({ id: inCairn, isOnlyInCairn: true })
    expect(texts()).not.toContain('at night')

    // It goes where the last one went, and takes that for Cairn's own text.
    const again = await publish(access, 'related', '2')
    expect(texts().match(/at night|for large shops/g)).toHaveLength(2)
    await revertPublication(access, again)
    await revertPublication(access, inTracker)
    expect(texts()).toBe(DESCRIPTION)
  },
)

test('what was first published while disconnected stays, until it is reverted', async () => {
  const { access, github, published } = await withIssue()
  await disconnect(access)
  const id = await publish(access, 'related', '2')
  await connectTracker(access, settingsFor(github))
  await sync(access)
  expect(await published()).toMatchObject({ id, isOnlyInCairn: true, url: null })

  await revertPublication(access, id)
  expect(await published()).toBeNull()
  expect([(await getIssue(access, '2')).body, github.writes()]).toEqual([DESCRIPTION, []])
})
