import { expect, type Page } from '@playwright/test'
import { db } from '@/lib/db/client'
import { getIssue } from '@/lib/issues/get-issue'
import { asPercent, describeChance } from '@/lib/model/chance'
import { updateProject } from '@/lib/projects/update-project'
import { caseFolder, fakeSecret } from '@/lib/testing/files'
import { newProject, preview, reopen, type FullAccess } from '@/lib/testing/projects'
import { button, link, loseNextReply, test } from './fixtures'

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true })

/** Moves the threshold until one of an issue's entries is just short of it. */
async function doubtfulHit(access: FullAccess, issue: string) {
  for (const entryStrictness of [100, 150, 200, 300, 70, 50, 35, 25]) {
    await updateProject(access, { entryStrictness })
    const { leftOut } = await preview(await reopen(access.project.key), 'brief', issue)
    const hit = leftOut.find(({ isPossible }) => isPossible)
    if (hit) return { ...hit, chance: hit.chance!.value }
  }
  throw new Error('No hit is doubtful at any threshold')
}

test('the text and Publish are in view at once, however long the issue is', async ({ visit }) => {
  const body = 'Seen after the last deploy, in `src/auth/refresh.ts`.\n\n'.repeat(80)
  const access = await newProject({
    'docs/solutions/refresh.md': '# Serialise token refresh\n\n## Solution\n\nTake a lock.',
    'issues.jsonl': [{ id: 1, title: 'Token refresh causes a logout', body }],
  })
  const pin = encodeURIComponent('{"pinned":["entry:K001"],"excluded":[]}')
  const page = await visit(access, 'contributor', `issues/1?brief=${pin}`)
  for (const size of [
    { width: 1280, height: 720 },
    { width: 390, height: 800 },
  ]) {
    await page.setViewportSize(size)
    for (const control of [button(page, 'Exclude K001'), button(page, /^Publish to/)])
      await expect(control).toBeInViewport({ ratio: 1 })
  }
})

test('a doubtful hit is added, opened and excluded in place, by keyboard', async ({ visit }) => {
  const access = await newProject(caseFolder('prior-art'))
  const { key, title, chance } = await doubtfulHit(access, '71')
  const page = await visit(access, 'contributor', 'issues/71')
  const text = region(page, 'The text')
  const figures = `${asPercent(chance)} ${describeChance(chance)}`
  await expect(region(page, 'Possibly related')).toContainText(figures)
  await expect(text).not.toContainText(key)

  await button(page, `Add ${key}`).press('Enter')
  await expect(text.getByRole('listitem').filter({ hasText: title }).first()).toContainText(figures)
  await expect(button(text, `Open ${title}`)).toBeFocused()

  await page.keyboard.press('Enter')
  const steps = page.getByRole('table', { name: 'Its chance, step by step' })
  await expect(steps.locator('tbody td').last()).toHaveText(asPercent(chance))
  const [advice, arithmetic] = [
    await region(page, 'Advice').boundingBox(),
    await steps.boundingBox(),
  ]
  expect(advice!.y).toBeLessThan(arithmetic!.y)
  await page.keyboard.press('Escape')
  await expect(button(text, `Open ${title}`)).toBeFocused()

  await button(page, `Exclude ${key}`).dblclick()
  await expect(button(region(page, 'Excluded'), title)).toBeFocused()
  await expect(page.getByText('0 pinned, 1 excluded')).toBeVisible()
  await expect(text).not.toContainText(key)
})

test('another tab takes the place of the one before', async ({ visit }) => {
  const page = await visit(await newProject(caseFolder('prior-art')), 'contributor', 'issues/71')
  for (const name of [/^Related/, /^Prior art/, /^Brief/]) {
    await button(page, /^Publish to/).waitFor()
    await page.getByRole('tab', { name }).click()
    await expect(page.getByRole('tabpanel', { name })).toBeVisible()
    await expect(page.getByRole('tabpanel')).toHaveCount(1)
  }
})

