import { expect } from '@playwright/test'
import { git } from '@/lib/testing/files'
import { commitAs, connected, emptyRepository } from '@/lib/testing/history'
import { accessibilityFaults } from './accessibility'
import { button, link, open, test } from './fixtures'

const ODD = 'app/[id]/100% #1 é?%20.ts'

test('a gap in the code leads to its fixes, and is closed by a new entry', async ({ visit }) => {
  const folder = emptyRepository()
  commitAs(folder, 'Fix the total', { 'app/cart.ts': 'total', 'app/[id]/page.ts': 'page' })
  git(folder, 'mv', 'app/cart.ts', ODD)
  commitAs(folder, 'Move the cart', {})
  commitAs(folder, 'Fix the <b>tax</b>', { [ODD]: 'tax' })
  const { access } = await connected(folder)
  const page = await visit(access, 'lead', 'library')

  await page.keyboard.type('gf')
  await page.getByRole('region', { name: 'Gaps' }).getByText(ODD).click()
  const changes = page.getByRole('list', { name: 'Changes' }).getByRole('listitem')
  await expect(changes).toHaveText([/^Fix the <b>tax/, /^Fix the total.*Then called app\/cart/])
  await link(page, 'New entry').click()
  await expect(page.getByLabel('Files')).toHaveValue(ODD)
  await page.getByLabel('Title').fill('Round the tax once')
  await page.getByLabel('Body').fill('Round the tax once for each line.')
  await button(page, /^Create entry/).click()
  await page.getByRole('heading', { name: 'Round the tax once' }).waitFor()

  await open(page, `/projects/${access.project.key}/code/app/cart.ts`)
  await link(page, ODD).click()
  await expect(page.getByRole('list', { name: 'Entries' })).toContainText('Round the tax once')
  await page.reload()
  await expect(page).toHaveTitle(`${ODD} · Cairn`)
  await link(page, '[id]').click()
  const rows = page.getByRole('list', { name: 'Files and folders' }).getByRole('listitem')
  await expect(rows).toHaveText([/^100% #1.*Entries: 1 Fixes: 2/, /^page\.ts/])
  await expect(page.getByRole('region', { name: 'Gaps' })).toHaveCount(0)
  expect(await accessibilityFaults(page)).toEqual([])
  await page.getByLabel('Find a file').fill('page')
  await expect(rows).toHaveText([/^page\.ts/])
})
