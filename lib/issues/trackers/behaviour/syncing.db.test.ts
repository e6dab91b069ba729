import { describe, expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { getIssue } from '@/lib/issues/get-issue'
import { updateIssue } from '@/lib/issues/update-issue'
import { importInto, newProject, type FullAccess } from '@/lib/testing/projects'
import {
  connect,
  disconnect,
  endPauses,
  projectOn,
  PROVIDERS,
  standInFor,
  sync,
} from '@/lib/testing/trackers'
import { resolveIssue } from '../resolve-issue'

const countIssues = ({ project }: FullAccess) =>
  db().issue.count({ where: { projectId: project.id } })
const commentsOn = async (access: FullAccess, { key }: { key: string }) =>
  (await getIssue(access, key)).comments.map(({ body }) => body)
const linksOf = async (access: FullAccess, { key }: { key: string }) =>
  (await getIssue(access, key)).links.map(({ relation, key }) => `${relation} ${key}`).sort()

describe.each(PROVIDERS)('%s', (provider) => {
  test('all issues are synced with their comments, and then what changes', async () => {
    const { access, tracker } = await projectOn(provider)
    tracker.setPageSize(2)
    const first = tracker.addIssue('Checkout hangs', { body: 'On tax.', labels: ['bug'] })
    const closed = tracker.addIssue('Refunds fail', { isClosed: true })
    tracker.addIssue('Invoices are late')
    const [edited, , deleted] = [...'ABC'].map((text) => tracker.addComment(first, text))

    expect(await sync(access)).toMatchObject({ issueCount: 3, error: null })
    const synced = { body: 'On tax.', state: 'open', labels: ['bug'] }
    expect(await getIssue(access, first.key)).toMatchObject(synced)
    expect(await commentsOn(access, first)).toEqual(['A', 'B', 'C'])
    const untouched = await getIssue(access, closed.key)
    expect(untouched.state).toBe('closed')

    tracker.editIssue(first, { title: 'Checkout hangs on tax', isClosed: true })
    tracker.appendToComment(edited!, 'Again')
    tracker.deleteComment(deleted!)
    tracker.addComment(first, 'D')
    tracker.addIssue('Coupons stack')
    expect(await sync(access)).toMatchObject({ issueCount: 4, error: null })
    const changed = { title: 'Checkout hangs on tax', state: 'closed' }
    expect(await getIssue(access, first.key)).toMatchObject(changed)
    expect(await commentsOn(access, first)).toEqual(['A\n\nAgain', 'B', 'D'])
    expect((await getIssue(access, closed.key)).version).toBe(untouched.version)
  })

  test('a first sync asks by the page, and not by the issue', async () => {
    const { access, tracker } = await projectOn(provider)
    for (let count = 0; count < 20; count += 1)
      tracker.addComment(tracker.addIssue(`Invoice ${count} is late`), 'Seen here too.')
    expect(await sync(access)).toMatchObject({ issueCount: 20, error: null })
    expect(tracker.counts().requests).toBeLessThan(20)
  })

  test('a sync goes on after an outage, and sends nothing while it is limited', async () => {
    const { access, tracker } = await projectOn(provider)
    tracker.setPageSize(2)
    const [issue] = [...'ABCDE'].map((title) => tracker.addIssue(title))
    const secondPage = tracker.counts().requests + 2
    tracker.failNext('error', () => tracker.counts().requests >= secondPage)
    expect((await sync(access)).error).not.toBeNull()

    tracker.failNext('limit')
    expect((await sync(access)).error).toMatch(/limiting requests, for about 5 min/)
    const counts = tracker.counts()
    await sync(access)
    await expect(resolveIssue(access, issue!.url, { isFresh: true })).rejects.toThrow('limiting')
    expect(tracker.counts()).toEqual(counts)

    await endPauses(access)
    expect(await sync(access)).toMatchObject({ issueCount: 5, error: null })
  })

  test('parents, blockers and duplicates are linked, and unlinked', async () => {
    const { access, tracker } = await projectOn(provider)
    const [parent, blocker] = [tracker.addIssue('Checkout'), tracker.addIssue('Upgrade tax')]
    const original = tracker.addIssue('Checkout hangs', { parent })
    const repeat = tracker.addIssue('It hangs', { isClosed: true })
    tracker.setLinks(original, { blockedBy: [blocker] })
    tracker.setLinks(repeat, { duplicateOf: original })

    await sync(access)
    expect(await getIssue(access, original.key)).toMatchObject({
      parentKey: parent.key,
      dependencies: [blocker.key],
      duplicateOf: null,
    })
    expect(await linksOf(access, repeat)).toEqual([`Duplicate of ${original.key}`])
    expect((await getIssue(access, blocker.key)).dependencies).toEqual([])

    for (const issue of [original, repeat]) tracker.setLinks(issue, {})
    await sync(access)
    expect((await getIssue(access, original.key)).dependencies).toEqual([])
    expect(await linksOf(access, repeat)).toEqual([])
  })

  test('a pasted address or key opens an issue that is not synced yet, and then asks no more', async () => {
    const { access, tracker } = await projectOn(provider)
    const [one, two, gone] = ['One', 'Two', 'Gone'].map((title) => tracker.addIssue(title))
    tracker.addComment(one!, 'Seen')
    tracker.deleteIssue(gone!)
    const titleOf = async (reference: string) => (await resolveIssue(access, reference)).title

    expect([await titleOf(one!.url), await titleOf(two!.key.toLowerCase())]).toEqual(['One', 'Two'])
    expect(await commentsOn(access, one!)).toEqual(['Seen'])
    await expect(titleOf(gone!.key)).rejects.toThrow()
    const counts = tracker.counts()
    expect(await titleOf(two!.url)).toBe('Two')
    await expect(titleOf('https://example.com/browse/OTHER-1')).rejects.toThrow('not the address')
    expect(tracker.counts()).toEqual(counts)
    await sync(access)
    expect(await countIssues(access)).toBe(2)
  })

  test('a deletion or a move is noticed, but a loss of access deletes nothing', async () => {
    const { access, tracker } = await projectOn(provider)
    const [kept, deleted, moved, met] = [...'ABCD'].map((title) => tracker.addIssue(title))
    await sync(access)

    tracker.setAccess(false)
    await expect(resolveIssue(access, kept!.key, { isFresh: true })).rejects.toThrow()
    expect(await sync(access)).toMatchObject({ issueCount: 4, error: expect.any(String) })
    tracker.setAccess(true)

    tracker.deleteIssue(deleted!)
    for (const issue of [moved!, met!]) tracker.moveIssue(issue)
    const meeting = resolveIssue(access, met!.key, { isFresh: true })
    await expect(meeting).rejects.toMatchObject({ code: 'gone' })
    expect(await sync(access)).toMatchObject({ issueCount: 1, error: null })
  })

  test('an issue that gets another key stays the same issue', async ({ skip }) => {
    const { access, tracker } = await projectOn(provider)
    if (!tracker.changeKey) return skip()
    const before = tracker.addIssue('Checkout')
    const child = tracker.addIssue('Checkout hangs', { parent: before })
    tracker.setLinks(child, { blockedBy: [before] })
    await sync(access)
    const { id } = await getIssue(access, before.key)

    const { key } = tracker.changeKey(before)
    await sync(access)
    expect((await getIssue(access, key)).id).toBe(id)
    expect(await getIssue(access, child.key)).toMatchObject({ parentKey: key, dependencies: [key] })
    expect((await resolveIssue(access, before.url)).id).toBe(id)
    expect(await countIssues(access)).toBe(2)
  })

  test('issues from its CSV are taken up, and nothing is doubled in either order', async () => {
    const [access, tracker] = await Promise.all([newProject(), standInFor(provider)])
    const [same, renamed] = [tracker.addIssue('Checkout hangs'), tracker.addIssue('Refunds fail')]
    tracker.addComment(same, 'It is the tax service.')
    await importInto(access, { 'issues.csv': tracker.exportCsv() })
    const { id } = await getIssue(access, same.key)
    tracker.editIssue(renamed, { title: 'Refunds fail on Mondays' })
    tracker.addIssue('Invoices are late')

    await connect(access, tracker)
    expect(await sync(access)).toMatchObject({ issueCount: 3, error: null })
    expect((await getIssue(access, same.key)).id).toBe(id)
    expect(await commentsOn(access, same)).toEqual(['It is the tax service.'])
    await importInto(access, { 'later.csv': tracker.exportCsv() })
    expect(await countIssues(access)).toBe(3)
  })

  test('connecting again doubles nothing, and an edit made meanwhile stays as a comment', async () => {
    const { access, tracker } = await projectOn(provider)
    const { key } = tracker.addIssue('Checkout hangs', { body: 'Theirs.' })
    await sync(access)
    await disconnect(access)
    const { version, title, status, type, labels } = await getIssue(access, key)
    const draft = { title, status, type, labels, body: 'Ours.' }
    await updateIssue(access, { key, baseVersion: version, draft })

    await connect(access, tracker)
    await sync(access)
    expect((await resolveIssue(access, key, { isFresh: true })).body).toBe('Theirs.')
    expect(await commentsOn(access, { key })).toEqual([expect.stringContaining('Ours.')])
    expect(await countIssues(access)).toBe(1)
  })
})
