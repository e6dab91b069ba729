import { expect, test } from 'vitest'
import { saveCollection, listCollections } from '@/lib/collections/manage-collections'
import { pickContent } from '@/lib/entries/entry-model'
import { listWholeEntries } from '@/lib/entries/list-entries'
import { asTarget } from '@/lib/entries/stored-entry'
import { db } from '@/lib/db/client'
import {
  actingAs,
  addEntry,
  contentOf,
  editEntry,
  entryOf,
  importInto,
  newProject,
  servedFor,
  type FullAccess,
} from '@/lib/testing/projects'
import { approveProposal } from './approve-proposal'
import { getProposal } from './get-proposal'
import { propose } from './propose'
import { reopenProposal } from './reopen-proposal'

const content = contentOf({ title: 'Redis session store', guidance: 'Set a time to live' })

const served = async (access: FullAccess) =>
  (await listWholeEntries(access, 'served')).map((entry) => ({
    ...pickContent(entry),
    key: entry.key,
    confidence: entry.confidence,
    timesApplied: entry.timesApplied,
    source: entry.source,
  }))

test.each(['create', 'into', 'update', 'merge', 'archive'] as const)(
  'undoing an approval (%s) serves what was served before, and it can be approved again',
  async (kind) => {
    const access = await newProject()
    const first = asTarget(await addEntry(access, { title: 'Sessions', source: 'A review' }))
    const second = asTarget(await addEntry(access, { title: 'Stores', timesApplied: 3 }))
    const key = await propose(access, {
      reason: 'Seen twice',
      ...{
        create: { action: 'create', content },
        into: { action: 'create', content },
        update: { action: 'update', content, targets: [first] },
        merge: { action: 'merge', content, targets: [first, second] },
        archive: { action: 'archive', targets: [first] },
      }[kind],
    })
    const approve = async () =>
      approveProposal(access, {
        key,
        into: kind === 'into' ? asTarget(await entryOf(access, 'K001')) : undefined,
      })

    const before = await served(access)
    await approve()
    const approved = await served(access)
    expect(approved).not.toEqual(before)

    await reopenProposal(access, key)
    expect(await served(access)).toEqual(before)
    expect(await getProposal(access, key)).toMatchObject({ status: 'waiting', deciderName: null })

    await approve()
    expect(await served(access)).toEqual(approved)
  },
)

test('an entry that the approval evicted comes back', async () => {
  const access = await newProject()
  await saveCollection(access, { name: 'Prompts', cap: 1 })
  const collectionId = (await listCollections(access)).find(({ cap }) => cap === 1)!.id
  await addEntry(access, { title: 'Weak advice', confidence: 30, collectionId })
  const key = await propose(access, { action: 'create', content, reason: '', collectionId })
  await approveProposal(access, { key })
  expect(await served(access)).toMatchObject([{ key: 'K002' }])

  await reopenProposal(access, key)
  expect(await served(access)).toMatchObject([{ key: 'K001' }])
  expect(await servedFor(access, content.title)).toEqual([])
})

test('the artifacts that an approval replaced or added are as they were', async () => {
  const metadata = { 'knowledge/cache/metadata.json': '{"title": "Cache", "summary": "Warm it"}' }
  const access = await newProject({ ...metadata, 'knowledge/cache/artifacts/a.md': 'Old' })
  const artifacts = async () =>
    (
      await db().artifact.findMany({
        where: { removedIn: null, entry: { projectId: access.project.id } },
        orderBy: { path: 'asc' },
      })
    ).map(({ content }) => Buffer.from(content).toString())
  const changed = {
    'knowledge/cache/artifacts/a.md': 'New',
    'knowledge/cache/artifacts/b.md': 'Added',
  }
  await importInto(access, { ...metadata, ...changed }, false, true)
  await approveProposal(access, { key: 'P1' })
  expect(await artifacts()).toEqual(['New', 'Added'])

  await reopenProposal(access, 'P1')
  expect(await artifacts()).toEqual(['Old'])
})

test('only its approver or a lead undoes it, and not once the entry has been revised', async () => {
  const access = await newProject()
  const [approver, other] = [await actingAs(access, 'reviewer'), await actingAs(access, 'reviewer')]
  const key = await propose(access, { action: 'create', content, reason: '' })
  const entry = await approveProposal(approver, { key })
  expect((await getProposal(approver, key)).isUndoable).toBe(true)
  expect((await getProposal(other, key)).isUndoable).toBe(false)
  await expect(reopenProposal(other, key)).rejects.toMatchObject({ code: 'forbidden' })

  await editEntry(access, entry, { guidance: 'Later' })
  expect((await getProposal(approver, key)).isUndoable).toBe(false)
  await expect(reopenProposal(approver, key)).rejects.toMatchObject({ code: 'conflict' })
  expect(await served(access)).toMatchObject([{ guidance: 'Later' }])
})
