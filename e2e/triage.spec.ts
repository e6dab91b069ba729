import { expect } from '@playwright/test'
import { createIssue } from '@/lib/issues/create-issue'
import { doBackgroundWork } from '@/lib/testing/events'
import { addEntry, newProject } from '@/lib/testing/projects'
import { button, open, test } from './fixtures'

const CRASH = 'Checkout crashes when a gift voucher has expired'
const RETRY = 'Retry webhook deliveries with exponential backoff'

test('a PM triages by keyboard, and a lead tries a rule and turns it on', async ({ visit }) => {
  const access = await newProject()
  const { key: project } = access.project
  const file = (title: string, labels: string[] = []) =>
    createIssue(access, { title, labels, body: '', status: 'open', type: '' })
  await addEntry(access, { title: RETRY, guidance: 'Retry each delivery with backoff and jitter.' })
  for (const title of [CRASH, CRASH, RETRY]) await file(title, ['bug'])
  await doBackgroundWork(access)

  const page = await visit(access, 'contributor', 'triage')
  const queue = page.getByRole('navigation', { name: 'Triage queue' })
  const text = page.getByRole('region', { name: 'The text' })
  await expect(queue.getByRole('link')).toHaveText([CRASH, RETRY])
  await expect(text).toContainText(`${project}-1`)
  await button(text, /^Exclude/).press('Enter')
  await expect(text).not.toContainText(CRASH)
  await page.keyboard.press('d')
  await expect(text).toContainText('backoff and jitter')
  await page.keyboard.press('z')
  await expect(text).toContainText(`${project}-1`)
  await page.keyboard.press('j')
  await expect(text).toContainText('backoff and jitter')
  await expect(button(page, /^Publish to/)).toBeEnabled()
  await page.keyboard.press('p')
  await page.getByRole('dialog').waitFor()
  await page.keyboard.press('Control+Enter')
  await expect(queue.getByRole('link')).toHaveText([CRASH])

  const lead = await visit(access, 'lead', 'triage/rules')
  const rule = lead.getByRole('region', { name: 'Publish without asking' })
  await expect(button(rule, 'Turn on')).toBeHidden()
  await rule.getByLabel('With any of these labels').fill('bug')
  await rule.getByLabel('Least chance').fill('80')
  await button(rule, /^Try it/).click()
  await expect(rule).toContainText('it would have acted on 2 of 3 issues')
  await button(rule, 'Turn on').click()
  await expect(rule).toContainText('On since')

  await file(CRASH, ['bug'])
  await expect(async () => {
    await open(page, `/projects/${project}/issues/${project}-4?tab=related`)
    await expect(page.getByText('Published by Triage rule')).toBeVisible({ timeout: 3000 })
  }).toPass()
})
