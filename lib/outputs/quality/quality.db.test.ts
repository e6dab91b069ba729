import { expect, test } from 'vitest'
import { thresholdAt } from '@/lib/model/chance'
import { storeAnswer } from '@/lib/outputs/feedback/store-answer'
import { updateProject } from '@/lib/projects/update-project'
import { caseFolder } from '@/lib/testing/files'
import { addEntry, merge, newProject, preview, publish, reopen } from '@/lib/testing/projects'
import { measureQuality } from './measure-quality'
import { figuresAt, isShownAt } from './test-set'

test('judgements make a test set: the last one counts, can be taken back, and follows a merge', async () => {
  const access = await newProject(caseFolder('prior-art'))
  const judge = (key: string, answer) =>
    storeAnswer(access, { issue: '71', type: 'entry', key, answer })
  const cases = async () =>
    (await measureQuality(access, { list: 'entries', kind: 'prior-art' })).sets[0]!.cases
  await judge('K001', 'irrelevant')
  await judge('K001', 'useful')
  await judge('K005', 'irrelevant')
  await judge('K004', 'useful')
  await judge('K004', null)
  expect(figuresAt(0, await cases(), 5)).toEqual({
    questions: 1,
    withinLimit: 1,
    withinDepth: 1,
    shown: 1,
    irrelevant: 1,
    irrelevantShown: 1,
  })
  expect(figuresAt(0.9, await cases(), 5)).toMatchObject({ shown: 1, irrelevantShown: 0 })
  expect(figuresAt(2, await cases(), 5)).toMatchObject({ shown: 0, withinLimit: 1 })

  await merge(access, 'K002', 'K005')
  expect((await cases()).map(({ hit }) => hit.key).sort()).toEqual(['K001', 'K002'])
  await expect(
    storeAnswer(access, { issue: '71', type: 'issue', key: '71', answer: 'useful' }),
  ).rejects.toThrow('never related to itself')
})

/** Eight issues and ten entries, each a little less like issue 5 than the one before. */
async function crowdedProject(settings: object) {
  const words = 'refund webhook signature rejected gateway clock skew retry ledger tenant'.split(
    ' ',
  )
  const titleOf = (at: number) => `${words.slice(0, 10 - at).join(' ')} case${at}`
  const issues = Array.from({ length: 8 }, (_, at) => ({
    id: String(at + 1),
    title: titleOf((at + 4) % 8),
    createdAt: `2026-01-0${at + 1}`,
  }))
  const access = await newProject({ 'issues.jsonl': issues })
  for (let at = 0; at < 10; at += 1) {
    const kind = at % 2 ? 'error' : 'pattern'
    await addEntry(access, { kind, title: titleOf(at), guidance: `Mind the case${at}.` })
  }
  await updateProject(access, settings)
  return reopen(access.project.key)
}

test.each([
  ['entries', 'prior-art', {}, 5],
  ['entries', 'brief', {}, 6],
  ['entries', 'brief', { briefTokens: 150 }, 4],
  ['issues', 'brief', {}, 3],
  ['issues', 'related', { reportIssues: 1 }, 1],
  ['issues', 'related', { reportIssues: 6 }, 6],
] as const)(
  'the %s of a %s with %j are as the page foretold, at any threshold',
  async (list, kind, settings, most) => {
    const created = await crowdedProject(settings)
    const { usualThreshold, recent } = await measureQuality(created, { list, kind })
    expect(recent.find(({ issue }) => issue.key === '5')!.hits).toHaveLength(most)
    for (const strictness of [25, 100, 300]) {
      const setting = list === 'issues' ? 'issueStrictness' : 'entryStrictness'
      await updateProject(created, { [setting]: strictness })
      const access = await reopen(created.project.key)
      const threshold = thresholdAt(usualThreshold, strictness)
      for (const { issue, hits } of recent) {
        const { groups } = await preview(access, kind, issue.key)
        const shown = groups.flatMap((group) => (group.searched === list ? group.hits : []))
        const foretold = hits.filter((hit) => isShownAt(threshold, hit))
        expect(shown.map(({ key }) => key)).toEqual(foretold.map(({ key }) => key))
      }
    }
  },
)

test('a judged hit counts as shown where its preview shows it, and otherwise says why not', async () => {
  const access = await crowdedProject({ briefTokens: 150 })
  await storeAnswer(access, { issue: '5', type: 'entry', key: 'K005', answer: 'useful' })
  const caseIn = async (kind: 'brief' | 'prior-art') =>
    (await measureQuality(access, { list: 'entries', kind })).sets[0]!.cases[0]!
  expect(await caseIn('prior-art')).toMatchObject({ position: 5, showableAt: expect.any(Number) })
  expect(await caseIn('brief')).toMatchObject({
    ...{ position: 3, showableAt: null },
    obstacle: 'Over the budget of 150 tokens',
  })
  await publish(access, 'brief', '5', { adjustments: { pinned: ['entry:K005'], excluded: [] } })
  expect(isShownAt(1, await caseIn('brief'))).toBe(true)
})

test('duplicate links are read from resolutions, closing comments and link columns', async () => {
  const closed = (id: number, fields: object) => ({
    id: `S-${id}`,
    title: 'Refund webhook rejected',
    status: 'closed',
    createdAt: `2026-01-0${id}`,
    ...fields,
  })
  const access = await newProject({
    'issues.jsonl': [
      closed(1, {}),
      closed(2, { resolution: 'Duplicate of S-1.' }),
      closed(3, { comments: [{ body: 'Duplicate of #2' }] }),
      closed(4, { resolution: 'DUPLICATE', comments: [{ body: 'Closing in favour of #5.' }] }),
      closed(5, {
        comments: [
          { body: 'This isn’t a duplicate of #1, and I don’t think it is a duplicate of #2.' },
        ],
      }),
      closed(6, { resolution: 'Duplicate of S-99' }),
    ],
    'jira.csv':
      'Issue key,Summary,Description,Status,Resolution,Created,Outward issue link (Duplicate)\nS-7,Other,Text,Closed,Duplicate,2026-01-07,S-6\n',
  })
  const { cases } = (await measureQuality(access, { list: 'issues', kind: 'brief' })).sets[0]!
  expect(cases.map(({ issue, hit, position }) => [issue.key, hit.key, position])).toEqual([
    ['S-7', 'S-6', null],
    ['S-5', 'S-4', 1],
    ['S-3', 'S-2', 1],
    ['S-2', 'S-1', 1],
  ])
})
