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
  await button(page, 'Close the hit').click()

  await whyNot('K003')
  await expect(page.getByText(/Left out\. Archived.* It would rank/)).toBeVisible()
  await expect(button(page, 'Add K003')).toBeHidden()
  await button(page, 'Close the hit').click()

  await whyNot('K002')
  await expect(page.getByText(/Below the threshold of .* It ranks \d/)).toBeVisible()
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
  await button(page, 'Use this threshold').click()
  await expect(page.getByText('Saved the threshold')).toBeVisible()

  await link(page.getByRole('region', { name: /disagrees/ }), /K001/).click()
  await button(page, 'Close the hit').click()
  await expect(page.getByRole('region', { name: 'The text' })).toContainText('K002')
})
