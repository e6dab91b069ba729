import { expect, test } from 'vitest'
import { sum } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { createIssue } from '@/lib/issues/create-issue'
import { deleteIssue, restoreIssue } from '@/lib/issues/delete-issue'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { setConfidence } from '@/lib/knowledge/trust/set-confidence'
import { inspectHit } from '@/lib/outputs/inspecting/inspect-hit'
import { checkPrompt } from '@/lib/outputs/previewing/output-for-text'
import { prepareOutput } from '@/lib/outputs/publishing/prepare-output'
import { publishOutput } from '@/lib/outputs/publishing/publish-output'
import { measureQuality } from '@/lib/outputs/quality/measure-quality'
import { apiAs } from '@/lib/testing/api-client'
import {
  actingAs,
  editEntry,
  entryOf,
  merge,
  preview,
  publish,
  servedFor,
} from '@/lib/testing/projects'
import { STALE_WORKER, workersProject } from '@/lib/testing/workers-project'
import { listActivity } from '@/lib/workflows/activity/list-activity'
import {
  decideVerdict,
  listWaitingVerdicts,
  submitVerdict,
} from '@/lib/workflows/agents/agent-verdicts'
import { purgeEntry } from '@/lib/workflows/purge/purge-entry'
import { answerHit } from './answer-hit'

const PROMPT = `${STALE_WORKER.title}\n${STALE_WORKER.body}`
const K001 = { type: 'entry', key: 'K001' } as const

const say = (access, verdict, issue = 'W2', hit: object = K001) =>
  answerHit(access, { ...K001, ...hit, verdict, issue })

const asAgent = (access, id = 'agent') => ({
  ...access,
  actor: { id, name: `The ${id}`, isAdmin: false, agent: { isTrusted: false } },
})

async function shown(
  access,
  issue,
  kind: 'brief' | 'related' | 'prior-art' = 'brief',
  options = {},
) {
  const { groups } = await preview(access, kind, issue, options)
  return groups.flatMap(({ hits }) => hits.map(({ key }) => key))
}

const inspect = (access, issue, key = 'K001') =>
  inspectHit(access, { subject: { issue }, kind: 'brief', ranker: 'default', type: 'entry', key })

async function lowerings(access, issue) {
  const { hit } = await inspect(access, issue)
  return hit.chance!.parts.filter(({ name }) => name === 'Not relevant to a like issue')
}

const isOutdated = async (access, kind, issue) =>
  (await preview(access, kind, issue)).published!.isOutdated

async function addLikeIssue(access) {
  return createIssue(access, { ...STALE_WORKER, status: 'open', type: '', labels: [] })
}

test('"irrelevant" takes an entry out of every output of that issue, until it is taken back', async () => {
  const access = await workersProject()
  const pinned = { adjustments: { pinned: ['entry:K001'], excluded: [] } }
  const holders = async () =>
    [
      await shown(access, 'W2'),
      await shown(access, 'W2', 'prior-art'),
      await shown(access, 'W2', 'brief', { ranker: 'classic' }),
      await shown(access, 'W2', 'brief', pinned),
      await servedFor(access, PROMPT),
    ].filter((keys) => keys.includes('K001')).length
  expect(await holders()).toBe(5)

  await say(access, 'irrelevant')
  await say(access, 'irrelevant')
  expect(await holders()).toBe(0)
  expect(JSON.stringify((await preview(access, 'brief', 'W2')).json)).not.toContain('K001')
  expect(await inspect(access, 'W2')).toMatchObject({
    hit: { isRuledOut: true, isPossible: false, note: `Not relevant, says ${access.actor.name}` },
    answers: { own: 'irrelevant' },
  })

  await say(access, 'none')
  expect(await holders()).toBe(5)
  const lines = await listActivity(access, { take: 10 })
  expect(lines.map(({ action }) => action).filter((action) => /^feedback/.test(action))).toEqual([
    'feedback.withdrawn',
    'feedback.irrelevant',
  ])
})

test('an agent’s answer undoes neither a person’s pin nor what was published with it', async () => {
  const access = await workersProject()
  const pinned = { adjustments: { pinned: ['entry:K001'], excluded: [] } }
  await publish(access, 'brief', 'W2', pinned)
  await say(asAgent(access), 'irrelevant')

  expect(await shown(access, 'W2')).toContain('K001')
  expect(await isOutdated(access, 'brief', 'W2')).toBe(false)
  expect(await shown(access, 'W2', 'prior-art')).not.toContain('K001')
  const { groups } = await preview(access, 'brief', 'W2')
  const { chance } = groups.flatMap(({ hits }) => hits).find(({ key }) => key === 'K001')!
  expect(chance!.parts.at(-1)).toMatchObject({ name: 'Not relevant', rulesOut: false })
})