test('a pin that pushes a hit out says so, and can be undone', async ({ visit }) => {
  const title = 'Token refresh causes a logout'
  const access = await newProject({
    'issues.jsonl': [
      { id: 1, title },
      { id: 2, title: `${title} in two tabs` },
      { id: 3, title: 'Invoices are rounded twice' },
    ],
  })
  await updateProject(access, { reportIssues: 1 })
  const page = await visit(access, 'contributor', 'issues/2?tab=related')
  await button(page, 'Pin an issue').click()
  await page.getByRole('combobox').fill('invoices')
  await page.getByRole('option', { name: /Invoices/ }).click()
  const notice = page.getByText(`That pushed out “${title}” (1). Over the limit of 1.`)
  await expect(notice).toBeInViewport()

  await button(page, 'Undo').click()
  await expect(region(page, 'The text')).toContainText(title)
  await expect(notice).toBeHidden()
})

test('the answers are in view under a long quote', async ({ visit }) => {
  const advice = 'Take the lock before a token refresh, and read the stored token again. '.repeat(9)
  const access = await newProject({
    'docs/solutions/refresh.md': `# ${'Serialise token refresh '.repeat(5)}\n\n## Solution\n\n${advice}`,
    'issues.jsonl': [{ id: 1, title: 'Token refresh causes a logout', body: 'See K001.' }],
  })
  const page = await visit(access, 'contributor', 'issues/1?hit=entry:K001')
  await page.setViewportSize({ width: 1024, height: 640 })
  await expect(button(page, 'Wrong')).toBeInViewport({ ratio: 1 })
  await expect(page.getByText(/^“Not relevant” is for true advice/)).not.toBeInViewport()
})

test('two changes that are quicker than the preview both count', async ({ visit }) => {
  const access = await newProject(caseFolder('prior-art'))
  const pins = encodeURIComponent('{"pinned":["entry:K001","entry:K002"],"excluded":[]}')
  const page = await visit(access, 'viewer', `issues/71?tab=prior-art&prior-art=${pins}`)
  await button(page, 'Exclude K002').waitFor()
  await button(page, /^Exclude K00[12]/).evaluateAll((buttons: HTMLElement[]) =>
    buttons.forEach((exclude) => exclude.click()),
  )
  await expect(region(page, 'Excluded').getByRole('listitem')).toHaveCount(2)
})

test('a draft becomes one issue, with its pins and without its secret', async ({ visit }) => {
  const access = await newProject(caseFolder('prior-art'))
  const key = `${access.project.key}-1`
  const page = await visit(access, 'contributor', 'playground')
  const draft = page.getByLabel('A draft issue or a prompt')
  await expect(button(page, 'Create issue')).toBeDisabled()
  await draft.fill(`# Tabs log each other out\n\nWith ${fakeSecret('ghp_', 36)} as the token.`)
  await button(page, 'Pin an entry or issue').click()
  await page.getByRole('combobox').fill('invoice')
  await page.getByRole('option', { name: /Round invoice/ }).click()
  await expect(region(page, 'The text')).toContainText('Round invoice totals once')

  await loseNextReply(page)
  await button(page, 'Create issue').click()
  await expect(page.getByText('Cairn could not be reached')).toBeVisible()
  await page.reload()
  await button(page, 'Create issue').dblclick()

  await page.waitForURL(`**/issues/${key}?*`)
  await expect(button(region(page, 'The text'), /^Unpin/)).toBeVisible()
  await expect(page.getByText('A secret was removed')).toBeVisible()
  expect(await getIssue(access, key)).toMatchObject({
    title: 'Tabs log each other out',
    body: 'With [REDACTED] as the token.',
  })
  expect(await db().issue.count({ where: { projectId: access.project.id } })).toBe(3)
  await link(page, 'Playground').click()
  await expect(draft).toHaveValue('')
})
