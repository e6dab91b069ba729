import { expect, test } from 'vitest'
import { archiveEntries } from '@/lib/knowledge/entries/archive-entries'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { listWholeEntries } from '@/lib/knowledge/library/list-entries'
import { approveProposal } from '@/lib/knowledge/review/approve-proposal'
import { getProposal } from '@/lib/knowledge/review/get-proposal'
import { rejectProposal } from '@/lib/knowledge/review/reject-proposal'
import { caseFolder } from '@/lib/testing/files'
import { addEntry, dumpDatabase, importInto, newProject } from '@/lib/testing/projects'
import { chatOf, distill, runDistilling, upload } from '@/lib/testing/transcripts'
import { purgeEntry } from '@/lib/workflows/purge/purge-entry'
import { retryDistilling } from './manage-conversation'
import { getConversation } from './read-conversations'

const saying = (speech: string) => chatOf(speech, 'Understood.')
const RULE = 'From now on never call the pricing service inside a transaction.'
const COMPLAINT = 'The label printer job crashes on long addresses.'
const ANSWER =
  'The cause is that wrapLine counts bytes. I fixed it by counting graphemes in wrapLine.'

test('the library decides between update, merge, archive and nothing', async () => {
  const access = await newProject(caseFolder('prior-art'))
  const labels = {
    kind: 'error',
    title: 'Label printer job crashes on long addresses',
    guidance: 'Cut addresses before printing the label.',
  } as const
  const { key } = await addEntry(access, labels)
  const [update] = (await distill(access, chatOf(COMPLAINT, ANSWER, 'That worked.'))).proposals
  expect(update).toMatchObject({
    action: 'update',
    title: labels.title,
    targets: [{ entry: { key } }],
  })
  expect(update!.draft.content!.guidance).toBe(
    `${labels.guidance}\n\nwrapLine counts bytes. Count graphemes in wrapLine.`,
  )

  await addEntry(access, {
    title: 'Warehouse feed timestamps are local time',
    guidance: 'Convert warehouse feed timestamps from Lisbon time.',
  })
  await addEntry(access, {
    title: 'Warehouse feed timestamps have no zone',
    guidance: 'Treat warehouse feed timestamps as Lisbon time.',
  })
  const scattered = await distill(
    access,
    saying('Always parse warehouse feed timestamps with `parseLisbon`.'),
  )
  expect(scattered.proposals).toMatchObject([{ action: 'merge', targets: [{}, {}] }])

  const outdated = await addEntry(access, { title: 'Purge the Varnish cache after a deploy' })
  const retraction = await distill(
    access,
    saying('We no longer need to purge the Varnish cache. We moved off Jenkins too.'),
  )
  expect(retraction.proposals).toMatchObject([
    { action: 'archive', targets: [{ entry: { key: outdated.key, status: 'active' } }] },
  ])

  const known = await addEntry(access, {
    title: 'Never call the pricing service inside a transaction',
  })
  expect(await distill(access, saying(RULE))).toMatchObject({
    proposals: [],
    skipped: [{ reason: `${known.key} says this already.` }],
  })
  const opposite = await distill(
    access,
    saying('Always call the pricing service inside a transaction.'),
  )
  expect(opposite.proposals).toMatchObject([{ action: 'create' }])
  expect((await getProposal(access, opposite.proposals[0]!.key)).similar[0]!.key).toBe(known.key)
})

