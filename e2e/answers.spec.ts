import { expect } from '@playwright/test'
import { startModelServer } from '@/lib/testing/model-server'
import { entryOf, publish } from '@/lib/testing/projects'
import { workersProject } from '@/lib/testing/workers-project'
import { button, open, test } from './fixtures'

test('a contributor gives each of the three answers on a hit, and takes them back', async ({
  visit,
}) => {
  const access = await workersProject()
  await publish(access, 'brief', 'W2')
  const page = await visit(access, 'contributor', 'issues/W2?tab=brief&hit=entry:K001')
  const text = page.getByRole('region', { name: 'The text' })
  const answer = async (name: string, confidence: string) => {
    await button(page, name).click()
    await expect(page.getByText(`Confidence ${confidence}`)).toBeVisible()
  }
  await expect(page.getByRole('group', { name: 'Your answer' }).getByRole('button')).toHaveText([
    'Useful',
    'Not relevant',
    'Wrong',
  ])

  await answer('Useful', '0.60, 1 use')
  await answer('Wrong', '0.30, 1 use')
  await expect(text).not.toContainText('K001')
  await answer('Not relevant', '0.50, 0 uses')
  await expect(page.getByText('Left out. Not relevant, says The contributor.')).toBeVisible()
  await expect(button(page, 'Add K001')).toBeHidden()
  await expect(page.getByText(/outdated/i).first()).toBeVisible()

  const other = await visit(access, 'viewer', 'issues/W3?tab=brief&hit=entry:K001')
  await expect(other.getByText(/The contributor said so for issue W2/)).toBeVisible()
  await expect(button(other, 'Wrong')).toBeHidden()

  await button(page, 'Not relevant').click()
  await expect(text).toContainText('K001')
  await expect(button(page, 'Up to date')).toBeVisible()
  expect(await entryOf(access, 'K001')).toMatchObject({ confidence: 50, status: 'active' })
})

test('an admin lets a model judge hits, and an open preview gains its opinion', async ({
  visit,
}) => {
  const [access, model] = [await workersProject(), await startModelServer('openai-compatible')]
  model.otherwise = () => ({ answer: { verdict: 'helps', passage: 1 } })
  const page = await visit(access, 'admin', 'settings')
  const form = page.getByRole('region', { name: 'Language model' })
  await form.getByLabel('Address').fill(model.settings.url)
  await form.getByLabel('Model’s name').fill(model.settings.name)
  await form.getByLabel('API key').fill(model.settings.key)
  await form.getByLabel('Let it judge hits').check()
  await button(form, 'Add model').click()
  await expect(button(form, 'Save model')).toBeVisible()

  await open(page, `/projects/${access.project.key}/issues/W2?tab=brief&hit=entry:K001`)
  await expect(page.getByText('stand-in finds that it helps')).toBeVisible({ timeout: 20_000 })
  expect(model.prompts).toHaveLength(1)
  model.stop()
})
