import { expect } from '@playwright/test'
import { caseFolder } from '@/lib/testing/files'
import { newProject } from '@/lib/testing/projects'
import { button, link, test } from './fixtures'

test('a lead inspects a hit, asks why not another, judges both, and tunes the threshold', async ({
  visit,
}) => {
  const page = await visit(
    await newProject(caseFolder('prior-art')),
    'lead',
    'issues/71?tab=prior-art',
  )
  const whyNot = async (key: string) => {
    await button(page, 'Why not…?').click()
    await page.getByRole('combobox').fill(key)
    await page.getByRole('option', { name: key }).click()
  }
  await expect(page.getByText('Ranked by words alone: embeddings are turned off.')).toBeVisible()

  await button(page, /Serialise token refresh/).click()
  await expect(page.getByText('Included. It ranks 1st.')).toBeVisible()
  await expect(page.getByLabel('Both rankers')).toContainText('Classic ranker1st, scoring 5')
  await expect(page.locator('mark', { hasText: /^token$/i }).first()).toBeVisible()
  await button(page, 'Not relevant').click()
  await expect(page.getByText('Left out. Not relevant, says The lead.')).toBeVisible()
  await expect(page.getByRole('row', { name: /^Not relevant/ })).toContainText('Rules it out')
  await expect(page.getByRole('row', { name: /^Number of candidates/ })).toHaveCount(0)
  await button(page, 'Close the hit').click()

  await whyNot('K003')
  await expect(page.getByText(/Left out\. Archived.* It would rank/)).toBeVisible()
  await expect(button(page, 'Add K003')).toBeHidden()
  await button(page, 'Close the hit').click()

  await whyNot('K002')
  await expect(
    page.getByText(/Its chance is \d+%, and it needs 60%\. (What held|Too little).* It ranks \d/),
  ).toBeVisible()
  await button(page, 'Useful').click()
  await expect(page.getByText('Included. It ranks')).toBeVisible()

  await link(page, 'Quality').click()
  await button(page, 'Entries').click()
  const testSet = page.getByRole('region', { name: 'Your team’s test set' })
  await expect(testSet).toContainText('Found and shown0%')
  await page.getByRole('slider').fill('50')
  await expect(testSet).toContainText('Found and shown100%')
  await button(page, 'Brief').click()
  await expect(testSet).toContainText('In the top 3')
  await expect(page.getByRole('slider')).toHaveValue('50')
  await button(page, 'Prior art').click()
  await expect(testSet).toContainText('In the top 5')
  await button(page, 'Use this strictness').click()
  await expect(page.getByText('Saved the strictness')).toBeVisible()

  await link(page.getByRole('region', { name: /disagrees/ }), /K001/).click()
  await button(page, 'Close the hit').click()
  await expect(page.getByRole('region', { name: 'The text' })).toContainText('K002')

  await link(page, 'Settings').click()
  const strictness = page.getByLabel('Strictness for entries')
  await expect(strictness).toHaveValue('50')
  await strictness.fill('70')
  await expect(page.getByText('At 70, an entry needs a chance of 34%.')).toBeVisible()
})

test('Quality says that a report leaves out duplicates that are linked', async ({ visit }) => {
  const title = 'Export stops after a thousand rows'
  const access = await newProject({
    'issues.jsonl': [
      { id: 1, title, createdAt: '2026-01-01' },
      { id: 2, title, createdAt: '2026-01-02', parent: 1, resolution: 'Duplicate of #1' },
    ],
  })
  const page = await visit(access, 'viewer', 'quality')
  const duplicates = page.getByRole('region', { name: 'The tracker’s duplicates' })
  await expect(duplicates).toContainText('This leaves out 1 pair, since a report does not rank')
  await expect(duplicates).not.toContainText('No duplicate links')
  await button(page, 'Brief').click()
  await expect(duplicates).toContainText('In the top 3')
})