test('what was rejected, archived or purged does not come back, and the reason is shown', async () => {
  const access = await newProject()
  const { proposals } = await distill(access, saying(RULE))
  await rejectProposal(access, 'P1', 'Pricing is local now')
  const earlier = [{ reason: expect.stringContaining('Pricing is local now') }]

  await retryDistilling(access, { key: 'C1', distiller: 'built-in' })
  await runDistilling(access)
  expect(await getConversation(access, 'C1')).toMatchObject({ skipped: earlier })
  const reworded = await distill(
    access,
    saying('Remember: never call our pricing service inside transactions.'),
  )
  expect(reworded).toMatchObject({ proposals: [], skipped: earlier })
  const imported = await importInto(access, { 'knowledge.jsonl': [proposals[0]!.draft.content!] })
  expect(imported.problems).toMatchObject([{ message: earlier[0]!.reason }])
  expect(await listWholeEntries(access, 'all')).toEqual([])

  const retired = await addEntry(access, { title: 'Always tag releases from trunk' })
  await archiveEntries(access, { targets: [asTarget(retired)], reason: 'We use release branches' })
  expect(
    (await distill(access, saying('Always tag releases from trunk.'))).skipped[0]!.reason,
  ).toContain('release branches')

  const sensitive = 'Always bill Zebracorp through `legacyLedger`.'
  const [{ key }] = (await distill(access, saying(sensitive))).proposals as [never]
  await purgeEntry(access, asTarget(await approveProposal(access, { key })))
  expect(await dumpDatabase()).not.toMatch(/zebracorp/i)
  expect((await upload(access, saying(sensitive))).conversations.unchanged).toBe(1)
  expect(await distill(access, chatOf('Hello.', 'Hi.', sensitive))).toMatchObject({
    proposals: [],
    skipped: [{ reason: expect.stringContaining('purged') }],
  })
})

test('a reversed choice or a changed number is news, and each entry named as outdated is proposed', async () => {
  const access = await newProject()
  await addEntry(access, { title: 'Always keep carts in Redis instead of Postgres' })
  await addEntry(access, { title: 'Always give the courier API 30 seconds' })
  await addEntry(access, { title: 'Regenerate the Prisma client' })
  const actionsFor = async (...speeches: string[]) =>
    (await distill(access, chatOf(...speeches))).proposals.map(({ action, targets }) =>
      [action, ...targets.map(({ entry }) => entry.key)].join(' '),
    )

  expect(await actionsFor('Always keep carts in Postgres instead of Redis.', 'Yes.')).toEqual([
    'create',
  ])
  expect(await actionsFor('Always give the courier API 5 seconds.', 'Yes.')).toEqual([
    'update K002',
  ])
  expect(
    await actionsFor('Go on.', 'The Prisma client is out of date, so I am regenerating it.'),
  ).toEqual([])
  expect(await actionsFor('Follow K003, since K001 and K002 are outdated.', 'Yes.')).toEqual([
    'archive K001',
    'archive K002',
  ])
})

test('a reversed decision stands by itself, and names the entry that it opposes', async () => {
  const access = await newProject()
  const { key } = await addEntry(access, {
    title: 'Thumbnails are resized on the server, not in the browser',
    guidance: 'Resize thumbnails when the upload ends.',
  })
  await addEntry(access, { title: 'Large thumbnails block the browser while they are resized' })
  const { proposals } = await distill(
    access,
    saying('We decided to resize thumbnails in the browser, not on the server, because of cost.'),
  )
  expect(proposals).toMatchObject([
    { action: 'create', evidence: { text: expect.stringContaining(`opposite of ${key},`) } },
  ])
})

test('a finding that touches two unlike entries does not merge them', async () => {
  const access = await newProject()
  const guidance = 'Parse courier manifests with the streaming parser.'
  await addEntry(access, { title: 'Courier manifests are huge', guidance })
  await addEntry(access, { title: 'Workers have little memory', guidance })
  const { proposals } = await distill(access, saying('Always parse courier manifests as Latin-1.'))
  expect(proposals).toMatchObject([{ action: 'update' }])
})

test('"that is out of date" archives what was said or cited just before', async () => {
  const access = await newProject()
  await addEntry(access, { title: 'Receipts go through Mailgun, with Postmark as a spare relay' })
  await addEntry(access, { title: 'Round tax on each line' })
  await addEntry(access, { title: 'Sign webhooks with SHA-1' })
  const archivedBy = async (...speeches: string[]) =>
    (await distill(access, chatOf(...speeches))).proposals
      .filter(({ action }) => action === 'archive')
      .map(({ targets }) => targets[0]!.entry.key)

  expect(await archivedBy('Why?', 'I followed K002 and K003.', "That's outdated.")).toEqual([])
  expect(await archivedBy('Receipts go through Mailgun. That is no longer true.', 'OK.')).toEqual([
    'K001',
  ])
  expect(
    await archivedBy('Why so?', 'K002 asks for it. Shall I go on?', "No, that's out of date."),
  ).toEqual(['K002'])
  expect(await archivedBy('We no longer sign webhooks with SHA-1.', 'OK.')).toEqual(['K003'])
})
