import { expect } from '@playwright/test'
import { git } from '@/lib/testing/files'
import { commitAs, connected, emptyRepository } from '@/lib/testing/history'
import { importInto, newProject, reopen } from '@/lib/testing/projects'
import { accessibilityFaults } from './accessibility'
import { button, link, open, test, unfoldIssue } from './fixtures'

test('a pasted git URL leads to a preview, and an issue leads to its changes', async ({
  visit,
}) => {
  const folder = emptyRepository()
  const fix = commitAs(folder, 'Stream the catalogue CSV export. Fixes #12', {
    'src/export.ts': '// The catalogue export streams rows, so that a large CSV never times out.',
  })
  commitAs(folder, 'Cache <b>prices</b> for #12')
  git(folder, 'revert', '--no-edit', 'HEAD')
  git(folder, 'switch', '--create', '12-paging')
  commitAs(folder, 'Page the rows', { 'src/page.ts': 'page' })
  git(folder, 'switch', 'main')

  const page = await visit(await newProject(), 'admin', 'overview')
  await open(page, '/start')
  await page.getByLabel('Git URL or path').fill(`file://${folder}/pasted.git`)
  await expect(page.getByLabel('Key')).toHaveValue('PASTED')
  await button(page, 'Create the project').click()
  await expect(page.getByText(/git cannot read/)).toBeVisible()
  await page.getByLabel('Git URL or path').fill(`file://${folder}`)
  await page.getByLabel('Key').fill('PASTED')
  await button(page, 'Create the project').click()
  await expect(page.getByRole('heading', { name: 'The repository is read' })).toBeVisible()
  await expect(page.getByText('3 changes from its history')).toBeVisible()
  expect(await accessibilityFaults(page)).toEqual([])

  await link(page, 'Try a preview').click()
  await page.getByLabel('A draft issue or a prompt').fill('Catalogue CSV export times out')
  await expect(page.getByRole('region', { name: 'The text' })).toContainText('src/export.ts')
  const change = page.getByRole('region', { name: 'The text' }).locator('[data-hit^="change:"]')
  await expect(change).toContainText('Stream the catalogue CSV export. Fixes #12')
  await button(change, /^Open Stream/).press('Enter')
  const opened = page.getByRole('region', { name: 'The open hit' })
  await expect(opened.getByRole('list', { name: 'Its files' })).toHaveText('src/export.ts')
  expect(await accessibilityFaults(page)).toEqual([])
  await button(opened, /^Exclude/).press('Enter')
  await expect(change).toHaveCount(0)
  await button(opened, 'Close the hit').press('Enter')
  await button(page, 'Pin an issue or change').press('Enter')
  await page.keyboard.type('stream')
  await expect(page.getByRole('option')).toHaveCount(1)
  await page.keyboard.press('Enter')
  await expect(change).toContainText('Pinned')

  await importInto(await reopen('PASTED'), { 'issues.jsonl': [{ id: '12', title: 'Slow export' }] })
  await open(page, '/projects/PASTED/issues/12')
  await unfoldIssue(page)
  await expect(page.getByRole('list', { name: 'Changes' }).getByRole('listitem')).toHaveText([
    /Page the rows.*Not merged.*Branch 12-paging.*src\/page\.ts/,
    /^Revert "Cache/,
    /^Cache <b>prices<\/b> for #12.*Reverted by/,
    /Fixes this issue.*src\/export\.ts/,
  ])

  await page.getByRole('link', { name: /^Cache <b>/ }).click()
  await expect(page.getByRole('heading', { name: 'Cache <b>prices</b> for #12' })).toBeVisible()
  await expect(page.getByRole('list', { name: 'Linked issues' })).toContainText('Slow export')
  expect(await accessibilityFaults(page)).toEqual([])
  await page.getByRole('link', { name: /Revert "Cache/ }).click()
  await expect(page.getByText(/^Reverts \w{7} Cache/)).toBeVisible()

  await page.getByRole('navigation', { name: 'Project' }).getByText('Changes').click()
  const rows = page.getByRole('list', { name: 'changes' }).getByRole('listitem')
  await expect(rows).toHaveText([/Revert "Cache/, /Cache.*Reverted/, /Stream the catalogue/])
  await page.getByLabel('Search changes').fill('page rows')
  await expect(rows).toHaveText([/Page the rows.*Not merged/])
  expect(await accessibilityFaults(page)).toEqual([])

  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('combobox').fill(fix.slice(0, 8))
  await page.keyboard.press('Enter')
  await expect(page.getByRole('list', { name: 'Files' })).toHaveText('src/export.tsAdded')
})

test('a fix is learned from, reviewed, and cited by its entry', async ({ visit }) => {
  const folder = emptyRepository()
  const cause =
    'The driver returns numbers as strings, so adding two totals silently joined them on the invoice.'
  const remedy = 'Parse each total with `toMinor()` before summing the invoice.'
  commitAs(folder, `Fix wrong totals on the invoice\n\n${cause}\n\n${remedy}`, {
    'src/invoice.ts': 'toMinor()',
  })
  const page = await visit((await connected(folder)).access, 'lead', 'conversations')
  await button(page, 'Learn from history').click()
  await button(page, 'Learn').click()
  await expect(page.getByText('Proposed 1 entry for review, from 1 change.')).toBeVisible()
  await link(page.getByRole('main'), 'Review').click()
  await expect(page.getByRole('blockquote')).toHaveText([cause, remedy])
  await expect(page.getByText('src/invoice.ts')).toBeVisible()
  expect(await accessibilityFaults(page)).toEqual([])
  await button(page, /^Approve/).click()
  // Until then the queue has a link of the same title.
  await expect(page.getByText('The queue is clear')).toBeVisible()
  await link(page, /^Library/).click()
  await link(page, /Wrong totals on the invoice/).click()
  await link(page.getByRole('region', { name: 'Evidence' }), /Fix wrong totals/).click()
  await expect(page.getByRole('list', { name: 'Files' })).toHaveText('src/invoice.tsAdded')
})
