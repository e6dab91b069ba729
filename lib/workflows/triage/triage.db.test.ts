import { expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { revertPublication } from '@/lib/outputs/publishing/revert-publication'
import { doBackgroundWork } from '@/lib/testing/events'
import { addEntry, publish, type FullAccess } from '@/lib/testing/projects'
import { endPauses, projectOn, sync } from '@/lib/testing/trackers'
import { runDueJobs } from '@/lib/workflows/background/run-jobs'
import { findRule, turnRuleOff, turnRuleOn } from './rules'
import { listTriage, setDismissed } from './triage-queue'
import { tryRule } from './try-rule'

const CRASH = 'Checkout crashes when a gift voucher has expired'
const RETRY = 'Retry webhook deliveries with exponential backoff'
const RULE = { action: 'publish', labels: ['Bug'], types: [], leastChance: 80, allowsPublic: false }

async function shop() {
  const { access, tracker } = await projectOn('github')
  await addEntry(access, { title: RETRY, guidance: 'Retry each delivery with backoff and jitter.' })
  const backlog = [CRASH, CRASH, 'Dark mode for the admin pages'].map((title) =>
    tracker.addIssue(title, { labels: ['bug'] }),
  )
  const settle = async () => {
    await endPauses(access)
    await sync(access)
    await doBackgroundWork(access)
    await runDueJobs({ projectId: access.project.id, kind: 'publish-by-rule' })
  }
  return { access, tracker, backlog, settle }
}

const queueOf = async (access: FullAccess) =>
  (await listTriage(access)).map(({ key, kind, isDuplicate }) => [key, kind, isDuplicate])

/** The stand-in's clock is not Cairn's. */
async function turnOn(access: FullAccess, rule: object) {
  await turnRuleOn(access, { rule, seen: null })
  const where = { projectId: access.project.id }
  await db().triageRule.updateMany({ where, data: { since: new Date(0) } })
}

test('new issues with something to say wait, duplicates first, until they are dealt with', async () => {
  const { access, tracker, settle } = await shop()
  await settle()
  expect(await queueOf(access)).toEqual([])

  const [again, advised, vague] = [CRASH, RETRY, 'Something is off'].map((title) =>
    tracker.addIssue(title),
  )
  await settle()
  expect(await queueOf(access)).toEqual([
    [again.key, 'related', true],
    [advised.key, 'brief', false],
  ])
  expect(tracker.counts().writes).toBe(0)

  await setDismissed(access, { issue: again.key, isDismissed: true })
  tracker.editIssue(again, { body: 'Still there.' })
  tracker.editIssue(vague, { title: CRASH })
  const publication = await publish(access, 'brief', advised.key)
  await settle()
  expect(await queueOf(access)).toEqual([[vague.key, 'related', true]])

  await revertPublication(access, publication)
  await setDismissed(access, { issue: again.key, isDismissed: false })
  tracker.editIssue(vague, { isClosed: true })
  await settle()
  expect((await queueOf(access)).map(([key]) => key)).toEqual([again.key, advised.key])
})

test('a rule publishes once on the new issues that it is for, and never on the backlog', async () => {
  const { access, tracker, backlog, settle } = await shop()
  await turnOn(access, RULE)
  await settle()
  expect((await tryRule(access, RULE)).filter(({ acts }) => acts)).toMatchObject([
    { key: backlog[1].key, outcome: expect.stringMatching(/^Would publish the report, at \d\d%/) },
  ])
  expect(tracker.counts().writes).toBe(0)

  const [bug, unlabelled] = [['bug'], []].map((labels) => tracker.addIssue(CRASH, { labels }))
  tracker.failNext('lost answer', ({ isWrite }) => isWrite)
  await settle()
  await db().job.updateMany({ where: { kind: 'publish-by-rule' }, data: { dueAt: new Date(0) } })
  await settle()
  expect(tracker.commentsOn(bug)).toHaveLength(1)
  expect(await queueOf(access)).toEqual([[unlabelled.key, 'related', true]])

  const where = { projectId: access.project.id, status: 'live' }
  const publication = await db().publication.findFirstOrThrow({ where })
  expect(publication.actorName).toBe('Triage rule')
  await revertPublication(access, publication.id)
  tracker.editIssue(bug, { body: 'More details.' })
  tracker.editIssue(unlabelled, { labels: ['bug'] })
  for (const isClosed of [true, false]) {
    tracker.editIssue(backlog[1], { isClosed })
    await settle()
  }
  const counts = [bug, unlabelled, ...backlog].map((issue) => tracker.commentsOn(issue).length)
  expect(counts).toEqual([0, 1, 0, 0, 0])
})

test('what the tracker refuses waits for a person, with the reason', async () => {
  const { access, tracker, settle } = await shop()
  await turnOn(access, RULE)
  await settle()
  tracker.addIssue(CRASH, { labels: ['bug'] })
  tracker.failNext('refusal', ({ isWrite }) => isWrite)
  await settle()
  expect(await listTriage(access)).toMatchObject([{ error: expect.stringContaining('locked') }])
})

test('a rule leaves the issues from before it, and an older tab does not change it', async () => {
  const { access, tracker, settle } = await shop()
  await settle()
  const earlier = tracker.addIssue(CRASH, { labels: ['bug'] })
  await turnRuleOn(access, { rule: RULE, seen: null })
  await settle()
  expect(tracker.commentsOn(earlier)).toEqual([])

  const off = (seen: Date | null) => turnRuleOff(access, { action: 'publish', seen })
  await expect(off(null)).rejects.toMatchObject({ code: 'conflict' })
  await off((await findRule(access.project.id, 'publish'))!.since)
  expect(await findRule(access.project.id, 'publish')).toBeNull()
})

test('a rule distils the issues that it is for as they close', async () => {
  const { access, tracker, backlog, settle } = await shop()
  const other = tracker.addIssue('Update the logo')
  tracker.addIssue('Closed long ago', { labels: ['bug'], isClosed: true })
  await turnOn(access, { ...RULE, action: 'distil' })
  await settle()
  for (const issue of [backlog[0], other]) tracker.editIssue(issue, { isClosed: true })
  await settle()
  const where = { projectId: access.project.id }
  expect(await db().conversation.findMany({ where })).toMatchObject([
    { title: expect.stringContaining(CRASH), actorName: 'Triage rule' },
  ])
})
