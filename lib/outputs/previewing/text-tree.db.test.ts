import type { Element, Nodes } from 'hast'
import { expect, test } from 'vitest'
import { OPERATOR } from '@/lib/access/actor'
import { toTree } from '@/lib/markdown/to-tree'
import { RANKERS } from '@/lib/model/project-settings'
import { hitId } from '@/lib/outputs/building/adjustments'
import { addEntry, newProject, reopen } from '@/lib/testing/projects'
import { loadSample } from '@/lib/workflows/sample/load-sample'
import { previewDraft } from './preview-draft'
import type { OutputView } from './preview-output'

const textOf = (node: Nodes): string =>
  node.type === 'text' ? node.value : 'children' in node ? node.children.map(textOf).join('') : ''

const markedIn = (node: Nodes): Element[] => [
  ...(node.type === 'element' && node.properties.dataHit ? [node] : []),
  ...('children' in node ? node.children.flatMap(markedIn) : []),
]

function expectEachItemTiedToItsHit({ tree, groups, markdown }: OutputView) {
  const hits = groups.flatMap((group) => group.hits)
  const items = markedIn(tree!)
  expect(hits.length).toBeGreaterThan(1)
  expect(items.map(({ properties }) => properties.dataHit)).toEqual(hits.map(hitId))
  for (const [at, item] of items.entries()) expect(textOf(item)).toContain(hits[at]!.key)
  expect(textOf(tree!)).toBe(textOf(toTree(markdown)!))
}

test.each(RANKERS)(
  'each item of each output is tied to its hit, by the %s ranker',
  async (ranker) => {
    const access = await reopen(await loadSample(OPERATOR))
    const pins = {
      pinned: ['entry:K003', 'entry:K016', 'issue:DEMO-12', 'issue:DEMO-53'],
      excluded: [],
    }
    const { outputs } = await previewDraft(access, {
      text: 'The express wallet button bills the shopper twice when a Stripe payment times out',
      ranker,
      adjustments: { brief: pins, related: pins, 'prior-art': pins, check: pins },
    })
    Object.values(outputs).forEach(expectEachItemTiedToItsHit)
  },
)

test('lists in people’s text, and ids that it names, take no hit’s place', async () => {
  const access = await newProject()
  const lists = '- K002 first\n- then\n\n1. Round once.\n2. Round late.\n\n```\n- a\n- b\n```'
  for (const title of ['- Round totals (K002)\n- twice', '1. Round totals (K001)'])
    await addEntry(access, { title, guidance: lists, body: lists, validityScope: lists })
  const pins = { pinned: ['entry:K001', 'entry:K002'], excluded: [] }
  const { outputs } = await previewDraft(access, {
    text: 'Round totals',
    adjustments: { brief: pins, 'prior-art': pins, check: pins },
  })
  for (const kind of ['brief', 'prior-art', 'check'] as const)
    expectEachItemTiedToItsHit(outputs[kind])
})