test('no number of mismatches moves confidence, and one replaces the same person’s "hurt"', async () => {
  const access = await workersProject()
  for (const issue of ['W1', 'W2', 'W3', 'P1', 'X1']) await say(access, 'irrelevant', issue)
  const untouched = { confidence: 50, timesApplied: 0, status: 'active', version: 1 }
  expect(await entryOf(access, 'K001')).toMatchObject(untouched)

  await say(access, 'hurt', 'W1')
  expect((await say(access, 'hurt', 'W2')).entry).toMatchObject({ status: 'archived' })
  await expect(say(access, 'irrelevant', 'X1', { key: 'K404' })).rejects.toThrow('no entry K404')
  await expect(say(await actingAs(access, 'lead'), 'irrelevant')).rejects.toThrow('is archived')
  expect((await say(access, 'irrelevant')).entry).toMatchObject({
    status: 'active',
    confidence: 30,
  })
})

test('changing "helped" to "irrelevant" never archives', async () => {
  const access = await workersProject()
  await say(access, 'helped')
  await setConfidence(access, { key: 'K001', confidence: 25, reason: 'Doubtful.' })
  expect((await say(access, 'irrelevant')).entry).toMatchObject({
    status: 'active',
    confidence: 25,
  })
  expect((await inspect(access, 'W2')).answers.own).toBe('irrelevant')
})

test('it lowers the entry for like issues, with the issue named, and for no others', async () => {
  const access = await workersProject()
  const chances = () =>
    Promise.all(['W3', 'P1'].map(async (key) => (await inspect(access, key)).hit.chance!))
  const [like, unlike] = await chances()
  await say(access, 'irrelevant')
  const [likeAfter, unlikeAfter] = await chances()
  expect(unlikeAfter).toEqual(unlike)
  expect(likeAfter!.parts.slice(0, -1)).toEqual(like!.parts)
  expect(likeAfter!.parts.at(-1)!.reason).toMatch(/for issue W2, which is \d+% alike/)
  expect(likeAfter!.parts.at(-1)!.value).toBeLessThan(-1)

  await say(access, 'helped', 'W3')
  expect(await lowerings(access, 'W3')).toEqual([])
})

test('agents together lower an entry by half of what people can, which has a limit too', async () => {
  const access = await workersProject()
  const total = async () => sum((await lowerings(access, 'W3')).map(({ value }) => value))
  const keys = ['W1', 'W2', await addLikeIssue(access), await addLikeIssue(access)]
  for (const issue of keys)
    await submitVerdict(asAgent(access, `agent-${issue}`), K001, {
      verdict: 'irrelevant',
      issue,
      note: '',
    })
  expect(await total()).toBeCloseTo(-2)
  for (const issue of keys) await say(access, 'irrelevant', issue)
  expect(await total()).toBeCloseTo(-4)
})

test('the latest answer counts, but an agent overrules no person', async () => {
  const access = await workersProject()
  const other = await actingAs(access, 'contributor')
  await say(access, 'irrelevant')
  await say(other, 'helped')
  await say(asAgent(access), 'irrelevant')
  expect(await shown(access, 'W2')).toContain('K001')
  expect((await inspect(access, 'W2')).answers).toMatchObject({
    own: 'irrelevant',
    others: [
      { actorName: 'The agent', isOverruling: false },
      { actorName: 'The contributor', answer: 'useful', isOverruling: true },
    ],
  })
  await say(other, 'none')
  expect(await shown(access, 'W2')).not.toContain('K001')
})

test('a publication that holds the hit is outdated, and current again once that is taken back', async () => {
  const access = await workersProject()
  await publish(access, 'brief', 'W2')
  await publish(access, 'related', 'W2')
  await publish(access, 'brief', 'W3')
  const outdated = async () => [
    await isOutdated(access, 'brief', 'W2'),
    await isOutdated(access, 'related', 'W2'),
    await isOutdated(access, 'brief', 'W3'),
  ]
  await say(access, 'irrelevant')
  expect(await outdated()).toEqual([true, false, false])
  await say(access, 'irrelevant', 'W2', { type: 'issue', key: 'W1' })
  expect(await shown(access, 'W2', 'related')).toEqual(['W3'])
  expect(await outdated()).toEqual([true, true, false])
  await say(access, 'none')
  expect(await outdated()).toEqual([true, true, false])
  await say(access, 'none', 'W2', { type: 'issue', key: 'W1' })
  expect(await outdated()).toEqual([false, false, false])

  await say(access, 'irrelevant')
  await editEntry(access, await entryOf(access, 'K001'), { guidance: 'Drain the workers first.' })
  await say(access, 'none')
  expect(await isOutdated(access, 'brief', 'W2')).toBe(true)
})

test('an answer that comes while an output is being published stops it', async () => {
  const access = await workersProject()
  const prepared = await prepareOutput(access, { issue: 'W2', kind: 'brief', notes: 'keep' })
  await say(access, 'irrelevant')
  await expect(publishOutput(access, prepared)).rejects.toThrow('changed since this preview')
})

