import { expect } from '@playwright/test'
import { caseFolder } from '@/lib/testing/files'
import { newProject } from '@/lib/testing/projects'
import { button, link, test } from './fixtures'

test('a lead writes, edits, archives and restores an entry, and reads its history', async ({
  visit,
}) => {
  const page = await visit(await newProject(), 'lead', 'library')
  await link(page, 'New entry').click()
  await page.getByLabel('Title').fill('x'.repeat(301))
  await page
    .getByLabel('Body')
    .fill('Retry **twice**. <script>alert(1)</script> ![pixel](/pixel.png)')
  await button(page, 'Create entry').click()
  await expect(page.getByLabel('Title')).toHaveAccessibleDescription(
    'A title is at most 300 characters.',
  )

  await page.reload()
  await expect(page.getByText('your unsaved draft')).toBeVisible()
  await page.getByLabel('Title').fill('Retry uploads')
  await button(page, 'Create entry').click()
  await expect(page.getByRole('article')).toContainText(
    'Retry twice. <script>alert(1)</script> Image: pixel',
  )

  await link(page, 'Edit').click()
  await page.getByLabel('Body').fill('Retry thrice.')
  await page.getByLabel('Reason for this change').fill('Twice was too few')
  await page.keyboard.press('Control+Enter')
  await link(page, 'History 2').click()
  const latest = page.getByRole('list', { name: 'Revisions' }).getByRole('listitem').first()
  await expect(latest).toContainText('Twice was too few')
  await expect(latest.locator('[data-diff=added]')).toContainText('Retry thrice.')

  await button(page, 'Restore this text').click()
  await expect(latest.locator('[data-diff=removed]')).toContainText('Retry thrice.')

  await button(page, 'Archive').click()
  await page.getByRole('dialog').getByLabel('Reason').fill('Uploads are gone')
  await page.keyboard.press('Enter')
  await expect(page.getByText('Reason: Uploads are gone')).toBeVisible()
  await button(page, 'Restore').click()
  await expect(link(page, 'History 5')).toBeVisible()
})

test('search and filters live in the address, and a bulk archive can be undone', async ({
  visit,
}) => {
  const page = await visit(await newProject(caseFolder('prior-art')), 'lead', 'library')
  const rows = page.getByRole('list', { name: 'entries' }).getByRole('link')
  await page.getByLabel('Search entries').fill('cach')
  await expect(rows).toHaveText([/Cache the key set/, /Logout must clear/])
  await button(page, 'Keyword').click()
  await page.getByRole('option', { name: /^token/ }).click()
  await expect(page).toHaveURL(/keyword=token&q=cach/)
  await page.reload()
  await expect(rows).toHaveText([/Cache the key set/])

  await page.getByLabel('Search entries').fill('walrus')
  await button(page, 'Clear filters').click()
  await page.getByLabel('Select K001').check()
  await page.getByLabel('Select K004').check()
  await button(page, 'Archive').click()
  await button(page.getByRole('dialog'), 'Archive').click()
  await expect(rows).toHaveCount(2)
  await button(page, 'Undo').click()
  await expect(rows).toHaveCount(4)
})

test('when two people edit one entry, the second sees the conflict and keeps the draft', async ({
  visit,
}) => {
  const access = await newProject(caseFolder('prior-art'))
  const first = await visit(access, 'lead', 'library/K001/edit', 'First lead')
  const second = await visit(access, 'lead', 'library/K001/edit', 'Second lead')
  await second.getByLabel('Guidance').fill('Take a Web Lock.')
  await first.getByLabel('Title').fill('One refresh at a time')
  await button(first, 'Save').click()
  await expect(first.getByRole('heading', { name: 'One refresh at a time' })).toBeVisible()

  await button(second, 'Save').click()
  await expect(
    second.getByRole('alert').filter({ hasText: 'First lead saved a change' }),
  ).toContainText('One refresh at a time')
  await expect(second.getByLabel('Guidance')).toHaveValue('Take a Web Lock.')
  await button(second, 'Combine with my draft').click()
  await button(second, 'Save').click()
  await expect(second.getByRole('article')).toContainText(
    /One refresh at a time.*Take a Web Lock\./,
  )
})

test('the palette and the shortcuts reach entries, issues and commands', async ({ visit }) => {
  const page = await visit(await newProject(caseFolder('prior-art')), 'lead', 'library')
  const { keyboard } = page
  const choose = async (typed: string, option: string) => {
    await keyboard.press('Control+k')
    await page.getByRole('combobox').fill(typed)
    await expect(page.getByRole('option', { selected: true })).toContainText(option)
    await keyboard.press('Enter')
  }
  await button(page, 'Keyword').click()
  await page.getByRole('option', { name: /^invoice/ }).click()
  await expect(link(page, 'Serialise token refresh across tabs')).toBeHidden()

  await choose('invoice', 'K004')
  await expect(page.getByRole('heading', { name: 'Round invoice totals once' })).toBeVisible()
  await choose('archive', 'Archive K004')
  await expect(page.getByLabel('Reason')).toBeFocused()
  await keyboard.type('Outdated\n')
  await expect(button(page, 'Restore')).toBeVisible()

  await keyboard.type('gi')
  await expect(link(page, 'Order more coffee for the office')).toBeVisible()
  await keyboard.type('jj')
  await keyboard.press('Enter')
  await expect(button(page, /^Publish to/)).toBeEnabled()
  await keyboard.press('p')
  await button(page, 'Publish to Cairn’s copy').press('Enter')
  await expect(button(page, 'Up to date')).toBeVisible()

  await choose('edit 71', 'Edit 71')
  await page.getByLabel('Title').fill('A slip')
  await keyboard.press('Control+Enter')
  await expect(page.getByRole('heading', { name: 'A slip' })).toBeVisible()
  await page.getByRole('listitem').filter({ hasText: 'Saved 71' }).getByText('Undo').click()
  await expect(page.getByRole('heading', { name: 'Token refresh causes a logout' })).toBeVisible()
})
