import { setTimeout as sleep } from 'node:timers/promises'
import { expect } from '@playwright/test'
import { getConversation } from '@/lib/distill/read-conversations'
import { HOSTILE_TEXTS, longTranscript } from '@/scripts/bench/hostile-text'
import { addEntry, editEntry, newProject, newToken } from '@/lib/testing/projects'
import { button, link, open, test, unfoldIssue } from './fixtures'

/** A pause takes a few hundredths of the work, and a step that never pauses a third or more. */
const MOST_HELD_UP = 0.25

/**
 * Asks the server for its health throughout the work. Gives the longest wait for a reply as a share
 * of the whole work's time, which a slow machine does not raise.
 */
async function shareHeldUp(url: string, work: () => Promise<unknown>) {
  const ask = async () => expect(await (await fetch(`${url}/api/health`)).text()).toContain('ok')
  // The first request loads the route.
  await ask()
  const start = performance.now()
  let isDone = false
  let longestWait = 0
  const keepAsking = async () => {
    while (!isDone) {
      const askedAt = performance.now()
      await ask()
      longestWait = Math.max(longestWait, performance.now() - askedAt)
      // Asking more often would take the processor from the work.
      await sleep(100)
    }
  }
  await Promise.all([work().finally(() => (isDone = true)), keepAsking()])
  return longestWait / (performance.now() - start)
}

test('hostile and large Markdown is shown, and holds up nobody', async ({ server, visit }) => {
  const bodies = [
    HOSTILE_TEXTS['unmatched emphasis'](40_000),
    HOSTILE_TEXTS['a table'](190_000),
    HOSTILE_TEXTS['nested quotes'](20_000),
    HOSTILE_TEXTS['words that all differ'](1_000_000),
  ]
  const comments = Array.from({ length: 500 }, (_, at) => ({ body: `**Comment ${at}**` }))
  const issues = bodies.map((body, at) => ({
    id: at + 1,
    title: 'Pasted text',
    body: `${body}\n\nThe last line`,
  }))
  const access = await newProject({
    'issues.jsonl': [...issues, { id: 5, title: 'A long thread', comments }],
  })
  const entry = await addEntry(access, { body: bodies[1] })
  await editEntry(access, entry, { body: bodies[1]!.replaceAll('passed', 'failed') })
  const page = await visit(access, 'viewer', 'issues')
  const home = `/projects/${access.project.key}`

  const heldUp = await shareHeldUp(server.url, async () => {
    for (const { id } of issues) {
      await open(page, `${home}/issues/${id}`)
      await expect(page.locator('[aria-label=Description]')).toContainText('The last line')
      if (id === 2) expect(await page.locator('td').count()).toBeGreaterThan(17_000)
    }
    await open(page, `${home}/library/K001/history`)
    await expect(page.locator('[data-diff=added]').first()).toContainText('failed')
  })
  expect(heldUp).toBeLessThan(MOST_HELD_UP)

  await open(page, `${home}/issues/5`)
  await unfoldIssue(page)
  await page.getByText('490 earlier comments').click()
  await expect(page.locator('strong', { hasText: 'Comment' })).toHaveCount(500)
})

test('an artifact that is full of the names of secrets holds up nobody', async ({
  server,
  visit,
}) => {
  const access = await newProject()
  await addEntry(access, {})
  const page = await visit(access, 'lead', 'library/K001/artifacts')
  await button(page, 'Add artifact').click()
  const buffer = Buffer.from(HOSTILE_TEXTS['names of secrets'](2_500_000))
  await page
    .getByLabel('Or upload a file')
    .setInputFiles({ name: 'log.txt', mimeType: 'text/plain', buffer })
  const heldUp = await shareHeldUp(server.url, async () => {
    await button(page, 'Save').click()
    await expect(page.getByRole('region', { name: 'Open artifact' })).toBeVisible()
  })
  expect(heldUp).toBeLessThan(MOST_HELD_UP)

  // It is one line, which would freeze the tab if it were laid out in one piece.
  const shown = page.getByRole('region', { name: 'Open artifact' }).locator('pre')
  expect(await shown.evaluate((pre) => pre.textContent.length)).toBe(buffer.length)
  expect(await shown.locator('span').count()).toBeGreaterThan(100)
})

test('a transcript that grows to 12 MB, by MCP and by the API, is distilled and holds up nobody', async ({
  server,
  visit,
}) => {
  const access = await newProject()
  const headers = {
    authorization: `Bearer ${(await newToken(access, 'contributor')).token}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  }
  const post = async (path: string, body: string) =>
    (await fetch(server.url + path, { method: 'POST', headers, body })).text()
  const transcript = longTranscript(12_000_000)
  const start = transcript.slice(0, transcript.indexOf('\nUser: ', 2_000_000))
  const params = { name: 'submit_conversation', arguments: { transcript: start } }
  const call = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })
  const page = await visit(access, 'viewer', 'conversations')

  const heldUp = await shareHeldUp(server.url, async () => {
    const path = `/api/v1/projects/${access.project.key}/conversations`
    expect(await post('/api/mcp', call)).toContain('C1: ')
    expect(await post(path, transcript)).toContain('"C1"')
    await expect
      .poll(() => getConversation(access, 'C1'), { timeout: 240_000 })
      .toMatchObject({ state: 'proposed', distilledTurns: transcript.match(/^\w+: /gm)!.length })
    await open(page, `/projects/${access.project.key}/conversations/C1`)
    await expect(page.getByText(/raise poolSize in import-12000000-0/).first()).toBeVisible()
    await link(page, 'Later turns').click()
    await expect(link(page, 'Earlier turns')).toBeVisible()
  })
  expect(heldUp).toBeLessThan(MOST_HELD_UP)
})
