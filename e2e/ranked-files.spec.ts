import { expect } from '@playwright/test'
import { gitCheckout } from '@/lib/testing/files'
import { newProject } from '@/lib/testing/projects'
import { button, open, test } from './fixtures'

test('the report and the inspector say that a file defines a name in the issue', async ({
  visit,
}) => {
  const access = await newProject({
    'issues.csv': 'id,title\nA-1,Calling settle() twice doubles the invoice\n',
  })
  const folder = gitCheckout({
    'src/books.ts': 'export class Ledger { settle(invoice: Invoice) {} }\n',
    'src/books.test.ts': 'test("settle twice", () => ledger.settle(invoice))\n',
  })
  const page = await visit(access, 'admin', 'settings')
  await page.getByLabel('Path on the server').fill(folder)
  await button(page, 'Connect').click()
  await expect(page.getByText(/2 files, read on/)).toBeVisible()

  await open(page, `/projects/${access.project.key}/issues/A-1?tab=related`)
  await expect(page.getByRole('region', { name: 'The text' })).toContainText('why: defines settle')
  await button(page, /^Open src\/books\.ts/).click()
  const parts = page.getByRole('table', { name: 'Why it scored' })
  await expect(parts).toContainText('Definition · defines settle')
  await expect(parts).toContainText('settle in its definitions')
})
