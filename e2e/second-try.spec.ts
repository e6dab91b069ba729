// What happens the second time, from an older tab, and after a lost reply.
import { expect } from '@playwright/test'
import { listMembers, removeMember, setMember } from '@/lib/accounts/members'
import { db } from '@/lib/db/client'
import { createIssue } from '@/lib/issues/create-issue'
import { archiveEntries } from '@/lib/knowledge/entries/archive-entries'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { propose } from '@/lib/knowledge/review/propose'
import { rejectProposal } from '@/lib/knowledge/review/reject-proposal'
import { updateProject } from '@/lib/projects/update-project'
import {
  addEntry,
  contentOf,
  entryOf,
  merge,
  newProject,
  publish,
  reopen,
} from '@/lib/testing/projects'
import { button, link, loseNextReply, open, test, unfoldIssue } from './fixtures'

const UNREACHABLE = 'Cairn could not be reached'
const ISSUE = {
  title: 'Invoice totals drift',
  body: 'By a cent.',
  status: 'open',
  type: '',
  labels: [],
}

test('a retry or a double click makes one entry, one issue and one token', async ({ visit }) => {
  const access = await newProject()
  const { id: projectId, key } = access.project
  const page = await visit(access, 'lead', 'new/entry')
  await page.getByLabel('Title').fill('Round once')
  await page.getByLabel('Confidence').fill('0.8')
  await loseNextReply(page)
  await button(page, 'Create entry').click()
  await expect(page.getByText(UNREACHABLE)).toBeVisible()
  await page.reload()
  await expect(page.getByLabel('Confidence')).toHaveValue('0.8')
  await button(page, 'Create entry').click()
  await page.waitForURL('**/library/K001')

  await open(page, `/projects/${key}/new/issue`)
  await page.getByLabel('Title').fill('Totals drift')
  await button(page, 'Create issue').evaluate((element: HTMLElement) => {
    element.click()
    element.click()
  })
  await page.waitForURL(`**/issues/${key}-1`)

  await open(page, `/projects/${key}/settings`)
  await page.getByLabel('Token’s name').fill('Editor')
  await loseNextReply(page)
  await button(page, 'Create token').click()
  await expect(page.getByText(UNREACHABLE)).toBeVisible()
  await button(page, 'Create token').click()
  await expect(page.getByText(/^cairn_\w+$/)).toBeVisible()

  const where = { projectId }
  expect(await db().entry.findMany({ where })).toMatchObject([{ confidence: 80 }])
  expect([await db().issue.count({ where }), await db().token.count({ where })]).toEqual([1, 1])
})

test('Settings undoes nobody’s change, and an open tab follows its role', async ({ visit }) => {
  const access = await newProject()
  const page = await visit(access, 'lead', 'settings')
  await updateProject(access, { briefTokens: 800 })
  await page.getByLabel('Files in a report').fill('5')
  await button(page, 'Save settings').click()
  await expect(page.getByLabel('Tokens in a brief')).toHaveValue('800')

  await updateProject(access, { briefTokens: 900 })
  await page.getByLabel('Tokens in a brief').fill('600')
  await button(page, 'Save settings').click()
  await expect(page.getByText('Someone changed “Tokens in a brief” to 900')).toBeVisible()
  const { settings } = (await reopen(access.project.key)).project
  expect(settings).toMatchObject({ briefTokens: 900, reportFiles: 5 })

  const [{ email }] = await listMembers(access)
  await page.getByLabel('Add a person by email').fill(email)
  await button(page, 'Add person').click()
  await expect(page.getByText('is a lead here already')).toBeVisible()

  const other = await visit(access, 'viewer', 'issues')
  const viewer = (await listMembers(access))[1]!.email
  await setMember(access, { email: viewer, role: 'lead' })
  await link(other, /^Library/).click()
  await expect(link(other, 'New entry').first()).toBeVisible()
  await removeMember(access, viewer)
  await expect(link(other, /^Library/)).toBeHidden()
})

