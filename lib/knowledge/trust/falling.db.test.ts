import { expect, test } from 'vitest'
import { authorize } from '@/lib/access/authorize'
import { authenticateToken } from '@/lib/accounts/tokens'
import { undoMerge } from '@/lib/knowledge/merging/undo-merge'
import type { Verdict } from '@/lib/model/confidence'
import { actingAs, addEntry, entryOf, merge, newProject, newToken } from '@/lib/testing/projects'
import {
  decideVerdict,
  listWaitingVerdicts,
  submitVerdict,
} from '@/lib/workflows/agents/agent-verdicts'
import { listSummaries } from '@/lib/workflows/agents/served-entries'
import { giveFeedback, verdictOf, withdrawFeedback } from './give-feedback'
import { setConfidence } from './set-confidence'

const ON = { key: 'K001', comparison: 'c1' }
const brief = ({ confidence, timesApplied, status }) => [confidence, timesApplied, status]

async function withEntries(...confidences: number[]) {
  const access = await newProject()
  for (const confidence of confidences) await addEntry(access, { confidence })
  const say = async (verdict: Verdict, by = access) =>
    brief(await giveFeedback(by, { ...ON, verdict }))
  return { access, say }
}

test('an entry that hurt goes down the list that agents read', async () => {
  const { access, say } = await withEntries(70, 60)
  await say('hurt')
  expect((await listSummaries(access)).markdown.match(/K00\d/g)).toEqual(['K002', 'K001'])
})

test('a changed verdict that lowers an entry below 0.2 archives it, until it is changed back', async () => {
  const { access, say } = await withEntries(30)
  await say('helped')
  expect(await say('hurt', await actingAs(access, 'contributor'))).toEqual([20, 2, 'active'])
  expect(await say('applied')).toEqual([10, 2, 'archived'])
  expect(await say('hurt')).toEqual([0, 2, 'archived'])
  expect(await say('applied')).toEqual([10, 2, 'archived'])
  expect(await say('helped')).toEqual([20, 2, 'active'])
})

test('so does a lead’s figure, and a merge, whose undoing brings both back', async () => {
  const { access } = await withEntries(20, 10, 50)
  await setConfidence(access, { key: 'K003', confidence: 19, reason: 'Doubtful' })
  expect((await entryOf(access, 'K003')).status).toBe('archived')

  const { survivor, mergeId } = await merge(access, 'K001', 'K002')
  expect(brief(survivor)).toEqual([15, 0, 'archived'])
  expect((await undoMerge(access, mergeId)).restoredKeys).toEqual(['K001', 'K002'])
  const again = await merge(access, 'K002', 'K001')
  expect((await undoMerge(access, again.mergeId)).restoredKeys).toEqual(['K002', 'K001'])
})

test('undoing a merge archives a survivor that feedback has lowered since', async () => {
  const { access, say } = await withEntries(30, 90)
  const { mergeId } = await merge(access, 'K001', 'K002')
  await say('hurt')
  expect((await undoMerge(access, mergeId)).archivedKey).toBe('K001')
})

test.each([30, 15])('taking a verdict back leaves no use behind, from %i', async (confidence) => {
  const { access, say } = await withEntries(confidence)
  expect((await say('hurt'))[2]).toBe('archived')
  const entry = await withdrawFeedback(access, ON)
  expect(brief(entry)).toEqual([confidence, 0, 'active'])
  expect(await verdictOf(access, entry.id, 'comparison:c1')).toBeNull()
  expect(brief(await withdrawFeedback(access, ON))).toEqual([confidence, 0, 'active'])
  expect(await say('helped')).toEqual([confidence + 10, 1, 'active'])
  expect(brief(await withdrawFeedback(access, ON))).toEqual([confidence, 0, 'active'])
})

test('Review predicts what confirming an agent’s changed verdict does', async () => {
  const { access } = await withEntries(30)
  const actor = await authenticateToken((await newToken(access, 'contributor')).token)
  const agent = await authorize(actor, access.project.key, 'feedback.give')
  for (const [verdict, after, archives] of [
    ['helped', 40, false],
    ['hurt', 10, true],
  ] as const) {
    await submitVerdict(
      agent,
      { type: 'entry', key: 'K001' },
      { verdict, comparison: 'c1', note: '' },
    )
    const [waiting] = await listWaitingVerdicts(access, 10)
    expect(waiting).toMatchObject({ after, archives })
    await decideVerdict(access, { id: waiting!.id, isConfirmed: true })
    expect(brief(await entryOf(access, 'K001'))).toEqual([
      after,
      1,
      archives ? 'archived' : 'active',
    ])
  }
})
