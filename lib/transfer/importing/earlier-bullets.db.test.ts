import { expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { readNamedBullet } from '@/lib/formats/reading/bullets'
import { approveProposal } from '@/lib/knowledge/review/approve-proposal'
import { commentOnProposal } from '@/lib/knowledge/review/comment-on-proposal'
import { listProposals } from '@/lib/knowledge/review/read-proposals'
import { rejectProposal } from '@/lib/knowledge/review/reject-proposal'
import { findApplying } from '@/lib/outputs/applying/find-applying'
import { caseFolder, scratchFolder } from '@/lib/testing/files'
import { editEntry, entryOf, importInto, newProject, type FullAccess } from '@/lib/testing/projects'
import { diskSource } from '../sources/disk-source'
import { readSources } from '../sources/read-sources'
import { runImport } from './run-import'

const NOTES = `# Ferrybook

## Never

- Run migrations against the live database
- Commit the harbour key file
- Move a berth at sea
- Edit the scanner log

## Stack

- Node 22
- zod
- Dark mode

## Fares

- Always keep fares in whole cents.
- Always mock the harbour feed.
- Always sort berths by depth.

Never commit:

- Tide tables
`

/** As the earlier release did: a proposal for each bullet, numbered in their order. */
async function importBullets(access: FullAccess, folder: string, notes = NOTES) {
  const input = readSources([await diskSource(folder)])
  input.stores[0]!.entries = Array.from(notes.matchAll(/^- (.*)/gm), ([, text = '']) => ({
    place: { file: 'AGENTS.md', line: 1 },
    sourceId: null,
    content: { kind: 'pattern', ...readNamedBullet(text) },
    provenance: { source: 'AGENTS.md' },
    createdAt: null,
    updatedAt: null,
    original: { text },
  }))
  await runImport(access, input, { isDryRun: false, isForReview: false })
}

const waitingIn = async (access: FullAccess) =>
  (await listProposals(access, 'waiting')).map(({ title }) => title).sort()

test('the next import corrects what was made of every bullet, and keeps what people decided', async () => {
  const [access, folder] = [await newProject(), scratchFolder({ 'AGENTS.md': NOTES })]
  await importBullets(access, folder)
  const approve = (key: string) => approveProposal(access, { key })
  await approve('P1')
  await editEntry(access, await approve('P2'), { guidance: 'Commit the key file, encrypted.' })
  await editEntry(access, await approve('P3'), { guidance: 'Never move a berth under way.' })
  await commentOnProposal(access, { key: 'P6', body: 'Could this become a rule?' })
  await approve('P7')
  await approve('P8')
  await rejectProposal(access, 'P9', 'We use a sandbox.')
  await approve('P11')

  const planned = await importInto(access, folder, true)
  const { problems } = await importInto(access, folder)
  expect(problems).toEqual(planned.problems)
  const warnings = problems.map(({ message }) => message).join('\n')
  expect(warnings).toContain('K001 advised what this file forbids')
  expect(warnings).toContain('1 waiting proposal is withdrawn')
  const entries = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((number) => entryOf(access, `K${number}`)),
  )
  expect(entries.map(({ title, guidance, validity }) => [title, guidance, validity])).toEqual([
    [
      'Never run migrations against the live database',
      'Never run migrations against the live database',
      'valid',
    ],
    [expect.any(String), 'Commit the key file, encrypted.', 'unverified'],
    [expect.stringMatching(/^Never move a berth/), 'Never move a berth under way.', 'valid'],
    ['Dark mode', 'Dark mode', 'valid'],
    ['Always keep fares in whole cents', 'Always keep fares in whole cents.', 'valid'],
    ['Tide tables', 'Tide tables', 'unverified'],
  ])
  const waiting = [
    'Fares: Always sort berths by depth',
    'Fares: Never commit: Tide tables',
    'Never edit the scanner log',
    'zod',
  ]
  expect(await waitingIn(access)).toEqual(waiting)

  const countRevisions = () =>
    db().revision.count({ where: { entry: { projectId: access.project.id } } })
  const revisions = await countRevisions()
  expect((await importInto(access, folder)).entries).toMatchObject({ created: 0, updated: 0 })
  expect([await waitingIn(access), await countRevisions()]).toEqual([waiting, revisions])
})

test('one rule in common withdraws nothing of another repository', async () => {
  const access = await newProject()
  await importBullets(access, scratchFolder({ 'AGENTS.md': NOTES }))
  await importInto(access, {
    'AGENTS.md': '- Always keep fares in whole cents.\n- Never print a ticket twice.',
  })
  expect(await waitingIn(access)).toContain('Always sort berths by depth')
})

test('what one folder forbids does not turn the same words of another around', async () => {
  const [access, notes] = [await newProject(), '- Use `fetch` in layouts']
  const folder = scratchFolder({ 'AGENTS.md': notes })
  await importBullets(access, folder, notes)
  await approveProposal(access, { key: 'P1' })
  await importInto(access, { 'web/AGENTS.md': `## Never\n\n${notes}` })
  expect(await entryOf(access, 'K1')).toMatchObject({ guidance: 'Use `fetch` in layouts' })
  expect(await waitingIn(access)).toEqual([expect.stringMatching(/^Never use/)])
})

test('an anti-pattern that someone put in their own words stays in service', async () => {
  const [access, notes] = [await newProject(), '## Avoid\n\n- Mocking the harbour feed']
  const folder = scratchFolder({ 'AGENTS.md': notes })
  await importBullets(access, folder, notes)
  const guidance = 'Test against the recorded feed.'
  const entry = await approveProposal(access, { key: 'P1' })
  await editEntry(access, entry, { kind: 'anti-pattern', guidance })
  await importInto(access, folder)
  expect(await entryOf(access, 'K1')).toMatchObject({ guidance, validity: 'valid' })
})

test('an approved rule applies to the files of its globs, and to no others', async () => {
  const access = await newProject(caseFolder('real/rules-files-ignored'))
  await importInto(access, { 'web/GEMINI.md': 'Never fetch in a layout.' })
  for (const { key } of await listProposals(access, 'waiting'))
    await approveProposal(access, { key })
  const titlesFor = async (path: string) =>
    (await findApplying(access, { paths: [path] })).entries.map(({ title }) => title).sort()

  expect(await titlesFor('src/fares/night/tax.ts')).toEqual([
    'Always keep fares in whole cents',
    'Never round before tax is added',
  ])
  expect(await titlesFor('web/app/page.tsx')).toEqual(['Never fetch in a layout'])
  expect(await titlesFor('src/gates.ts')).toEqual([])
})
