import { expect, test } from 'vitest'
import { runDueJobs } from '@/lib/jobs/job-runner'
import { judgeDuplicate } from '@/lib/merging/duplicates'
import { approveProposal } from '@/lib/review/approve-proposal'
import { listProposals } from '@/lib/review/read-proposals'
import { rejectProposal } from '@/lib/review/reject-proposal'
import { addEntry, entryOf, newProject } from '@/lib/testing/projects'
import { reportObserved } from '@/lib/trust/report-observed'
import { getTidying } from './read-conversations'
import { requestTidying } from './tidy-library'

test('tidying proposes merges and archives, changes nothing, and repeats none that waits or was rejected', async () => {
  const access = await newProject()
  const twice = async (title: string, other = title) => [
    await addEntry(access, { title, guidance: `${title}.` }),
    await addEntry(access, { title: other, guidance: `${other}.`, confidence: 90 }),
  ]
  await twice('Round invoice totals once')
  await twice('Cache the warehouse feed', 'Never cache the warehouse feed')
  await twice('Sign webhook payloads')
  await addEntry(access, { title: 'Restart Varnish nightly', confidence: 20 })
  await addEntry(access, { title: 'Pin the barcode driver' })
  await addEntry(access, { title: 'Old, and still true', createdAt: new Date('2015-01-01') })
  await reportObserved(
    { ...access, at: new Date(Date.now() - 100 * 86_400_000) },
    { key: 'K008', reason: 'New driver' },
  )
  await judgeDuplicate(access, { keys: ['K005', 'K006'], isDismissed: true })

  const tidy = async () => {
    await requestTidying(access)
    await runDueJobs({ kind: 'tidy' })
    return (await getTidying(access))!.report
  }
  expect(await tidy()).toBe('Proposed 1 merge and 2 archives.')
  const proposals = await listProposals(access, 'waiting')
  expect(
    proposals.map(({ action, targets }) => [action, ...targets.map(({ entry }) => entry.key)]),
  ).toEqual([
    ['merge', 'K002', 'K001'],
    ['archive', 'K007'],
    ['archive', 'K008'],
  ])
  expect((await entryOf(access, 'K001')).status).toBe('active')

  await approveProposal(access, { key: 'P1' })
  await rejectProposal(access, 'P2', 'Still needed')
  expect(await tidy()).toBe('Nothing needs tidying.')
  expect((await entryOf(access, 'K001')).status).toBe('merged')
})
