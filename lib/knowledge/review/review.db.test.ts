import { expect, test } from 'vitest'
import { archiveEntries } from '@/lib/knowledge/entries/archive-entries'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { listWholeEntries } from '@/lib/knowledge/library/list-entries'
import { giveFeedback } from '@/lib/knowledge/trust/give-feedback'
import { pickContent } from '@/lib/model/entry'
import { impactOf } from '@/lib/outputs/previewing/impact'
import { caseFolder } from '@/lib/testing/files'
import {
  actingAs,
  addEntry,
  contentOf,
  editEntry,
  entryOf,
  importInto,
  newProject,
  preview,
  servedFor,
  type FullAccess,
} from '@/lib/testing/projects'
import { approveProposal, approveProposals } from './approve-proposal'
import { commentOnProposal } from './comment-on-proposal'
import { getProposal } from './get-proposal'
import { inBulk } from './in-bulk'
import { propose } from './propose'
import { listProposals } from './read-proposals'
import { rejectProposal } from './reject-proposal'
import { reopenProposal } from './reopen-proposal'
import { snoozeProposal } from './snooze-proposal'
import { withdrawProposal } from './withdraw-proposal'

const proposeNew = (access: FullAccess, title: string, body = '') =>
  propose(access, { action: 'create', content: contentOf({ title, body }), reason: 'Seen twice' })
const waiting = async (access: FullAccess) =>
  (await listProposals(access, 'waiting')).map(({ key }) => key)

test('a proposal is served only once someone else approves it', async () => {
  const access = await newProject()
  const [author, reviewer, lead] = [
    await actingAs(access, 'reviewer'),
    await actingAs(access, 'reviewer'),
    await actingAs(access, 'lead'),
  ]
  const key = await proposeNew(author, 'Redis session store')
  expect(await proposeNew(author, 'Redis  SESSION store')).toBe(key)
  expect(await servedFor(access, 'Redis session store')).toEqual([])

  await expect(approveProposal(author, { key })).rejects.toMatchObject({ code: 'forbidden' })
  await expect(withdrawProposal(reviewer, key)).rejects.toMatchObject({ code: 'forbidden' })
  await approveProposal(reviewer, {
    key,
    content: contentOf({ title: 'Redis session store', guidance: 'Edited' }),
  })
  expect(await listWholeEntries(access, 'served')).toMatchObject([
    { guidance: 'Edited', confidence: 50 },
  ])
  expect(await approveProposal(lead, { key: await proposeNew(lead, 'Their own') })).toMatchObject({
    key: 'K002',
  })
})

test('two reviewers on one shifting queue decide each proposal once, by its id', async () => {
  const access = await newProject()
  const keys = [
    await proposeNew(access, 'One'),
    await proposeNew(access, 'Two'),
    await proposeNew(access, 'Three'),
  ]
  const [approver, rejecter] = [
    await actingAs(access, 'reviewer'),
    await actingAs(access, 'reviewer'),
  ]
  const [approved, rejected] = await Promise.all([
    inBulk(keys, (key) => approveProposal(approver, { key })),
    inBulk(keys.toReversed(), (key) => rejectProposal(rejecter, key, 'No')),
  ])
  expect([...approved.done, ...rejected.done].sort()).toEqual(keys)
  expect([...approved.failed, ...rejected.failed].map(({ message }) => message)).toEqual(
    keys.map(() => expect.stringContaining('was already')),
  )
  expect((await listWholeEntries(access, 'all')).map(({ title }) => title)).toEqual(
    approved.done.map((key) => ['One', 'Two', 'Three'][keys.indexOf(key)]),
  )
})

test.each(['update', 'merge'] as const)(
  'an edit after an %s was proposed is a conflict, and the draft is kept',
  async (action) => {
    const access = await newProject()
    const [entry, other] = [await addEntry(access, { body: 'old' }), await addEntry(access, {})]
    const content = contentOf({ body: 'proposed' })
    const key = await propose(
      access,
      action === 'update'
        ? { action, targets: [asTarget(entry)], content, reason: '' }
        : { action, targets: [entry, other].map(asTarget), content, reason: '' },
    )
    await giveFeedback(access, { key: entry.key, verdict: 'helped', comparison: 'no conflict' })
    expect((await getProposal(access, key)).targets[0]?.hasChanged).toBe(false)

    const edited = await editEntry(access, entry, { body: 'edited meanwhile' })
    for (const seen of [undefined, [asTarget(entry)]])
      await expect(approveProposal(access, { key, seen })).rejects.toMatchObject({
        code: 'conflict',
      })
    expect(await getProposal(access, key)).toMatchObject({
      status: 'waiting',
      content,
      targets: expect.arrayContaining([expect.objectContaining({ hasChanged: true })]),
    })
    expect(
      await approveProposal(access, {
        key,
        seen: [asTarget(edited)],
        content: contentOf({ body: 'both' }),
      }),
    ).toMatchObject({ body: 'both' })
  },
)

test('a new entry can be merged into an existing one, and an archive approved', async () => {
  const access = await newProject()
  const entry = await addEntry(access, { body: 'ours' })
  const merged = await approveProposal(access, {
    key: await proposeNew(access, 'New', 'theirs'),
    into: asTarget(entry),
  })
  await approveProposal(access, {
    key: await propose(access, { action: 'archive', targets: [asTarget(merged)], reason: 'Old' }),
  })
  expect(await listWholeEntries(access, 'all')).toMatchObject([
    { body: 'ours\n\ntheirs', status: 'archived', archiveReason: 'Old' },
  ])
})

