import { describe, expect, test } from 'vitest'
import { POST } from '@/app/api/webhooks/[id]/route'
import { getIssue } from '@/lib/issues/get-issue'
import { actingAs, dumpDatabase, preview, publish } from '@/lib/testing/projects'
import { disconnect, projectOn, PROVIDERS, sync } from '@/lib/testing/trackers'
import { runDueJobs } from '@/lib/workflows/background/run-jobs'
import { listTrackerStatuses } from '../tracker-status'
import { setWebhookSecret } from '../webhooks/webhook-settings'

const SECRET = 'a-secret-for-signing-deliveries'

async function withWebhook(provider: string) {
  const { access, tracker, trackerId: id } = await projectOn(provider)
  await setWebhookSecret(access, { id, secret: SECRET })
  await sync(access)
  const send = async (delivery: RequestInit) => {
    const request = new Request('http://127.0.0.1', { method: 'POST', ...delivery })
    return (await POST(request, { params: Promise.resolve({ id }) })).status
  }
  const readAll = () => runDueJobs({ projectId: access.project.id, kind: 'read-deliveries' })
  const deliver = async (delivery: RequestInit) => {
    expect(await send(delivery)).toBe(200)
    await readAll()
  }
  const status = async () => (await listTrackerStatuses(access))[0]!
  return { access, tracker, id, send, readAll, deliver, status }
}

describe.each(PROVIDERS)('%s', (provider) => {
  test('deliveries bring issues, comments, links and deletions, in any order and any number of times', async () => {
    const { access, tracker, send, readAll, deliver, status } = await withWebhook(provider)
    const [blocker, issue] = [tracker.addIssue('Upgrade tax'), tracker.addIssue('Checkout hangs')]
    const early = tracker.webhook('issue', issue, SECRET)
    tracker.editIssue(issue, { title: 'Checkout hangs on tax' })
    tracker.setLinks(issue, { blockedBy: [blocker] })
    const late = tracker.webhook('issue', issue, SECRET)

    const before = tracker.counts()
    expect([await send(tracker.webhook('issue', blocker, SECRET)), await send(late)]).toEqual([
      200, 200,
    ])
    expect(tracker.counts()).toEqual(before)
    await readAll()
    await deliver(early)
    const after = tracker.counts()
    await deliver(late)
    expect(tracker.counts()).toEqual(after)

    tracker.addComment(issue, 'It is the tax service.')
    await deliver(tracker.webhook('comment', issue, SECRET))
    expect(await getIssue(access, issue.key)).toMatchObject({
      title: 'Checkout hangs on tax',
      dependencies: [blocker.key],
      comments: [{ body: 'It is the tax service.' }],
    })

    const deletion = tracker.webhook('deletion', blocker, SECRET)
    tracker.deleteIssue(blocker)
    await deliver(deletion)
    const { issueCount, webhook } = await status()
    expect(issueCount).toBe(1)
    expect(webhook.deliveries.map(({ status }) => status)).toEqual(Array(5).fill('read'))
    expect(webhook.deliveries[0]!.issueKeys).toEqual([blocker.key])
  })

  test('what is unsigned, altered or too large is refused, and what is signed is still not believed', async () => {
    const { access, tracker, send, deliver, status } = await withWebhook(provider)
    const issue = tracker.addIssue('Checkout hangs')
    const { headers, body } = tracker.webhook('deletion', issue, SECRET)

    expect(await send({ body })).toBe(401)
    expect(await send({ headers, body: `${body} ` })).toBe(401)
    expect(await send(tracker.webhook('issue', issue, 'another secret'))).toBe(401)
    expect(await send({ headers, body: ' '.repeat(3_000_000) })).toBe(413)
    expect((await status()).webhook).toMatchObject({ deliveries: [], refusedAt: expect.any(Date) })

    await deliver({ headers, body })
    expect(await status()).toMatchObject({ issueCount: 1, webhook: { refusedAt: null } })
    await disconnect(access)
    expect(await send({ headers, body })).toBe(401)
  })

  test('one that cannot be read is left to the sync, or to its repeat', async () => {
    const { tracker, deliver, status } = await withWebhook(provider)
    const delivery = tracker.webhook('issue', tracker.addIssue('Checkout hangs'), SECRET)
    tracker.setDown(true)
    await deliver(delivery)
    expect((await status()).webhook.deliveries).toMatchObject([{ status: 'deferred' }])

    tracker.setDown(false)
    await deliver(delivery)
    const deliveries = [{ status: 'read' }]
    expect(await status()).toMatchObject({ issueCount: 1, webhook: { deliveries } })
  })

  test('the delivery about Cairn’s own comment is not taken for a person’s edit', async () => {
    const { access, tracker, deliver } = await withWebhook(provider)
    tracker.addIssue('CSV export of the catalogue times out', { isClosed: true })
    const issue = tracker.addIssue('Catalogue export to CSV times out')
    await sync(access)
    await publish(access, 'related', issue.key)

    await deliver(tracker.webhook('comment', issue, SECRET))
    expect((await preview(access, 'related', issue.key)).change).toBeNull()
    expect((await getIssue(access, issue.key)).comments).toEqual([])
  })
})

test('a bulk edit is mostly left to the sync, so that it cannot use up the allowance', async () => {
  const { access, tracker, send, readAll, status } = await withWebhook('github')
  for (let number = 1; number <= 25; number += 1)
    await send(tracker.webhook('issue', tracker.addIssue(`Issue ${number}`), SECRET))
  await readAll()

  expect((await status()).issueCount).toBe(20)
  expect((await sync(access)).issueCount).toBe(25)
})

test('a secret is stored encrypted, shown only to an admin, and not replaced from an older tab', async () => {
  const { access, tracker, id, send, status } = await withWebhook('github')
  const { stamp: seen } = (await status()).webhook
  await setWebhookSecret(access, { id, secret: '', seen })
  await expect(setWebhookSecret(access, { id, secret: '', seen })).rejects.toThrow(
    'Someone changed',
  )

  const secret = (await status()).webhook.secret!
  const issue = tracker.addIssue('Checkout hangs')
  expect(await send(tracker.webhook('issue', issue, SECRET))).toBe(401)
  expect(await send(tracker.webhook('issue', issue, secret))).toBe(200)
  expect(await dumpDatabase()).not.toContain(secret)
  const forLead = await listTrackerStatuses(await actingAs(access, 'lead'))
  expect(JSON.stringify(forLead)).not.toContain(secret)
})
