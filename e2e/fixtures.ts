import { test as base, expect, type BrowserContext, type Page } from '@playwright/test'
import type { Role } from '@/lib/access/permissions'
import { auth } from '@/lib/accounts/auth'
import { disconnect } from '@/lib/db/client'
import { removeScratchFolders } from '@/lib/testing/files'
import { newAdmin, newMember, PASSWORD, type FullAccess } from '@/lib/testing/projects'
import { startServer } from '@/lib/testing/run-cairn'
import { dropScratchDatabases, scratchDatabase } from '@/lib/testing/scratch-database'

type Server = Awaited<ReturnType<typeof startServer>>

interface Fixtures {
  /** A browser of its own, signed in as a new person with that role, at a path in the project. */
  visit(access: FullAccess, role: Role | 'admin', path: string, name?: string): Promise<Page>
}

export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    async ({}, use) => {
      const { env } = await scratchDatabase()
      // Tests set their projects up in this process, on the server's database.
      Object.assign(process.env, env, { CAIRN_PUBLIC_URL: '' })
      const server = await startServer(env)
      await use(server)
      await server.stop()
      await disconnect()
      await dropScratchDatabases()
      removeScratchFolders()
      expect(server.output()).not.toMatch(/error/i)
    },
    { scope: 'worker', auto: true },
  ],

  baseURL: ({ server }, use) => use(server.url),

  async visit({ browser }, use) {
    const pages: Page[] = []
    const complaints: string[] = []
    await use(async (access, role, path, name) => {
      const { email } = role === 'admin' ? await newAdmin() : await newMember(access, role, name)
      const page = await (await browser.newContext()).newPage()
      pages.push(page)
      page.on('pageerror', (error) => complaints.push(error.message))
      page.on('console', (message) => {
        const isComplaint =
          message.type() === 'error' && !message.text().startsWith('Failed to load resource')
        if (isComplaint) complaints.push(message.text())
      })
      await giveSession(page.context(), email)
      await open(page, `/projects/${access.project.key}/${path}`)
      return page
    })
    for (const page of pages) await page.context().close()
    expect(complaints).toEqual([])
  },
})

/** Goes to an address, and waits until its script has taken over. */
export async function open(page: Page, address: string) {
  await page.goto(address)
  await page.locator('next-route-announcer').waitFor({ state: 'attached' })
  // React takes a page over after its frame, and a shortcut that is pressed before that is lost.
  await page.waitForFunction(() =>
    [...document.querySelectorAll('a, button')].every((control) =>
      Object.keys(control).some((key) => key.startsWith('__reactFiber')),
    ),
  )
  await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)))
}

export async function signIn(page: Page, email: string, password = PASSWORD) {
  await page.getByLabel('Email').fill(email)
  await page.getByLabel('Password').fill(password)
  await button(page, 'Sign in').click()
}

export const button = (scope: Pick<Page, 'getByRole'>, name: string | RegExp) =>
  scope.getByRole('button', { name, exact: true })
export const link = (scope: Pick<Page, 'getByRole'>, name: string | RegExp) =>
  scope.getByRole('link', { name, exact: true })
export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText())

/** Opens what is folded under an issue's title, and gives its description. */
export async function unfoldIssue(page: Page) {
  const issue = page.getByRole('article', { name: 'Issue' })
  await issue.locator('summary').first().click()
  return issue.getByRole('region', { name: 'Description' })
}

/** The next action reaches the server, and its reply does not come back. */
export async function loseNextReply(page: Page) {
  let isLost = false
  await page.route('**/projects/**', async (route) => {
    if (isLost || route.request().method() !== 'POST') return route.fallback()
    isLost = true
    await route.fetch()
    await route.abort()
  })
}

/** Has the browser signed in without the form, which has journeys of its own. */
async function giveSession(context: BrowserContext, email: string) {
  const { headers } = await auth().api.signInEmail({
    body: { email, password: PASSWORD },
    returnHeaders: true,
  })
  const [, name, value] = /^(.+?)=([^;]*)/.exec(headers.get('set-cookie')!)!
  await context.addCookies([{ name: name!, value: value!, domain: '127.0.0.1', path: '/' }])
}
