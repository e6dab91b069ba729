// One journey, against the stand-in of each provider.
import { expect, type Page } from '@playwright/test'
import { TRACKER_PROVIDERS } from '@/lib/issues/trackers/providers'
import { listTrackerStatuses } from '@/lib/issues/trackers/tracker-status'
import { newProject } from '@/lib/testing/projects'
import { STAND_INS } from '@/lib/testing/stand-ins'
import { button, link, open, test, unfoldIssue } from './fixtures'

const DESCRIPTION = 'Exporting a large catalogue to CSV times out.'
const PASTED_SECRET = 'a-secret-that-the-tracker-made'

for (const [provider, start] of Object.entries(STAND_INS)) {
  const { label, fields, webhook, marking } = TRACKER_PROVIDERS[provider]!
  const fieldOf = (page: Page, name: string) =>
    page
      .locator('#tracker')
      .getByLabel(fields.find((field) => field.name === name)!.label, { exact: true })

  test(`${label} is connected, synced and heard from; a report is published, fought over, held up and reverted`, async ({
    visit,
    request,
  }) => {
    const [access, tracker] = await Promise.all([newProject(), start()])
    const { input } = tracker
    const addAlike = (ending: string) =>
      tracker.addIssue(`CSV export of the catalogue times out ${ending}`, { isClosed: true })
    addAlike('for large shops')
    const blocker = tracker.addIssue('Upgrade the spreadsheet library')
    const admin = await visit(access, 'admin', 'settings')
    const connection = admin.getByRole('listitem', { name: `${label} ${input.name}` })

    await test.step('connect and sync', async () => {
      await button(admin, `Add ${label}`).click()
      for (const [name, value] of Object.entries({ ...input, token: 'mistyped' }))
        if (name !== 'provider') await fieldOf(admin, name).fill(value)
      await button(admin, 'Test connection').click()
      await expect(admin.locator('#tracker').getByRole('alert')).toContainText(/token|key/)
      await fieldOf(admin, 'token').fill(input.token)
      await button(admin, 'Test connection').click()
      await expect(admin.getByText(`Reached ${input.name} as ${tracker.account}.`)).toBeVisible()
      await button(admin, `Connect ${label}`).click()
      await expect(connection).toContainText('2 issues, synced on')
    })

    const deliver = await test.step('set up the webhook', async () => {
      await connection.getByText('Webhook: not set up').click()
      const secretField = connection.getByLabel('Webhook secret')
      const isPasted = webhook.secretFrom === 'tracker'
      if (isPasted) await secretField.fill(PASTED_SECRET)
      await button(connection, isPasted ? 'Save secret' : 'Make a secret').click()
      await expect(connection).toContainText('Nothing has been delivered yet')
      const secret = isPasted ? PASTED_SECRET : await secretField.inputValue()
      const address = await connection.getByLabel('Webhook address').inputValue()
      return async (issue: typeof blocker) => {
        const { headers, body } = tracker.webhook('issue', issue, secret)
        await expect(await request.post(address, { headers, data: Buffer.from(body) })).toBeOK()
        const latest = async () => (await listTrackerStatuses(access))[0]!.webhook.deliveries[0]
        await expect.poll(latest).toMatchObject({ status: 'read' })
      }
    })

    const issue = tracker.addIssue('Catalogue export to CSV times out', { body: DESCRIPTION })
    tracker.setLinks(issue, { blockedBy: [blocker] })
    const texts = () => tracker.commentsOn(issue).map(({ text }) => text)
    await deliver(issue)
    await open(admin, admin.url())
    await connection.getByText('Webhook', { exact: true }).click()
    await expect(connection.getByRole('list', { name: 'Last deliveries' })).toContainText('Read')
    await expect(connection).toContainText('3 issues')
    expect(await admin.content()).not.toContain(input.token)

    const page = await visit(access, 'contributor', 'issues')
    const dialog = page.getByRole('dialog')
    const publish = button(page, `Publish to ${label}`)
    const startPublishing = () => button(page, `Publish to ${label}…`).click()

    await test.step('paste an address, and publish', async () => {
      await page.getByRole('searchbox').fill(issue.url)
      await page.keyboard.press('Enter')
      await unfoldIssue(page)
      await expect(link(page, /Upgrade the spreadsheet library.*Needs/)).toBeVisible()
      await page.getByRole('tab', { name: 'Related work 1' }).click()
      await startPublishing()
      await expect(dialog).toContainText(/Visible to [^]*for large shops/)
      await expect(dialog.getByText('In the description')).toHaveCount(marking.firstLine ? 1 : 0)
      await publish.click()
      await expect(link(page, `See it in ${label}`)).toBeVisible()
      await expect(button(page, 'Up to date')).toBeDisabled()
      expect(texts()).toEqual([expect.stringContaining('for large shops')])
    })

    await test.step('meet a person’s edit', async () => {
      await deliver(addAlike('at night'))
      await open(page, page.url())
      await startPublishing()
      tracker.appendToComment(tracker.commentsOn(issue)[0]!.id, 'Also see the wiki.')
      await publish.click()
      await expect(dialog).toContainText(/Someone changed the comment[^]*Also see the wiki/)
      await expect(publish).toBeDisabled()
      await dialog.getByLabel('Replace their edit').check()
    })

    await test.step('meet an outage', async () => {
      tracker.setDown(true)
      await publish.click()
      await expect(dialog).toContainText('503')
      expect(texts()).toEqual([expect.stringContaining('wiki')])
      await button(connection, 'Sync now').click()
      await expect(connection).toContainText(/Failing[^]*503/)
      await link(admin, /^Issues/).click()
      await expect(admin.getByText('Issues are not syncing')).toContainText('Last synced on')
      await link(admin, 'See why').click()

      tracker.setDown(false)
      await publish.click()
      await expect(button(page, 'Up to date')).toBeDisabled()
      expect(texts()).toEqual([expect.stringContaining('at night')])
      await button(connection, 'Sync now').click()
      await expect(connection).toContainText('Working')
    })

    await test.step('revert, which brings their edit back', async () => {
      await button(page, 'Revert').click()
      await expect.poll(texts).toEqual([expect.stringContaining('wiki')])
      expect(texts()[0]).not.toContain('at night')
    })
    tracker.stop()
  })
}
