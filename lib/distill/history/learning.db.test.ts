import { expect, onTestFinished, test } from 'vitest'
import { db } from '@/lib/db/client'
import { findJob } from '@/lib/jobs/job-queue'
import { getEntry } from '@/lib/knowledge/library/get-entry'
import { approveProposal } from '@/lib/knowledge/review/approve-proposal'
import { getProposal } from '@/lib/knowledge/review/get-proposal'
import { rejectProposal } from '@/lib/knowledge/review/reject-proposal'
import { removeModel, setModel } from '@/lib/language-model/model-settings'
import type { DistillerName } from '@/lib/model/conversation'
import { fakeSecret, git } from '@/lib/testing/files'
import { commitAs, connected, emptyRepository } from '@/lib/testing/history'
import { modelFinding, startModelServer } from '@/lib/testing/model-server'
import { addEntry, dumpDatabase, newProject, reopen, type FullAccess } from '@/lib/testing/projects'
import { runDueJobs, seeJobThrough } from '@/lib/workflows/background/run-jobs'
import { purgeEntry } from '@/lib/workflows/purge/purge-entry'
import { connectRepository } from '@/lib/workflows/repository/connect-repository'
import { getLearning, listLearned, requestLearning } from './request-learning'

const CAUSE =
  'The driver returns `numeric` as a string, so adding two totals silently joined them and the invoice was wrong.'
const REMEDY = 'Parse each total with `toMinor()` before summing the invoice.'
const FIX = `Fix wrong totals on the invoice\n\n${CAUSE}\n\n${REMEDY}`

/** The number makes it another fault. */
const fixOf = (number: number) =>
  `Fix lost parcels at depot ${number}\n\nScanner ${number} rejects a long barcode, so parcels at that depot were silently lost on their way.\n\nSplit each barcode before the depot scanner reads it.`

async function learn(access: FullAccess, distiller: DistillerName = 'built-in') {
  const before = (await listLearned(access, new Date(0))).length
  await seeJobThrough((await requestLearning(access, distiller)).jobId)
  const made = (await listLearned(access, new Date(0))).slice(before)
  return { ...(await getLearning(access))!, made, titles: made.map(({ title }) => title) }
}

test('a fix is proposed with its quotes and today’s files, and the entry cites it', async () => {
  const folder = emptyRepository()
  const secret = fakeSecret('ghp_', 36)
  const files = { 'src/bill.ts': 'toMinor()', 'src/gone.ts': 'gone', 'CHANGELOG.md': 'Fixed' }
  const commit = commitAs(folder, `${FIX}\n\nTried with ${secret}.`, files)
  git(folder, 'mv', 'src/bill.ts', 'src/invoice.ts')
  git(folder, 'rm', 'src/gone.ts')
  commitAs(folder, 'Rearrange', {})
  const { access } = await connected(folder)

  expect(await learn(access)).toMatchObject({
    report: 'Proposed 1 entry for review, from 2 changes. Nothing more is left to learn.',
    waiting: 'P1',
  })
  const cited = { commit, state: 'merged', quotes: [{ text: CAUSE }, { text: REMEDY }] }
  expect(await getProposal(access, 'P1')).toMatchObject({
    origin: 'built-in',
    content: { kind: 'error', title: 'Wrong totals on the invoice', files: ['src/invoice.ts'] },
    commits: [cited],
  })
  const { key } = await approveProposal(access, { key: 'P1' })
  expect(await getEntry(access, key)).toMatchObject({
    learnedFrom: `Commit ${commit.slice(0, 7)}`,
    weakGuidance: null,
    commits: [[cited]],
  })
  expect(await dumpDatabase()).not.toContain(secret)

  await purgeEntry(access, { key, baseVersion: 1 })
  expect(await learn(access)).toMatchObject({
    report: expect.stringContaining('Nothing is left to learn from 2 changes'),
    made: [],
  })
})

test('a revert that only deleted what was added is proposed', async () => {
  const folder = emptyRepository()
  commitAs(folder, 'Send refunds in one batch', { 'src/batch.ts': 'send()' })
  git(folder, 'rm', 'src/batch.ts')
  const why = 'This broke refunds, because the gateway rejects any batch that mixes two currencies.'
  commitAs(folder, `Revert "Send refunds in one batch"\n\n${why} It drops them all.`, {})
  const { access } = await connected(folder)
  expect((await learn(access)).titles).toEqual(['Tried and reverted: Send refunds in one batch'])
})

test('what no longer holds is passed over', async () => {
  const folder = emptyRepository()
  commitAs(folder, fixOf(1), { 'src/kept.ts': '1' })
  commitAs(folder, fixOf(2), { 'src/kept.ts': '2' })
  git(folder, 'revert', '--no-edit', 'HEAD')
  commitAs(folder, fixOf(3), { 'src/gone.ts': '3' })
  git(folder, 'rm', 'src/gone.ts')
  commitAs(folder, fixOf(4), { 'src/bot.ts': '4' }, 'renovate[bot]')
  commitAs(folder, fixOf(5), { '.github/workflows/ci.yml': '5' })
  commitAs(folder, `${fixOf(6).slice(0, -1)} in readCode() and splitCode().`, { 'src/a.ts': '6' })
  const reason = 'It broke refunds, because the gateway rejects a batch that mixes two currencies.'
  commitAs(folder, `Revert "Send refunds in one batch"\n\n${reason}`, { 'src/b.ts': '7' })
  commitAs(folder, 'Add back "send `refunds` in one batch"', { 'src/b.ts': '8' })
  git(folder, 'switch', '--create', 'unmerged')
  commitAs(folder, fixOf(9), { 'src/kept.ts': '9' })
  git(folder, 'switch', 'main')

  const { access } = await connected(folder)
  expect((await learn(access)).titles).toEqual(['Lost parcels at depot 1'])
})

