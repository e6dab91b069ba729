import { expect } from '@playwright/test'
import { connectTracker, requestTrackerSync } from '@/lib/issues/trackers/connect-tracker'
import { trackerSchema } from '@/lib/issues/trackers/tracker-schemas'
import { GITHUB_TOKEN, startGithub, type Github } from '@/lib/testing/github-server'
import { newProject, publish } from '@/lib/testing/projects'
import { seeJobThrough } from '@/lib/workflows/background/run-jobs'
import { button, link, open, test, unfoldIssue } from './fixtures'

const DESCRIPTION = 'Exporting a large catalogue to CSV times out.'
let github: Github

test.beforeEach(async () => {
  github = await startGithub()
  github.addIssue('CSV export of the catalogue times out, says @support', { state: 'closed' })
})
test.afterEach(() => github.stop())

test('issues are synced, and a report is published, kept, fought over and reverted', async ({
  visit,
}) => {
  const issue = github.addIssue('Catalogue export to CSV times out', { body: DESCRIPTION })
  const access = await newProject()
  const admin = await visit(access, 'admin', 'settings')
  await button(admin, 'Add GitHub').click()
  await admin.getByLabel('GitHub repository').fill(`${github.url}/acme/shop`)
  await admin.getByLabel('Access token').fill('mistyped')
  await button(admin, 'Test connection').click()
  await expect(admin.getByText('does not accept the token')).toBeVisible()
  await admin.getByLabel('Access token').fill(GITHUB_TOKEN)
  await button(admin, 'Test connection').click()
  await expect(admin.getByText('Reached acme/shop as cairn-bot.')).toBeVisible()
  await button(admin, 'Connect GitHub').click()
  await expect(admin.getByText('2 issues, synced on')).toBeVisible()
  await admin.reload()
  expect(await admin.content()).not.toContain(GITHUB_TOKEN)

  const page = await visit(access, 'contributor', 'playground')
  await expect(page.getByText('It is kept in Cairn, not filed in GitHub.')).toBeVisible()
  await link(page, /^Issues/).click()
  const dialog = page.getByRole('dialog')
  await link(page, issue.title).click()
  await page.getByRole('tab', { name: 'Related work 1' }).click()
  await button(page, 'Publish to GitHub…').click()
  await button(page, 'Publish to GitHub').click()
  await expect(link(page, 'See it in GitHub')).toHaveAttribute('href', /issuecomment/)
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('`@support`') }])

  // There is nothing to publish again, also once the comment has come back in a sync.
  github.log.length = 0
  await button(admin, 'Sync now').click()
  await expect.poll(() => github.log.at(-1)).toContain('/graphql')
  await page.reload()
  await expect(button(page, 'Up to date')).toBeDisabled()
  expect(github.writes()).toEqual([])
  await button(page, 'Revert').click()
  await expect.poll(() => github.comments).toEqual([])

  await button(page, 'Publish to GitHub…').click()
  await dialog.getByText('In the description').click()
  await expect(dialog).toContainText('the whole change to the description')
  const edited = `${DESCRIPTION} Only on Mondays.`
  github.edit(issue, { body: edited })
  await button(page, 'Publish to GitHub').click()
  await expect(dialog).toContainText(/Someone changed the description[^]*Only on Mondays/)
  expect(issue.body).toBe(edited)

  await button(page, 'Publish to GitHub').click()
  await expect(button(page, 'Up to date')).toBeDisabled()
  expect(issue.body).toMatch(/Only on Mondays[^]*Related work/)
  await button(page, 'Revert').click()
  await expect.poll(() => issue.body).toBe(edited)
})

test('a pasted address opens a new issue, and a public repository is warned of', async ({
  visit,
}) => {
  github.isPrivate = false
  const access = await newProject()
  const { name, url } = github
  await connectTracker(access, trackerSchema.parse({ name, url, token: GITHUB_TOKEN }))
  await expect.poll(() => github.log.at(-1)).toContain('/graphql')
  const page = await visit(access, 'contributor', 'issues')

  const issue = github.addIssue('Catalogue export to CSV times out', { body: DESCRIPTION })
  await page.getByRole('searchbox').fill(github.webUrlOf(issue))
  await page.keyboard.press('Enter')
  await page.getByRole('tab', { name: 'Related work 1' }).click()
  await button(page, 'Publish to GitHub…').click()
  await expect(page.getByRole('dialog')).toContainText('acme/shop is public')

  const body = { message: 'Validation Failed', errors: [{ message: 'Issue is locked' }] }
  github.faults.push({ on: /^POST/, answer: { status: 422, body } })
  await button(page, 'Publish publicly to GitHub').click()
  await expect(page.getByRole('dialog')).toContainText('Issue is locked')
  await button(page, 'Publish publicly to GitHub').click()
  await expect(button(page, 'Up to date')).toBeDisabled()
  expect(github.comments).toHaveLength(1)
})

test('a failing sync is told on every screen, and a deleted comment is no longer published', async ({
  visit,
}) => {
  const issue = github.addIssue('Catalogue export to CSV times out', { body: DESCRIPTION })
  issue.blockedBy = [github.addIssue('Upgrade the spreadsheet library')]
  const access = await newProject()
  const { name, url } = github
  const id = await connectTracker(access, trackerSchema.parse({ name, url, token: GITHUB_TOKEN }))
  const sync = async () => seeJobThrough(await requestTrackerSync(access, id))
  await sync()
  await publish(access, 'related', '2')

  github.readable = 'nothing'
  await sync()
  const page = await visit(access, 'contributor', 'issues')
  const notice = page.getByText('Issues are not syncing')
  await expect(notice).toContainText('Last synced on')
  await link(page, issue.title).click()
  await unfoldIssue(page)
  await expect(link(page, /Upgrade the spreadsheet library.*Needs/)).toBeVisible()
  await page.getByRole('tab', { name: 'Related work 1' }).click()
  await expect(button(page, 'Up to date')).toBeDisabled()
  const address = page.url()
  await link(page, 'See why').click()
  await expect(page.getByText('token for it cannot see it')).toBeVisible()

  github.readable = 'everything'
  github.comments.length = 0
  await sync()
  await open(page, address)
  await expect(button(page, 'Publish to GitHub…')).toBeEnabled()
  await expect(page.getByText('Published by')).toBeHidden()
  await expect(notice).toBeHidden()
})
