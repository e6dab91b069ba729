import { expect } from '@playwright/test'
import { commit, git } from '@/lib/testing/files'
import { AUDIT, PAY, shopLibrary } from '@/lib/testing/shop-library'
import { button, link, open, test } from './fixtures'

test('a lead clears drift with one key each, and corrects an anchor', async ({ visit }) => {
  const { folder, access, checked } = await shopLibrary([
    { title: 'Lock the ledger', guidance: 'Always call `settle_invoice()`.' },
    { title: 'Drain the pool', guidance: 'Close it last.', files: ['shop/engine.py'] },
  ])
  git(folder, 'mv', 'shop/engine.py', 'shop/motor.py')
  commit(folder, { 'shop/ledger.py': `${PAY}\n${AUDIT}` })
  await checked()

  const page = await visit(access, 'lead', 'review/verify')
  await expect(link(page, /^Needs verifying/)).toContainText('2')
  await expect(page.getByRole('region', { name: 'settle_invoice' })).toContainText(
    '+def pay_invoice',
  )
  await page.keyboard.press('u')
  await expect(page.getByRole('dialog')).toContainText('pay_invoice')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('region', { name: 'shop/engine.py' })).toContainText('shop/motor.py')
  await expect(page.getByRole('dialog')).toBeHidden()
  await page.keyboard.press('v')
  await expect(page.getByRole('heading', { name: 'Nothing needs verifying' })).toBeVisible()

  await open(page, `/projects/${access.project.key}/library/K001`)
  const anchors = page.getByRole('region', { name: 'Anchors' })
  await button(anchors, 'Add an anchor').click()
  await page.getByLabel('File or definition').fill('shop/motor.py#open')
  await button(page, 'Add').click()
  await expect(page.getByRole('dialog')).toContainText('shop/motor.py does not define open')
  await page.getByLabel('File or definition').fill('shop/motor.py#close')
  await button(page, 'Add').click()
  await button(anchors, 'Change the anchor Engine.close').click()
  await page.getByRole('menuitem', { name: 'Remove' }).click()
  await expect(anchors).toContainText('1 removed by a lead')
  await button(page, 'Undo').click()
  await expect(link(anchors, 'shop/motor.py')).toBeVisible()
})