test('a fault that was fixed twice comes first, with both fixes', async () => {
  const folder = emptyRepository()
  const first = commitAs(folder, 'Round the sum. Fixes #7', { 'src/bill.ts': 'round' })
  const second = commitAs(folder, `${FIX}\n\nFixes #7`, { 'src/bill.ts': 'toMinor' })
  commitAs(folder, fixOf(1), { 'src/depot.ts': '1' })
  const { access } = await connected(folder)
  await db().change.updateMany({ where: { commit: first }, data: { committedAt: new Date(0) } })

  const { made } = await learn(access)
  expect(made[0]!.evidence).toMatchObject({
    text: expect.stringContaining('fixed twice'),
    commits: [{ commit: second }, { commit: first, quotes: [] }],
  })
  expect(made).toHaveLength(2)
})

test('each run takes the next 20, and repeats none, even from a rewritten history', async () => {
  const folder = emptyRepository()
  commitAs(folder, FIX, { 'src/bill.ts': 'toMinor' })
  for (let number = 101; number <= 122; number += 1)
    commitAs(folder, fixOf(number), { 'src/depot.ts': String(number) })
  const { access, sync } = await connected(folder)
  await addEntry(access, { title: 'Wrong invoice totals', guidance: `${CAUSE} ${REMEDY}` })

  const [one, again] = [
    await requestLearning(access, 'built-in'),
    await requestLearning(access, 'built-in'),
  ]
  expect(again).toEqual(one)
  const first = await learn(access)
  expect(first.made).toHaveLength(20)
  expect(first.report).toContain('Another run goes on with the next best.')
  await rejectProposal(access, 'P1', 'Known.')

  git(folder, 'rebase', '--root', '--force-rebase', '--signoff')
  await sync()
  expect((await getProposal(access, 'P2')).commits).toMatchObject([{ state: 'gone' }])
  const second = await learn(access)
  expect(second.titles).toEqual(['Lost parcels at depot 102', 'Lost parcels at depot 101'])
  expect(second.report).toContain('Passed over 1 finding that the library or Review has already.')
  expect((await learn(access)).made).toEqual([])
})

test('it needs a history, and waits until that has been read', async () => {
  const unconnected = await newProject()
  await expect(requestLearning(unconnected, 'built-in')).rejects.toThrow('no history to learn from')

  const folder = emptyRepository()
  commitAs(folder, FIX, { 'src/bill.ts': 'toMinor' })
  await connectRepository(unconnected, folder)
  const access = await reopen(unconnected.project.key)
  const learning = learn(access)
  await expect.poll(async () => (await getLearning(access))?.report).toContain('Waiting until')
  await runDueJobs({
    projectId: access.project.id,
    kind: { in: ['check-project', 'read-history'] },
  })
  expect((await learning).titles).toEqual(['Wrong totals on the invoice'])
})

test('a model reads each change once, its quotes are checked, and a failure keeps what it found', async () => {
  const folder = emptyRepository()
  const german =
    'Der Treiber liefert Zahlen als Text, deshalb wurden zwei Summen aneinandergehängt und nicht addiert.'
  commitAs(folder, `fix: Summen der Rechnung\n\n${german}`, { 'src/summe.ts': '1' })
  commitAs(folder, fixOf(1), { 'src/depot.ts': '1' })
  commitAs(folder, FIX, { 'src/bill.ts': 'toMinor' })
  const [{ access }, server] = [
    await connected(folder),
    await startModelServer('openai-compatible'),
  ]
  onTestFinished(server.stop)
  await setModel(access, server.settings)
  const answer = (quote: string, title: string) => ({
    answer: { findings: [modelFinding(quote, { title })] },
  })

  server.script = [
    answer(CAUSE, 'Totals are strings'),
    answer('Words that nobody wrote.', 'Made up'),
    { status: 401 },
  ]
  expect(await learn(access, 'model')).toMatchObject({
    status: 'failed',
    report: expect.stringContaining('Before that, it made 1 proposal.'),
    made: [
      {
        origin: 'model',
        title: 'Totals are strings',
        draft: { content: { files: ['src/bill.ts'] } },
      },
    ],
  })
  await rejectProposal(access, 'P1', 'Known.')
  server.script = [
    {
      answer: {
        findings: [
          modelFinding(german, {
            title: 'Zahlen als Text',
            summary: german,
            guidance: 'Erst umwandeln.',
          }),
        ],
      },
    },
  ]
  expect(await learn(access, 'model')).toMatchObject({
    report: expect.stringContaining('750 tokens used.'),
    titles: ['Zahlen als Text'],
  })
  expect((await learn(access)).titles).toEqual(['Lost parcels at depot 1'])

  await requestLearning(access, 'model')
  await removeModel(access)
  expect((await findJob(access.project.id, 'learn-with-model'))?.status).toBe('cancelled')
})
