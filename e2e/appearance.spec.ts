import AxeBuilder from '@axe-core/playwright'
import { expect } from '@playwright/test'
import { OPERATOR } from '@/lib/access/actor'
import { loadSample } from '@/lib/sample/load-sample'
import { reopen } from '@/lib/testing/projects'
import { open, test } from './fixtures'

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
  playground: 'See what it would be told',
  quality: 'Found and shown',
  'library/K018/confidence': 'What happened',
  'library/K010/artifacts?path=overview.md': 'Paying for an order',
  library: 'Search entries',
  'library/K003': 'Where it came from',
  'library/K003/history': 'The first text',
  'library/K003/edit': 'Reason for this change',
  issues: 'Publication',
  'issues/DEMO-60': 'Knowledge Brief for DEMO-60',
  'issues/DEMO-60?hit=entry:K016': 'What to do',
  'new/issue': 'Separated by commas.',
  import: 'What Cairn reads',
  'export?format=tiki': 'has no place for',
  patch: 'No repository is connected',
  settings: 'Save settings',
  'library/K999': 'Not found',
}

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test(`every screen is accessible and fits, in ${colorScheme} at ${width} px`, async ({
    visit,
  }) => {
    test.slow()
    const page = await visit(await reopen(await loadSample(OPERATOR)), 'admin', 'library')
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    await page.setViewportSize({ width, height: 900 })

    for (const [path, text] of Object.entries(SCREENS)) {
      await open(page, `/projects/DEMO/${path}`)
      await page.getByText(text).or(page.getByLabel(text)).first().waitFor()
      const { violations } = await new AxeBuilder({ page }).analyze()
      expect
        .soft(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
          path,
        )
        .toEqual([])
      const overflowing = await page.evaluate(() =>
        [...document.querySelectorAll('html, main, main > *')]
          .filter((box) => box.scrollWidth > box.clientWidth)
          .map((box) => box.className),
      )
      expect.soft(overflowing, path).toEqual([])
    }
  })
}
