import { expect, test } from 'vitest'
import { reportObserved } from '@/lib/knowledge/trust/report-observed'
import type { InspectionRequest } from '@/lib/outputs/building/report-schemas'
import { updateProject } from '@/lib/projects/update-project'
import { caseFolder } from '@/lib/testing/files'
import {
  addEntry,
  dumpDatabase,
  merge,
  newProject,
  preview,
  reopen,
  type FullAccess,
} from '@/lib/testing/projects'
import { inspectHit } from './inspect-hit'

async function ask(access: FullAccess, key: string, request: Partial<InspectionRequest> = {}) {
  const type = key.startsWith('K') ? 'entry' : 'issue'
  const { hit, ranks, isEligible } = await inspectHit(access, {
    subject: { issue: '71' },
    kind: 'prior-art',
    ranker: 'default',
    type,
    key,
    ...request,
  })
  return { note: hit.note, isChosen: hit.isChosen, isEligible, ...ranks }
}

test('a chosen hit has its place by both rankers, and asking changes nothing', async () => {
  const access = await newProject(caseFolder('prior-art'))
  const before = await dumpDatabase()
  expect(await ask(access, 'K001')).toMatchObject({
    isChosen: true,
    default: { position: 1 },
    classic: { position: 1, explanation: { score: 5 } },
  })
  await ask(access, 'K003')
  expect(await dumpDatabase()).toBe(before)
})

test('what is not served says why, and where it would rank', async () => {
  const access = await newProject(caseFolder('prior-art'))
  expect(await ask(access, 'K003')).toMatchObject({
    note: expect.stringMatching(/^Archived/),
    isEligible: false,
    default: { position: expect.any(Number) },
  })
  await reportObserved(access, { key: 'K001', reason: 'The library was replaced' })
  expect(await ask(access, 'K001')).toMatchObject({
    note: expect.stringMatching(/^Needs verifying: .*replaced/),
    default: { position: 1 },
  })
  await merge(access, 'K002', 'K005')
  expect((await ask(access, 'K005')).note).toBe('Merged into K002')
})

test('the threshold, the cap, the budget and an exclusion are each named', async () => {
  const created = await newProject(caseFolder('prior-art'))
  expect((await ask(created, 'K002')).note).toMatch(/^Below the threshold of \d\d%$/)
  expect(await ask(created, 'K004', { subject: { issue: '72' } })).toMatchObject({
    note: 'It has nothing in common with this',
    default: null,
  })
  const adjustments = { pinned: [], excluded: ['entry:K001'] }
  expect((await ask(created, 'K001', { adjustments })).note).toBe('Excluded by hand')

  const title = `Token refresh causes a logout${', and a logout'.repeat(12)}`
  for (let copy = 0; copy < 10; copy += 1)
    await addEntry(created, { title, guidance: 'Wait for the lock. '.repeat(30) })
  expect(await ask(created, 'K015')).toMatchObject({
    note: 'Over the limit of 5',
    isEligible: true,
  })
  await updateProject(created, { briefTokens: 150 })
  const { leftOut } = await preview(await reopen(created.project.key), 'brief', '71')
  const dropped = leftOut.find(({ note }) => note === 'Over the budget of 150 tokens')!
  expect(
    await ask(await reopen(created.project.key), dropped.key, { kind: 'brief' }),
  ).toMatchObject({
    note: dropped.note,
    default: { position: 3, shortfall: null },
  })
})

test('an issue may be itself, later, or of the wrong kind; and a draft can be asked about', async () => {
  const access = await newProject({
    'issues.jsonl': [
      { id: 71, title: 'Refund webhook rejected', createdAt: '2026-01-01' },
      { id: 72, title: 'Refund webhook is slow', createdAt: '2026-01-02' },
    ],
  })
  expect((await ask(access, '71', { kind: 'related' })).note).toBe(
    'An issue is never related to itself',
  )
  expect(await ask(access, '72', { kind: 'brief' })).toMatchObject({
    note: expect.stringMatching(/^Opened later/),
    default: { position: 1 },
  })
  expect((await ask(access, '72')).note).toBe('This output lists only entries')
  expect(
    (await ask(access, '72', { kind: 'related', subject: { text: 'Slow refund webhook' } })).default
      ?.position,
  ).toBe(1)
  await expect(ask(access, '99')).rejects.toThrow('There is no issue 99.')
})
