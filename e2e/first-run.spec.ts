import { expect, type Page } from '@playwright/test'
import { PASSWORD } from '@/lib/testing/projects'
import { startServer } from '@/lib/testing/run-cairn'
import { scratchDatabase } from '@/lib/testing/scratch-database'
import { button, link, open, signIn, test } from './fixtures'

async function createAdmin(page: Page) {
  await page.getByLabel('Name').fill('The admin')
  await page.getByLabel('Email').fill('admin@example.com')
  await page.getByLabel('Password').fill(PASSWORD)
  await button(page, 'Create admin account').click()
}

test('first run creates the admin, who explores the sample and stays signed in over a restart', async ({
  page,
}) => {
  const { env } = await scratchDatabase()
  let server = await startServer(env)
  try {
    expect(await (await page.request.get(`${server.url}/api/health`)).json()).toEqual({
      status: 'ok',
    })
    await open(page, server.url)
    await createAdmin(page)
    await button(page, 'Explore a sample project').click()
    await expect(page.getByTitle('Switch project')).toContainText('Sample')
    await link(page, /^Issues/).click()
    await link(page, 'Express wallet button can bill the shopper twice').click()
    await expect(page.getByRole('region', { name: 'The text' })).toContainText('idempotency key')

    await server.stop()
    server = await startServer(env)
    await open(page, server.url)
    await page.getByTitle('Your account').click()
    await page.getByRole('menuitem', { name: 'Sign out' }).click()
    await expect(page).toHaveURL(/sign-in/)

    await open(page, `${server.url}/setup`)
    await signIn(page, 'admin@example.com', 'not the password')
    await expect(page.getByText('do not match an account')).toBeVisible()
    await expect(page.getByLabel('Email')).toHaveValue('admin@example.com')
    expect((await page.request.post(`${server.url}/api/auth/sign-up/email`)).status()).toBe(404)
  } finally {
    await server.stop()
  }
})

test('with a public address, first run needs the code from the terminal', async ({ page }) => {
  const server = await startServer({
    ...(await scratchDatabase()).env,
    CAIRN_PUBLIC_URL: 'http://cairn.example.com',
  })
  try {
    await open(page, server.url)
    await page.getByLabel('Setup code').fill('AAAA-AAAA-AAAA')
    await createAdmin(page)
    await expect(page.getByText('That is not the code')).toBeVisible()

    await page.getByLabel('Setup code').fill(/code: (\S+)/.exec(server.output())![1]!)
    await createAdmin(page)
    await page.getByLabel('Project name').fill('Web shop')
    await button(page, 'Create the project').click()
    await expect(page).toHaveURL(/projects\/WEB\/import/)

    await link(page, 'Settings').click()
    await button(page, 'Delete this project…').click()
    await page.getByLabel('Type WEB to confirm').fill('WEB')
    await button(page, 'Delete').click()
    await expect(page.getByLabel('Project name')).toHaveValue('')
  } finally {
    await server.stop()
  }
})
