import { expect, type Page } from '@playwright/test'
import { listWholeIssues } from '@/lib/issues/list-issues'
import { newProject, publish, type FullAccess } from '@/lib/testing/projects'
import { OTHER_STORES } from '@/lib/testing/stores'
import { runBesideWorklog } from '@/lib/testing/wl-stand-in'
import { button, clipboard, test } from './fixtures'

const choose = (page: Page, files: Record<string, string>) =>
  page.getByLabel('Files to import').setInputFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: 'text/csv',
      buffer: Buffer.from(text),
    })),
  )
const titles = async (access: FullAccess) =>
  (await listWholeIssues(access)).map(({ title }) => title).sort()

test('an import keeps its files and mapping through a network cut and a lost reply', async ({
  visit,
}) => {
  const access = await newProject()
  const page = await visit(access, 'contributor', 'import')
  await choose(page, { 'sheet.csv': 'What,Story\nTotals drift,By a cent\n' })
  await page.getByLabel('Title').selectOption('What')
  await expect(page.getByText('Columns of sheet.csv that are not read: Story.')).toBeVisible()
  await expect(button(page, 'Import 1 issue')).toBeEnabled()

  await page.context().setOffline(true)
  await page.getByLabel('Description').selectOption('Story')
  await expect(page.getByText('Cairn could not be reached')).toBeVisible()
  await page.context().setOffline(false)
  await button(page, 'Try again').click()
  await expect(page.getByText('What will be stored')).toBeVisible()

  await page.context().setOffline(true)
  await button(page, 'Import 1 issue').click()
  await expect(page.getByText('Trying again is safe')).toBeVisible()
  await expect(page.getByLabel('Title')).toHaveValue('What')
  await expect(page.getByLabel('Description')).toHaveValue('Story')
  await page.context().setOffline(false)

  await page.route('**/import?*', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  await button(page, 'Try again').click()
  await expect.poll(() => titles(access)).toEqual(['Totals drift'])
  await button(page, 'Try again').click()
  await expect(page.getByText('Imported nothing new.')).toBeVisible()
  expect(await listWholeIssues(access)).toMatchObject([
    { title: 'Totals drift', body: 'By a cent' },
  ])
})

test('each table has its own columns, which are remembered, and a namesake is kept apart', async ({
  visit,
}) => {
  const access = await newProject()
  const page = await visit(access, 'contributor', 'import')
  const files = { 'a.csv': 'id,One,Two\n1,Totals,x\n', 'b.csv': 'id,One,Two\n2,y,Refunds\n' }
  const titleOf = (file: string) => page.getByLabel(`Columns of ${file}`).getByLabel('Title')
  await choose(page, files)
  await titleOf('a.csv').selectOption('One')
  await titleOf('b.csv').selectOption('Two')
  await button(page, 'Import 2 issues').click()
  await button(page, 'Import more').click()
  await choose(page, files)
  await expect(page.getByRole('heading', { name: 'Already up to date' })).toBeVisible()

  await button(page, 'Choose something else').click()
  await choose(page, { 'a.csv': 'id,One,Two\n1,Login,z\n' })
  await button(page, 'Replace').click()
  await expect(page.getByText('Changed issue')).toBeVisible()
  await button(page, 'Keep both').click()
  await expect(page.getByText('New issue')).toBeVisible()
  await button(page, 'Import 1 issue').click()
  await expect(page.getByText('Imported 1 issue.')).toBeVisible()
  expect(await titles(access)).toEqual(['Login', 'Refunds', 'Totals'])
})

test('the copied command adds a report to the description that Worklog has by then', async ({
  visit,
}) => {
  const access = await newProject(OTHER_STORES.worklog)
  await publish(access, 'related', 'WL-1')
  const page = await visit(access, 'contributor', 'issues/WL-1?tab=related')
  await button(page, 'Copy wl update command').click()
  const after = runBesideWorklog(await clipboard(page), { 'WL-1': 'Off by one, or two' })
  expect(after['WL-1']).toContain('Off by one, or two\n\n## Related work (automated report)')
})
