import { expect } from '@playwright/test'
import { sum } from '@/lib/core/lists'
import { getIssue } from '@/lib/issues/get-issue'
import { requireEntry } from '@/lib/knowledge/entries/find-entry'
import { caseFolder } from '@/lib/testing/files'
import { editEntry, newProject } from '@/lib/testing/projects'
import { button, clipboard, link, test, unfoldIssue } from './fixtures'

test('a PM sees why a hit scored, publishes the report after a diff, and reverts', async ({
  visit,
}) => {
  const access = await newProject(caseFolder('republish'))
  const original = (await getIssue(access, 'REP-3')).body
  const page = await visit(access, 'contributor', 'issues')
  await link(page, 'Catalogue CSV export times out').click()
  await page.getByRole('tab', { name: 'Related work 1' }).click()
  await expect(page.getByText('No repository is connected')).toBeVisible()

  await button(page, /^Open CSV export of the catalogue/).click()
  await page.getByText('Its score of').click()
  const table = page.getByRole('table', { name: 'Why it scored' })
  await expect(table).toContainText('catalogue in its title')
  const values = await table.locator('td:last-child').allTextContents()
  const thousandths = values.map((text) => Math.round(Number(text.replace('−', '-')) * 1000))
  expect(sum(thousandths.slice(0, -1))).toBe(thousandths.at(-1))

  await button(page, 'Copy JSON').click()
  const report = JSON.parse(await clipboard(page))
  await button(page, 'Copy Markdown').click()
  expect(await clipboard(page)).toBe(report.markdown)

  await button(page, 'Publish to Cairn’s copy…').click()
  await expect(page.getByRole('dialog').locator('[data-diff=removed]').first()).toContainText(
    'OLD-1',
  )
  await button(page, 'Publish to Cairn’s copy').click()
  await expect(button(page, 'Up to date')).toBeDisabled()
  const description = await unfoldIssue(page)
  await expect(description).toContainText('REP-1')
  expect((await getIssue(access, 'REP-3')).body).toBe(report.updatedDescription)

  await button(page, 'Revert').click()
  await expect(description).toContainText('OLD-2')
  expect((await getIssue(access, 'REP-3')).body).toBe(original)
})

test('a preview that went stale is refused, and the new one is offered', async ({ visit }) => {
  const access = await newProject(caseFolder('prior-art'))
  const page = await visit(access, 'contributor', 'issues/71')
  await expect(page.getByText(/\d+ of 500 tokens/)).toBeVisible()
  await button(page, 'Publish to Cairn’s copy…').click()
  await editEntry(access, await requireEntry(access.project.id, 'K001'), {
    guidance: 'Brand new advice.',
  })

  await button(page, 'Publish to Cairn’s copy').click()
  await expect(page.getByRole('dialog')).toContainText(
    /nothing was published[^]*Brand new advice\./,
  )
  await button(page, 'Publish to Cairn’s copy').click()
  await expect(await unfoldIssue(page)).toContainText('Brand new advice.')
})

test('on a Worklog item, old prose can be dropped, and the update command is offered', async ({
  visit,
}) => {
  const item = (id: string, fields: object) => ({
    type: 'workitem',
    data: { id, title: 'Catalogue export times out', ...fields },
  })
  const access = await newProject({
    '.worklog/worklog-data.jsonl': [
      item('WL-1/a b%', { description: '## Related work (automated report)\n\nSomeone’s notes.' }),
      item('WL-2', { status: 'completed' }),
      {
        type: 'comment',
        data: {
          id: 'C',
          workItemId: 'WL-2',
          comment: 'Closed with reason: Now streamed',
          createdAt: '2026-02-02T12:00:00Z',
        },
      },
    ],
  })
  const page = await visit(
    access,
    'contributor',
    `issues/${encodeURIComponent('WL-1/a b%')}?tab=related&hit=issue:WL-2`,
  )
  await expect(page.getByRole('tabpanel')).toContainText(
    /StatusCompletedOpened.*ClosedFeb 2, 2026.*Closing comment.*Now streamed/,
  )

  await button(page, 'Publish to Cairn’s copy…').click()
  await expect(
    page.getByRole('dialog').locator('[data-diff=added]').filter({ hasText: 'earlier' }),
  ).toContainText('Related work (earlier notes)')
  await page.getByLabel('Drop those notes').check()
  await expect(page.getByRole('dialog').locator('[data-diff=removed]')).toContainText(
    'Someone’s notes.',
  )
  await button(page, 'Publish to Cairn’s copy').click()
  // Worklog's commands cannot reach such an id.
  await button(page, 'Copy text to paste').click()
  expect(await clipboard(page)).toContain('## Related work (automated report)')
})

test('a typed-in issue gets its previews, by either ranker', async ({ visit }) => {
  const access = await newProject(caseFolder('prior-art'))
  const page = await visit(access, 'contributor', 'issues')
  await link(page, 'New issue').click()
  await page.getByLabel('Title').fill('Invoice rounding is off by a cent')
  await button(page, 'Create issue').click()
  await expect(button(page, `Publish to ${access.project.key}-1…`)).toBeEnabled()
  await button(page, 'View').click()
  await page.getByRole('menuitemradio', { name: 'Classic' }).click()
  await expect(button(page, 'View Classic ranker')).toBeVisible()
  await expect(page.getByRole('region', { name: 'The text' })).toContainText(
    /Round invoice totals once.*3\/3 keywords matched/,
  )
})