test('a merge’s draft comes back whole, and no editor opens where saving is refused', async ({
  visit,
}) => {
  const access = await newProject()
  const at = `/projects/${access.project.key}`
  for (const title of ['One', 'Two', 'Three']) await addEntry(access, { title })
  const page = await visit(access, 'reviewer', 'merge?entries=K001,K002')
  await page.getByLabel('Keep the id K002').check()
  await page.getByLabel('Confidence').fill('0.7')
  await page.getByLabel('Reason').fill('The same')
  await page.reload()
  await expect(page.getByLabel('Keep the id K002')).toBeChecked()
  await expect(page.getByLabel('Confidence')).toHaveValue('0.7')
  await expect(page.getByLabel('Reason')).toHaveValue('The same')

  await merge(access, 'K001', 'K002')
  await page.reload()
  await expect(page.getByText('K002 is merged, so it cannot be merged. Your draft')).toBeVisible()
  await expect(button(page, 'Propose merge')).toBeDisabled()

  await archiveEntries(access, { targets: [asTarget(await entryOf(access, 'K003'))], reason: '' })
  const proposal = await propose(access, { action: 'create', content: contentOf({}), reason: '' })
  await rejectProposal(access, proposal, 'No')
  for (const [path, reason] of Object.entries({
    'library/K002/edit': 'K002 was merged',
    'library/K003/edit': 'K003 is archived',
    'review/P1/edit': 'P1 was already rejected',
  })) {
    await open(page, `${at}/${path}`)
    await expect(page.getByText(reason)).toBeVisible()
    await expect(page.getByLabel('Title')).toHaveCount(0)
  }
})

test('a PM undoes deleting a section and an issue, and resets a cut-off address', async ({
  visit,
}) => {
  const access = await newProject()
  const key = await createIssue(access, ISSUE)
  await publish(access, 'related', key)
  const statusOf = async () =>
    (await db().publication.findFirst({ where: { projectId: access.project.id } }))!.status
  const page = await visit(access, 'contributor', `issues/${key}/edit`)
  await page.getByLabel('Description').fill('By a cent.')
  await button(page, 'Save').click()
  await expect.poll(statusOf).toBe('reverted')
  await button(page, 'Undo').click()
  await expect.poll(statusOf).toBe('live')
  await expect(await unfoldIssue(page)).toContainText('automated report')

  await button(page, 'Delete').click()
  await page.waitForURL('**/issues')
  await expect(page.getByText(ISSUE.title)).toBeHidden()
  await button(page, 'Undo').click()
  await expect(page.getByRole('heading', { name: ISSUE.title })).toBeVisible()

  await open(page, `${page.url()}?tab=related&related=%7B%22pinned%22%3A%5B%22iss`)
  await button(page, 'Reset the preview').click()
  await expect(button(page, 'Up to date')).toBeVisible()
})

test('a lead sees the line that is served, undoes a “hurt”, and picks another file', async ({
  visit,
}) => {
  const body = (solution: string) => `Invoice totals drift by a cent.\n\n## Solution\n\n${solution}`
  const access = await newProject({
    'docs/solutions/drift.md': `---\ntitle: Invoice totals drift\n---\n\n${body('Round every line.')}`,
  })
  const page = await visit(access, 'lead', 'library/K001/edit')
  await page.getByLabel('Body').fill(body('Round once.'))
  await button(page, 'Save').click()
  await expect(page.getByRole('region', { name: 'In briefs' })).toContainText('Round once.')

  await link(page, 'Artifacts').click()
  await button(page, 'Add artifact').click()
  await page.getByLabel('Path').fill('logs/')
  await open(page, page.url())
  await button(page, 'Add artifact').click()
  for (const name of ['first.txt', 'second.txt'])
    await page
      .getByLabel('Or upload a file')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(name) })
  await expect(page.getByLabel('Path')).toHaveValue('logs/second.txt')

  const { key } = await addEntry(access, {
    title: 'Invoice totals drift by a cent',
    confidence: 30,
  })
  const issue = await createIssue(access, ISSUE)
  await open(page, `/projects/${access.project.key}/issues/${issue}?tab=brief&hit=entry:${key}`)
  await button(page, 'Wrong').click()
  await expect(page.getByText('so it was archived')).toBeVisible()
  await button(page, 'Undo').click()
  await expect
    .poll(() => entryOf(access, key))
    .toMatchObject({ status: 'active', confidence: 30, timesApplied: 0 })
})
