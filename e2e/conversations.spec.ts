import { expect } from '@playwright/test'
import { caseFolder } from '@/lib/testing/files'
import { MODEL_KEY, modelFinding, startModelServer } from '@/lib/testing/model-server'
import { newProject } from '@/lib/testing/projects'
import { chatOf } from '@/lib/testing/transcripts'
import { button, link, open, test } from './fixtures'

test('a reviewer distils a chat, follows a quote to its turn, and approves', async ({ visit }) => {
  const folder = caseFolder('conversation')
  const page = await visit(await newProject(), 'reviewer', 'conversations')
  await expect(page.getByText('No text is sent anywhere')).toBeVisible()
  await page
    .getByLabel('Transcripts to distil')
    .setInputFiles([`${folder}/chat.md`, `${folder}/small-talk.md`])
  const list = page
    .getByRole('region', { name: 'Conversations', exact: true })
    .getByRole('listitem')
  await expect(list).toContainText(['Nothing found', '2 proposals'])

  await link(page, /^Review/).click()
  await link(page, /^The fix in turn 5/).click()
  await expect(page.locator('[aria-current=location] mark').last()).toContainText(
    'sorting the product ids',
  )
  await page.goBack()
  await button(page, /^Approve/).click()
  await link(page, /^Library/).click()
  await link(page, /nightly job fails/).click()
  await expect(link(page, /^The fix in turn 5/)).toHaveAttribute(
    'href',
    /conversations\/C1\?turn=5$/,
  )

  await link(page, 'Conversations').click()
  await expect(page.getByText('1 of 1 approved')).toBeVisible()
  await button(page, 'Tidy up').click()
  await expect(page.getByText('Nothing needs tidying.')).toBeVisible()
})

test('an admin adds a model; a failure says why, a retry works, and it drafts a merge', async ({
  visit,
}) => {
  const server = await startModelServer('openai-compatible')
  const access = await newProject(caseFolder('prior-art'))
  const page = await visit(access, 'admin', 'settings')
  await page.getByLabel('Address').fill(server.settings.url)
  await page.getByLabel('Model’s name').fill('small')
  await page.getByLabel('API key').fill(MODEL_KEY)
  await button(page, 'Add model').click()
  await expect(button(page, 'Remove model')).toBeVisible()

  const quote = 'Two workers lock products in different orders.'
  server.script = [{ status: 400 }, { answer: { findings: [modelFinding(quote)] } }]
  await link(page, 'Conversations').click()
  await page.getByLabel('Paste a conversation').fill(chatOf('Repricing hangs.', quote))
  await button(page, 'Model').click()
  await expect(page.getByText(/will be sent to small at 127/)).toBeVisible()
  await button(page, 'Distil').click()
  await link(page, 'Repricing hangs.').click()
  await expect(page.getByText(/small at .* answered 400/)).toBeVisible()
  await button(page, 'Retry').click()
  await button(page.getByRole('dialog'), 'Distil').click()
  await expect(link(page, 'Repricing deadlocks')).toBeVisible()
  await expect(page.getByText('700 in, 50 out')).toBeVisible()

  server.script = [
    { answer: { title: 'One refresh', summary: '', appliesWhen: '', guidance: 'Lock.', body: '' } },
  ]
  await open(page, `/projects/${access.project.key}/merge?entries=K001,K002`)
  await button(page, 'Draft the text').click()
  await button(page, 'Use this text').click()
  await expect(page.getByRole('heading', { name: 'Result: One refresh' })).toBeVisible()
  server.stop()
})