test('an answer for a prompt check holds for those words, in a prompt or in an issue', async () => {
  const access = await workersProject()
  await publish(access, 'brief', 'W2')
  await publish(access, 'brief', 'W3')
  const comparison = (await checkPrompt(access, PROMPT)).json.comparisonId
  await answerHit(access, { ...K001, verdict: 'irrelevant', comparison })
  expect(await servedFor(access, PROMPT.toUpperCase())).toEqual([])
  expect(await servedFor(access, `${PROMPT} Again.`)).toEqual(['K001'])
  expect(await shown(access, await addLikeIssue(access))).not.toContain('K001')
  expect(await isOutdated(access, 'brief', 'W2')).toBe(true)
  expect(await isOutdated(access, 'brief', 'W3')).toBe(false)
})

test('"wrong" keeps an entry out of that issue until it is put right, and lowers it for no other', async () => {
  const access = await workersProject()
  const { entry } = await say(access, 'hurt')
  expect(await shown(access, 'W2')).not.toContain('K001')
  expect(await lowerings(access, 'W3')).toEqual([])
  await editEntry(access, entry!, { guidance: 'Drain the workers first.' })
  expect(await shown(access, 'W2')).toContain('K001')
  expect((await inspect(access, 'W2')).answers.own).toBe('wrong')
})

test('an answer follows a merge, sleeps with a deleted issue, and goes with a purge', async () => {
  const access = await workersProject()
  const key = await addLikeIssue(access)
  await say(access, 'irrelevant', key)
  const deleted = await deleteIssue(access, { key, baseVersion: 1 })
  expect(await lowerings(access, 'W3')).toEqual([])
  expect(await servedFor(access, PROMPT)).toEqual(['K001'])
  await restoreIssue(access, deleted)
  expect(await lowerings(access, 'W3')).toHaveLength(1)

  await merge(access, 'K002', 'K001')
  expect((await inspect(access, key, 'K002')).hit.isRuledOut).toBe(true)
  await purgeEntry(access, asTarget(await entryOf(access, 'K002')))
  expect(await db().judgement.count({ where: { projectId: access.project.id } })).toBe(0)
})

test('Quality measures a pair without its own answer', async () => {
  const access = await workersProject()
  const { hit } = await inspect(access, 'W2')
  await say(access, 'irrelevant')
  const { sets } = await measureQuality(access, { list: 'entries', kind: 'brief' })
  expect(sets[0]!.cases).toMatchObject([{ isRelevant: false, showableAt: hit.chance!.value }])
})

test('an agent’s "irrelevant" counts at once and withdraws its waiting "hurt"', async () => {
  const access = await workersProject()
  const call = await apiAs(access, 'contributor')
  const tell = (verdict, issue = 'W2') => call('giveFeedback', { id: 'K001' }, { verdict, issue })
  await tell('hurt')
  expect(await shown(access, 'W2')).toContain('K001')
  expect(await tell('irrelevant')).toMatchObject({ feedback: 'counted', confidence: 0.5 })
  expect(await listWaitingVerdicts(access, 10)).toEqual([])
  await call('giveFeedbackOnIssue', { id: 'W1' }, { verdict: 'irrelevant', issue: 'W2' })
  expect(await shown(access, 'W2')).toEqual([])
  await tell('applied')
  expect(await shown(access, 'W2')).toEqual(['K001'])
})

test('a reviewer can count an agent’s "hurt" as not relevant, and the agent cannot undo what was confirmed', async () => {
  const access = await workersProject()
  const tell = (verdict, issue) =>
    submitVerdict(asAgent(access), K001, { verdict, issue, note: '' })
  await tell('hurt', 'W2')
  await tell('hurt', 'P1')
  const [mismatch, harm] = await listWaitingVerdicts(access, 10)
  await decideVerdict(access, { id: mismatch!.id, isConfirmed: true, asIrrelevant: true })
  expect(await entryOf(access, 'K001')).toMatchObject({ confidence: 50 })
  expect(await shown(access, 'W2')).not.toContain('K001')

  await decideVerdict(access, { id: harm!.id, isConfirmed: true })
  expect((await tell('none', 'P1')).entry).toMatchObject({ confidence: 30 })
  expect(await shown(access, 'P1')).not.toContain('K001')
})

test('an agent is told when a person’s answer or pin stands against its "irrelevant"', async () => {
  const access = await workersProject()
  const api = await apiAs(access, 'contributor')
  const reply = () => api('giveFeedback', { id: 'K001' }, { verdict: 'irrelevant', issue: 'W2' })
  expect(await reply()).toMatchObject({
    feedback: 'counted',
    standing: expect.stringMatching(/^K001 is left out of issue W2/),
  })

  await say(access, 'helped')
  expect(await reply()).toMatchObject({
    feedback: 'overruled',
    standing: `K001 is not kept out of issue W2: ${access.actor.name} said “Useful”.`,
  })

  await say(access, 'none')
  await publish(access, 'brief', 'W2', { adjustments: { pinned: ['entry:K001'], excluded: [] } })
  expect(await reply()).toMatchObject({
    feedback: 'overruled',
    standing: expect.stringMatching(/^K001 stays in the .*brief of issue W2, where it is pinned/),
  })
  expect(await shown(access, 'W2')).toContain('K001')
})
