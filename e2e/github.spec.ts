// What only GitHub has. The rest is in trackers.spec.ts.
import { expect } from '@playwright/test'
import { connectTracker } from '@/lib/issues/trackers/connect-tracker'
import { trackerSchema } from '@/lib/issues/trackers/tracker-schemas'
import { GITHUB_TOKEN, startGithub } from '@/lib/testing/github-server'
import { newProject } from '@/lib/testing/projects'
import { button, link, test } from './fixtures'

test('a report goes into the description of a public repository’s issue, after a warning', async ({
  visit,
}) => {
  const [access, github] = await Promise.all([newProject(), startGithub()])
  const body = 'Exporting a large catalogue to CSV times out.'
  github.isPrivate = false
  github.addIssue('CSV export of the catalogue times out', { state: 'closed' })
  const issue = github.addIssue('Catalogue export to CSV times out', { body })
  const { name, url } = github
  await connectTracker(access, trackerSchema.parse({ name, url, token: GITHUB_TOKEN }))
  await expect.poll(() => github.log.at(-1)).toContain('/graphql')

  const page = await visit(access, 'contributor', 'playground')
  await expect(page.getByText('It is kept in Cairn, not filed in GitHub.')).toBeVisible()
  await link(page, /^Issues/).click()
  await link(page, issue.title).click()
  await page.getByRole('tab', { name: 'Related work 1' }).click()
  await button(page, 'Publish to GitHub…').click()
  const dialog = page.getByRole('dialog')
  await expect(dialog).toContainText('acme/shop is public')
  await dialog.getByText('In the description').click()
  await expect(dialog).toContainText('the whole change to the description')
  await button(page, 'Publish publicly to GitHub').click()
  await expect(button(page, 'Up to date')).toBeDisabled()
  expect(issue.body).toMatch(/times out[^]*Related work/)
  await button(page, 'Revert').click()
  await expect.poll(() => issue.body).toBe(body)
  github.stop()
})
