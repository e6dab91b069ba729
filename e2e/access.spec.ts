import { expect, type Request } from '@playwright/test'
import { getEntry } from '@/lib/knowledge/library/get-entry'
import { caseFolder, gitCheckout } from '@/lib/testing/files'
import { newProject, PASSWORD } from '@/lib/testing/projects'
import { button, clipboard, link, open, signIn, test } from './fixtures'

test('an admin invites a person, connects a repository and sets a limit', async ({
  visit,
  page: newcomer,
}) => {
  const access = await newProject(caseFolder('republish'))
  const email = `pm-${access.project.key.toLowerCase()}@example.com`
  const page = await visit(access, 'admin', 'settings')
  await page.getByLabel('Add a person by email').fill(email)
  await button(page, 'Add person').click()
  await page.getByLabel('Name', { exact: true }).fill('The PM')
  await button(page, 'Invite').click()
  await button(page, 'Copy link').click()
  const invitation = await clipboard(page)
  await expect(page.getByLabel('Role of The PM')).toHaveValue('contributor')

  await page.getByLabel('Path on the server').fill('/no/such/folder')
  await button(page, 'Connect').click()
  await expect(page.getByText('There is no folder /no/such/folder.')).toBeVisible()
  await page
    .getByLabel('Path on the server')
    .fill(gitCheckout({ 'src/export.ts': '// Streams the catalogue CSV export.' }))
  await button(page, 'Connect').click()
  await expect(page.getByText(/1 file, read on/)).toBeVisible()

  await page.getByLabel('Keywords listed for a file').fill('1')
  await button(page, 'Save settings').click()
  await expect(page.getByText('Saved the settings')).toBeVisible()

  await open(newcomer, invitation)
  await newcomer.getByLabel('Password').fill(PASSWORD)
  await button(newcomer, 'Save and sign in').click()
  await newcomer.waitForURL('**/projects/**')
  await newcomer.context().clearCookies()
  await open(newcomer, invitation)
  await expect(newcomer.getByText('This link is used or expired')).toBeVisible()
  await open(newcomer, `/projects/${access.project.key}/issues/REP-3?tab=related`)
  await signIn(newcomer, email)
  await expect(newcomer.getByRole('region', { name: 'The text' })).toContainText(
    'src/export.ts — matched: export (+2 more)',
  )
})

test('a viewer reads and previews, and is offered nothing else', async ({ visit }) => {
  const access = await newProject(caseFolder('prior-art'))
  const page = await visit(access, 'viewer', 'issues/71')
  await expect(button(page, 'Copy Markdown')).toBeEnabled()
  await expect(
    button(page, /^Publish/)
      .or(link(page, 'Edit'))
      .or(link(page, 'Import')),
  ).toHaveCount(0)
  await link(page, 'Playground').click()
  await expect(button(page, 'Copy Markdown')).toBeDisabled()
  await expect(button(page, 'Create issue')).toHaveCount(0)
  await open(page, `/projects/${access.project.key}/library/K001/edit`)
  await expect(page.getByText('Only a contributor or above can propose changes.')).toBeVisible()
  await open(page, `/projects/${access.project.key}/library/K999`)
  await expect(page.getByRole('heading', { name: 'Not found' })).toBeVisible()
})

test('an action and a route each check who is calling', async ({
  visit,
  request: signedOut,
  server,
}) => {
  const access = await newProject(caseFolder('prior-art'))
  const { key } = access.project
  const lead = await visit(access, 'lead', 'library/K001')
  const viewer = (await visit(access, 'viewer', 'library')).request
  const stranger = await visit(await newProject(), 'lead', 'library')

  // The lead's own request to archive, held back and then sent by each of the others.
  const held = new Promise<Request>(
    (resolve) =>
      void lead.route('**/library/K001', (route) =>
        route.abort().then(() => resolve(route.request())),
      ),
  )
  await button(lead, 'Archive').click()
  await button(lead.getByRole('dialog'), 'Archive').click()
  const action = await held
  await expect(lead.getByRole('dialog')).toContainText('could not be reached')
  const send = async (sender: typeof signedOut) => {
    const headers = {
      'next-action': action.headers()['next-action']!,
      'content-type': 'text/plain',
    }
    return (await sender.post(action.url(), { headers, data: action.postData() })).text()
  }
  expect(await send(viewer)).toContain('Only a lead can change entries.')
  expect(await send(stranger.request)).toContain(`There is no project ${key}.`)
  expect(await send(signedOut)).toContain('You are signed out.')
  expect((await getEntry(access, 'K001')).status).toBe('active')
  await send(lead.request)
  expect((await getEntry(access, 'K001')).status).toBe('archived')

  const upload = async (sender: typeof signedOut, origin: string) =>
    (await sender.post(`/api/internal/${key}/import?dryRun=true`, { headers: { origin } })).status()
  expect([
    await upload(viewer, server.url),
    await upload(lead.request, 'https://example.com'),
    await upload(lead.request, server.url),
  ]).toEqual([403, 403, 400])

  await open(stranger, `/projects/${key}/library/K001`)
  await expect(stranger.getByRole('heading', { name: 'Not found' })).toBeVisible()
  expect(await stranger.content()).not.toContain('Serialise')
})