test('snoozing hides a proposal for a while, and comments stay with it', async () => {
  const access = await newProject()
  const key = await proposeNew(access, 'One')
  await commentOnProposal(access, { key, body: 'Which version?' })
  await snoozeProposal(access, key, 7)
  expect(await waiting(access)).toEqual([])
  await snoozeProposal({ ...access, at: new Date(Date.now() - 8 * 86_400_000) }, key, 7)
  expect(await waiting(access)).toEqual([key])
  expect((await getProposal(access, key)).comments).toMatchObject([{ body: 'Which version?' }])
})

test('a rejection is remembered through every way back in, with its reason, until it is reopened', async () => {
  const access = await newProject()
  const record = { id: 'a', title: 'Retry forever', body: 'Just retry.' }
  await importInto(access, { 'knowledge.jsonl': [record] }, false, true)
  await rejectProposal(access, 'P1', 'It hides outages')

  for (const again of [
    record,
    { ...record, body: 'Changed.' },
    { ...record, id: 'b', title: 'retry FOREVER' },
  ]) {
    for (const isForReview of [true, false]) {
      expect(
        await importInto(access, { 'knowledge.jsonl': [again] }, false, isForReview),
      ).toMatchObject({
        entries: { created: 0, updated: 0, skipped: 1 },
        problems: [{ message: expect.stringContaining('It hides outages') }],
      })
    }
  }
  await expect(proposeNew(access, record.title, record.body)).rejects.toThrow('It hides outages')
  expect([await waiting(access), await listWholeEntries(access, 'all')]).toEqual([[], []])

  await reopenProposal(access, 'P1')
  expect(await approveProposal(access, { key: 'P1' })).toMatchObject({ sourceId: 'a' })
  expect((await importInto(access, { 'knowledge.jsonl': [record] })).entries.unchanged).toBe(1)
})

test('an import for review serves nothing, queues once, and keeps ids and confidence', async () => {
  const [access, folder] = [await newProject(), caseFolder('prior-art')]
  await importInto(access, folder, false, true)
  await importInto(access, folder, false, true)
  expect([await waiting(access), await listWholeEntries(access, 'served')]).toEqual([
    ['P1', 'P2', 'P3', 'P4'],
    [],
  ])
  expect(await approveProposal(access, { key: 'P4' })).toMatchObject({
    key: 'K005',
    confidence: 60,
    createdAt: new Date('2026-03-02T10:00:00Z'),
  })
})

test('impact names what briefs would gain and lose, changes nothing, and comes true', async () => {
  const access = await newProject(caseFolder('prior-art'))
  const brief = async (issue: string) => (await preview(access, 'brief', issue)).groups
  const before = await brief('71')
  const content = contentOf({ title: 'Office coffee grinder' })
  const entry = await entryOf(access, 'K001')

  expect((await impactOf(access, { keys: [], content })).issues).toMatchObject([
    { key: '72', gains: [{ title: content.title }], loses: [] },
  ])
  expect((await impactOf(access, { keys: ['K001'] })).issues).toMatchObject([
    { key: '71', gains: [], loses: [{ key: 'K001' }] },
  ])
  expect(
    (await impactOf(access, { keys: ['K001', 'K004'], content: pickContent(entry) })).issues,
  ).toMatchObject([{ key: '71', reworded: [{ key: 'K001' }] }])
  expect(await brief('71')).toEqual(before)

  await addEntry(access, content)
  await archiveEntries(access, { targets: [asTarget(entry)], reason: '' })
  const served = async (issue: string) => (await brief(issue))[0]?.hits.map(({ key }) => key)
  expect([await served('72'), await served('71')]).toEqual([['K006'], []])
})

test('a proposal with warnings is left out of a bulk approval, and can be approved alone', async () => {
  const access = await newProject()
  const keys = [
    await proposeNew(access, 'Plain'),
    await proposeNew(access, 'Odd', '<!-- hidden -->'),
  ]
  expect(await approveProposals(access, keys)).toMatchObject({
    done: ['P1'],
    failed: [{ key: 'P2' }],
  })
  expect((await approveProposals(access, ['P2'])).done).toEqual(['P2'])
})

test('a rejected proposal can be made again once it is corrected', async () => {
  const access = await newProject()
  await rejectProposal(access, await proposeNew(access, 'Retry'), 'Say when')
  const content = contentOf({ title: 'Retry', appliesWhen: 'On a timeout' })
  expect(await propose(access, { action: 'create', content, reason: '' })).toBe('P2')
})

test('approving a change in the source keeps the fields that a lead edited', async () => {
  const record = { id: 'a', title: 'Retry', body: 'Twice.', guidance: 'Wait' }
  const access = await newProject()
  await importInto(access, { 'knowledge.jsonl': [record] })
  await editEntry(access, await entryOf(access, 'K001'), { body: 'Three times.' })
  await importInto(access, { 'knowledge.jsonl': [{ ...record, guidance: 'Back off' }] })
  expect(await approveProposal(access, { key: 'P1' })).toMatchObject({
    body: 'Three times.',
    guidance: 'Back off',
  })
})

test('archived knowledge does not come back from another source', async () => {
  const access = await newProject()
  const entry = await addEntry(access, { title: 'Retry', body: 'Forever.', guidance: 'Loop' })
  await archiveEntries(access, { targets: [asTarget(entry)], reason: 'Wrong' })
  const record = { title: 'Retry', body: 'Forever.', guidance: 'Loop' }
  expect((await importInto(access, { 'knowledge.jsonl': [record] })).entries).toMatchObject({
    created: 0,
    skipped: 1,
  })
})
