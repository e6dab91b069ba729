import { expect, type Page } from '@playwright/test'
import { OPERATOR } from '@/lib/access/actor'
import { addPerson } from '@/lib/accounts/members'
import { newProject, reopen } from '@/lib/testing/projects'
import { startServer } from '@/lib/testing/run-cairn'
import { scratchDatabase } from '@/lib/testing/scratch-database'
import { loadSample } from '@/lib/workflows/sample/load-sample'
import { accessibilityFaults } from './accessibility'
import { button, open, test } from './fixtures'

/** Each screen, and a text that shows when it has loaded. */
const SCREENS = {
  overview: 'No knowledge covers',
  review: 'of 22 open issues',
  'review?p=P3': 'of 22 open issues',
  'review/verify': 'Still true',
  'review/duplicates': 'Not a duplicate',
  'merge?entries=K003,K025': 'of 22 open issues',
  'review?p=P6': 'The fix in turn',
  conversations: 'How reviewers decided',
  'conversations/C2?turn=4': 'Skipped, and why',
  'review/feedback': 'would go from',
  connect: 'The OpenAPI document',
  code: 'Find a file',
  'code/lib/warehouse/client.ts': 'Renamed from',
  playground: 'See what it would be told',
  quality: 'Found and shown',
  'library/K018/confidence': 'What happened',
  'library/K010/artifacts?path=overview.md': 'Paying for an order',
  library: 'Search entries',
  'library/K003': 'Where it came from',
  'library/K003/history': 'The first text',
  'library/K003/edit': 'Reason for this change',
  issues: 'Publication',
  triage: 'Dismiss',
  'triage/rules': 'Publish without asking',
  'issues/DEMO-60': 'Knowledge Brief for DEMO-60',
  'issues/DEMO-60?hit=entry:K016': 'What to do',
  'new/issue': 'Separated by commas.',
  import: 'What Cairn reads',
  'export?format=tiki': 'has no place for',
  patch: 'No repository is connected',
  settings: 'Save settings',
  activity: 'Activity',
  'new/entry': 'Create entry',
  'issues/DEMO-60/edit': 'Separated by commas.',
  'review/P3/edit': 'of 22 open issues',
  'library/K999': 'Not found',
}

const MAX_KILOBYTES = 250

/** In light on a wide screen, and in dark on a phone. */
async function expectPresentable(page: Page, name: string) {
  for (const [colorScheme, width] of [
    ['dark', 390],
    ['light', 1440],
  ] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    await page.setViewportSize({ width, height: 900 })
    await page.locator(`html.${colorScheme}`).waitFor()
    const overflowing = await page.evaluate(() =>
      [...document.querySelectorAll('html, main, main > *')]
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => `overflow: ${box.className}`),
    )
    const faults = [...(await accessibilityFaults(page)), ...overflowing]
    expect.soft(faults, `${name} at ${width} px`).toEqual([])
  }
}

/** Compressed, with whatever the screen has fetched by itself since it loaded. */
const kilobytesOfScript = (page: Page) =>
  page.evaluate(() => {
    const files = performance.getEntriesByType('resource') as PerformanceResourceTiming[]
    const scripts = new Map(
      files
        .filter(({ name }) => name.includes('.js'))
        .map((file) => [file.name, file.encodedBodySize]),
    )
    return Math.round([...scripts.values()].reduce((total, size) => total + size, 0) / 1000)
  })

test('every screen of a project is accessible, fits, and sends little script', async ({
  visit,
}) => {
  test.slow()
  const page = await visit(await reopen(await loadSample(OPERATOR)), 'admin', 'library')
  const kilobytes: Record<string, number> = {}
  for (const [path, text] of Object.entries(SCREENS)) {
    await open(page, `/projects/DEMO/${path}`)
    await page.getByText(text).or(page.getByLabel(text)).first().waitFor()
    kilobytes[path] = await kilobytesOfScript(page)
    await expectPresentable(page, path)
  }
  console.log('JavaScript in kB:', JSON.stringify(kilobytes))
  for (const path of ['library', 'issues/DEMO-60']) {
    expect.soft(kilobytes[path], path).toBeGreaterThan(0)
    expect.soft(kilobytes[path], path).toBeLessThan(MAX_KILOBYTES)
  }

  await open(page, '/projects/DEMO/issues/DEMO-60')
  await button(page, /^Publish to/).waitFor()
  for (const [keys, name] of [
    ['Control+k', 'Search and commands'],
    ['?', 'Keyboard shortcuts'],
    ['p', /^Publish/],
  ] as const) {
    await page.keyboard.press(keys)
    await page.getByRole('dialog', { name }).waitFor()
    await expectPresentable(page, String(name))
    await page.keyboard.press('Escape')
    await page.getByRole('dialog').waitFor({ state: 'detached' })
  }
})

test('so are the screens around the projects', async ({ visit, page: signedOut }) => {
  const access = await newProject()
  const email = `invited-${crypto.randomUUID()}@example.com`
  const invitation = await addPerson(access, { email, role: 'viewer', name: 'The viewer' })
  const admin = await visit(access, 'admin', 'library')
  const server = await startServer((await scratchDatabase()).env)
  try {
    for (const [page, paths] of [
      [admin, ['/account', '/people', '/jobs', '/start']],
      [signedOut, ['/sign-in', invitation!, `${server.url}/setup`]],
    ] as const) {
      for (const path of paths) {
        await open(page, path)
        await expectPresentable(page, path)
      }
    }
  } finally {
    await server.stop()
  }
})
