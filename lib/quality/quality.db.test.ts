import { expect, test } from 'vitest'
import { updateProject } from '@/lib/projects/update-project'
import { scaleThreshold } from '@/lib/ranking/relevance'
import { caseFolder } from '@/lib/testing/files'
import { merge, newProject, preview, reopen } from '@/lib/testing/projects'
import { judgeHit } from './judge-hit'
import { measureQuality } from './measure-quality'
import { figuresAt, isShownAt } from './test-set'

test('judgements make a test set: the last one counts, can be taken back, and follows a merge', async () => {
  const access = await newProject(caseFolder('prior-art'))
  const judge = (key: string, isRelevant: boolean | null) =>
    judgeHit(access, { issue: '71', type: 'entry', key, isRelevant })
  const cases = async () => (await measureQuality(access)).entries.sets[0]!.cases
  await judge('K001', false)
  await judge('K001', true)
  await judge('K005', false)
  await judge('K004', true)
  await judge('K004', null)
  expect(figuresAt(0, await cases())).toEqual({
    questions: 1,
    inTopThree: 1,
    inTopTen: 1,
    shown: 1,
    irrelevant: 1,
    irrelevantShown: 1,
  })
  expect(figuresAt(0.4, await cases())).toMatchObject({ shown: 1, irrelevantShown: 0 })
  expect(figuresAt(2, await cases())).toMatchObject({ shown: 0, inTopThree: 1 })

  await merge(access, 'K002', 'K005')
  expect((await cases()).map(({ hit }) => hit.key).sort()).toEqual(['K001', 'K002'])
  await expect(
    judgeHit(access, { issue: '71', type: 'issue', key: '71', isRelevant: true }),
  ).rejects.toThrow('never related to itself')
})

test.each([25, 100, 300])(
  'at %d%% of the threshold, previews show what the page foretold',
  async (entryStrictness) => {
    const created = await newProject(caseFolder('prior-art'))
    const { usualThreshold, recent } = (await measureQuality(created)).entries
    const foretold = recent
      .find(({ issue }) => issue.key === '71')!
      .hits.filter(({ score }) =>
        isShownAt(scaleThreshold(usualThreshold, entryStrictness), { showableAt: score }),
      )
    await updateProject(created, { entryStrictness })
    const { groups } = await preview(await reopen(created.project.key), 'prior-art', '71')
    expect(groups[0]!.hits.map(({ key }) => key)).toEqual(foretold.map(({ key }) => key))
    expect(foretold).toHaveLength({ 25: 3, 100: 2, 300: 1 }[entryStrictness]!)
  },
)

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
        comments: [{ body: 'This isn’t a duplicate of #1, and not a duplicate of #2.' }],
      }),
      closed(6, { resolution: 'Duplicate of S-99' }),
    ],
    'jira.csv':
      'Issue key,Summary,Description,Status,Resolution,Created,Outward issue link (Duplicate)\nS-7,Other,Text,Closed,Duplicate,2026-01-07,S-6\n',
  })
  const { cases } = (await measureQuality(access)).issues.sets[0]!
  expect(cases.map(({ issue, hit, position }) => [issue.key, hit.key, position])).toEqual([
    ['S-7', 'S-6', null],
    ['S-5', 'S-4', 1],
    ['S-3', 'S-2', 1],
    ['S-2', 'S-1', 1],
  ])
})
