import { expect } from '@playwright/test'
import { getIssue } from '@/lib/issues/get-issue'
import { startEmbeddingsServer } from '@/lib/testing/embeddings-server'
import { newMember, newProject } from '@/lib/testing/projects'
import { startServer } from '@/lib/testing/run-cairn'
import { button, link, open, signIn, test } from './fixtures'

test('an entry in other words is found once the model has read it, and is published', async ({
  page,
}) => {
  const model = await startEmbeddingsServer([
    ['charging', 'billing'],
    ['buyers', 'shoppers'],
    ['twice', 'doubly'],
  ])
  let answer = () => {}
  model.gate = new Promise<void>((resolve) => (answer = resolve))
  const access = await newProject({
    'knowledge.jsonl': [{ title: 'Charging buyers twice' }, { title: 'Rotate signing keys' }],
    'issues.jsonl': [{ id: 1, title: 'Billing shoppers doubly' }],
  })
  const { email } = await newMember(access, 'lead')
  // A second server on the same database, since the usual one has no model.
  const server = await startServer(model.env)
  try {
    await open(page, `${server.url}/projects/${access.project.key}/issues/1?tab=prior-art`)
    await signIn(page, email)
    const hit = button(page, 'Open Charging buyers twice')
    await expect(page.getByText(/Ranked by words alone, until the model has read/)).toBeVisible()
    await expect(hit).toBeHidden()

    answer()
    await expect(page.getByText('Ranked by words and meaning.')).toBeVisible()
    await expect(page.getByRole('region', { name: 'The text' })).not.toContainText('Rotate')
    await hit.click()
    await page.getByText('Its score of').click()
    await expect(page.getByRole('table', { name: 'Why it scored' })).toContainText(
      /Meaning.*100% alike/,
    )
    await button(page, 'Useful').click()
    await button(page, 'Close the hit').click()

    await button(page, 'Publish to Cairn’s copy…').click()
    await button(page, 'Publish to Cairn’s copy').click()
    await expect(button(page, 'Up to date')).toBeDisabled()
    expect((await getIssue(access, '1')).body).toContain('"Charging buyers twice" (K001)')

    await link(page, 'Quality').click()
    await button(page, 'Entries').click()
    await expect(page.getByText('Ranked by words and meaning.')).toBeVisible()
    await expect(page.getByRole('region', { name: 'Your team’s test set' })).toContainText(
      'Found and shown100%',
    )
  } finally {
    await server.stop()
    model.stop()
  }
})
