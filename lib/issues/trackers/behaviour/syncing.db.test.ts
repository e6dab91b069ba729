import { describe, expect, test } from 'vitest'
import { getIssue } from '@/lib/issues/get-issue'
import { projectOn, PROVIDERS, sync } from '@/lib/testing/trackers'

describe.each(PROVIDERS)('%s', (provider) => {
  test('all issues are synced with their comments, and then what changes', async () => {
    const { access, tracker } = await projectOn(provider)
    tracker.setPageSize(2)
    const first = tracker.addIssue('Checkout hangs', { body: 'On tax.', labels: ['bug'] })
    for (const title of ['Refunds', 'Invoices']) tracker.addIssue(title, { isClosed: true })
    tracker.addComment(first, 'It is the tax service.')

    expect(await sync(access)).toMatchObject({ issueCount: 3, error: null })
    expect(await getIssue(access, first.key)).toMatchObject({
      body: 'On tax.',
      state: 'open',
      labels: ['bug'],
      comments: [{ body: 'It is the tax service.' }],
    })

    tracker.editIssue(first, { title: 'Checkout hangs on tax', isClosed: true })
    await sync(access)
    expect(await getIssue(access, first.key)).toMatchObject({
      title: 'Checkout hangs on tax',
      state: 'closed',
    })
  })
})
