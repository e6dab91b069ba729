import { expect } from '@playwright/test'
import { newProject } from '@/lib/testing/projects'
import { button, link, open, test } from './fixtures'

test('a lead finds weak guidance from the Overview and in the Library, and mends it', async ({
  visit,
}) => {
  const access = await newProject({
    'knowledge.jsonl': [
      { title: 'Totals drift', guidance: 'Round a total once.' },
      { title: 'Slow start', guidance: 'Fixed the code' },
    ],
  })
  const page = await visit(access, 'lead', 'library?status=weak-guidance')
  await expect(link(page, 'Slow start')).toBeVisible()
  await expect(link(page, 'Totals drift')).toBeHidden()

  await open(page, `/projects/${access.project.key}/overview`)
  await link(
    page.getByRole('region', { name: 'Improve 1 entry with weak guidance' }),
    /Slow/,
  ).click()
  await expect(page.getByText('does not say what was done')).toBeVisible()
  await link(page, 'Write guidance').click()
  await page.getByLabel('Guidance').fill('Load the tax tables on first use.')
  await button(page, 'Save').click()
  await expect(page.getByRole('article')).toContainText('Load the tax tables')
  await expect(page.getByText('Weak guidance.')).toBeHidden()
})
