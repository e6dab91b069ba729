// What an earlier release made of these files is stated here as the records that it read.
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { marksSchema } from '@/lib/db/records/source'
import type { EntryRecord } from '@/lib/formats/format'
import { git } from '@/lib/repository/git'
import { runDueJobs } from '@/lib/workflows/background/run-jobs'
import { caseFolder, scratchFolder, writeFiles } from '@/lib/testing/files'
import { editEntry, importInto, newProject, type FullAccess } from '@/lib/testing/projects'
import { caseFiles } from '@/lib/testing/read-formats'
import { archive, entriesOf, entryTitled } from '@/lib/testing/transfer'
import { conversationsOnDisk, readConversationSources } from '../sources/conversation-sources'
import { diskSource } from '../sources/disk-source'
import { readSources } from '../sources/read-sources'
import { repositorySource } from '../sources/repository-source'
import { runImport } from './run-import'

const SKIPPED = { entries: 0, issues: 0 }
const record = (title: string, status: string) =>
  `# ${title}\n\n## Status\n\n${status}\n\n## Context\n\nAbout ${title}.\n\n## Decision\n\nWe keep ${title}.`

/** It took the first line for the title, whatever that was, and found no date but in a `Date:` line. */
function asDecision(path: string, text: string, isArchived = false): EntryRecord {
  const [heading = '', ...rest] = text.split('\n')
  const date = /^Date: (.*)/m.exec(text)?.[1]
  return {
    place: { file: path, line: 1 },
    sourceId: path.split('/').at(-1)!.replace('.md', ''),
    content: {
      kind: 'decision',
      title: heading.replace(/^# (?:\d\. )?/, ''),
      body: rest.join('\n').trim(),
    },
    provenance: { source: path },
    archived: isArchived ? { at: null, reason: 'Superseded' } : undefined,
    createdAt: date ? new Date(date) : null,
    updatedAt: null,
    original: {},
  }
}

async function importAsBefore(
  access: FullAccess,
  origin: string,
  stores: [string, string, EntryRecord[]][],
) {
  const read = stores.map(([format, path, entries]) => ({
    format,
    path,
    entries,
    issues: [],
    origin,
  }))
  await runImport(
    access,
    { stores: read, problems: [], questions: [], skipped: SKIPPED },
    { isDryRun: false },
  )
  for (const { id, marks: stored } of await db().sourceRecord.findMany({
    where: { projectId: access.project.id },
  })) {
    const marks = Object.entries(marksSchema.parse(stored)).filter(([name]) => name !== 'reading')
    await db().sourceRecord.update({ where: { id }, data: { marks: Object.fromEntries(marks) } })
  }
}

const statesOf = async (access: FullAccess) =>
  (await entriesOf(access)).map(({ title, status, validity }) => [
    title,
    validity === 'valid' ? status : 'withheld',
  ])

const waitingOf = (access: FullAccess) =>
  db().proposal.findMany({ where: { projectId: access.project.id, status: 'waiting' } })

test('the next import corrects what an earlier release misread, and keeps what people did', async () => {
  const access = await newProject()
  const folder = fs.realpathSync(scratchFolder())
  const decisions = {
    ...caseFiles('real/adr-wrongly-retired'),
    ...caseFiles('real/adr-other-language'),
    ...caseFiles('real/adr-flat-headings'),
    'docs/adr/0010-draft.md': record('Drafts', 'Draft'),
    'docs/adr/0011-fax.md': record('Fax', 'Accepted'),
    'docs/adr/0012-notes.md': '# Notes\n\n## Context\n\nNone.',
  }
  const others = {
    ...caseFiles('real/loose-files-misread'),
    ...caseFiles('real/memory-bank-misread'),
  }
  const branch = '.claude/worktrees/old/docs/adr'
  const floats = record('Floats', 'Accepted')
  writeFiles(folder, { ...decisions, ...others })
  const runbook = asDecision(
    'docs/adr/2b-restore-the-gates.md',
    others['docs/runbooks/2b-restore-the-gates.md']!,
  )
  const pattern = {
    ...runbook,
    sourceId: null,
    provenance: {},
    content: { kind: 'pattern', guidance: 'Gates read Booking' },
  } as const
  await importAsBefore(access, folder, [
    [
      'adr',
      'docs/adr',
      [
        ...Object.entries(decisions).map(([path, text]) =>
          asDecision(path, text, /superseded/.test(text)),
        ),
        runbook,
      ],
    ],
    [
      'adr',
      branch,
      ['Floats', 'Halves'].map((title) =>
        asDecision(`${branch}/0020-${title}.md`, record(title, 'Accepted')),
      ),
    ],
    ['conductor', 'conductor', [pattern]],
  ])
  await editEntry(access, await entryTitled(access, '0002 - Billetes en papel'), {
    title: 'Paper tickets',
  })
  await editEntry(access, await entryTitled(access, '0005 - Billetes en el móvil'), {
    category: 'Tickets',
  })
  await editEntry(access, await entryTitled(access, 'Halves'), { category: 'Fares' })
  await archive(access, 'Fax')

  await importInto(access, folder)
  const corrected = [
    ['Store fares in cents', 'active'],
    ['One network per port', 'active'],
    ['Paper tickets', 'archived'],
    ['Billetes en el móvil', 'active'],
    ['Status', 'archived'],
    ['One timeout loop for all gates', 'archived'],
    ['Cabin hold expiry', 'active'],
    ['Drafts', 'withheld'],
    ['Fax', 'archived'],
    ['Notes', 'active'],
    ['Restore the gates', 'archived'],
    ['Floats', 'archived'],
    ['Halves', 'active'],
    ['Gates read Booking', 'archived'],
  ]
  expect(await statesOf(access)).toEqual(corrected)
  expect(await entryTitled(access, 'Billetes en el móvil')).toMatchObject({
    category: 'Tickets',
    createdAt: new Date('2025-01-20'),
  })
  expect(await waitingOf(access)).toMatchObject([{ action: 'archive', title: 'Halves' }])
  expect(await importInto(access, folder)).toMatchObject({
    entries: { created: 0, updated: 0 },
    problems: [],
  })

  // The branch is merged, and the draft accepted.
  writeFiles(folder, {
    'docs/adr/0020-Floats.md': floats,
    'docs/adr/0010-draft.md': record('Drafts', 'Accepted'),
  })
  await importInto(access, folder)
  expect(await statesOf(access)).toEqual(
    corrected.map(([title, state]) => [title, /Floats|Drafts/.test(title!) ? 'active' : state]),
  )
})

test('an import of other files takes back no decision', async () => {
  const access = await newProject()
  const [path, text] = ['docs/adr/0003-cents.md', '# Cents\n\n## Decision drivers\n\nRounding.']
  const folder = fs.realpathSync(scratchFolder({ [path]: text, 'AGENTS.md': 'Never round twice.' }))
  await importAsBefore(access, folder, [['adr', 'docs/adr', [asDecision(path, text)]]])
  await importInto(access, `${folder}/AGENTS.md`)
  expect(await statesOf(access)).toEqual([['Cents', 'active']])
})

test('a memory bank is taken back without the patterns of Conductor', async () => {
  const access = await newProject()
  const files = {
    'systemPatterns.md':
      '## Flow\n\n- Gates read Booking\n- Fares read Tariff\n- Piers read Tides\n',
  }
  const folder = fs.realpathSync(scratchFolder(files))
  const asPattern = (guidance: string): EntryRecord => ({
    ...asDecision('systemPatterns.md', ''),
    sourceId: null,
    content: { kind: 'pattern', guidance },
  })
  for (const patterns of [
    ['Keep fares in cents'],
    ['Gates read Booking', 'Fares read Tariff', 'Piers read Tides', 'Ships read Radio'],
  ])
    await importAsBefore(access, folder, [['conductor', 'conductor', patterns.map(asPattern)]])
  await importInto(access, folder)
  const active = (await statesOf(access)).filter(([, state]) => state !== 'archived')
  expect(active).toEqual([['Keep fares in cents', 'active']])
})

test('a check leaves alone what was imported from a folder that git ignores', async () => {
  const [path, text] = ['private/adr/0001-cents.md', record('Cents', 'Accepted')]
  const folder = fs.realpathSync(
    scratchFolder({ [path]: text, '.gitignore': 'private/', 'AGENTS.md': 'Never round twice.' }),
  )
  await git(folder, ['init'])
  const access = await newProject()
  await importAsBefore(access, folder, [['adr', 'private/adr', [asDecision(path, text)]]])
  const repository = await repositorySource({ ...access.project, repositoryPath: folder })
  await runImport(access, readSources([await repository!.read()]), { isDryRun: false })
  expect(await statesOf(access)).toEqual([['Cents', 'active']])

  await importInto(access, folder)
  expect(await statesOf(access)).toEqual([['Cents', 'archived']])
  await importInto(access, `${folder}/private`)
  await importInto(access, folder)
  expect(await statesOf(access)).toEqual([['Cents', 'active']])
})

test('a proposed decision waits in Review until its record settles it', async () => {
  const access = await newProject()
  const folder = scratchFolder()
  const importWith = (first: string, second: string) => {
    writeFiles(folder, { 'adr/1.md': record('Cents', first), 'adr/2.md': record('Floats', second) })
    return importInto(access, folder)
  }
  expect(await importWith('Proposed', 'Proposed')).toMatchObject({ proposed: 2 })
  expect(await statesOf(access)).toEqual([])
  await importWith('Accepted', 'Rejected')
  expect(await statesOf(access)).toEqual([
    ['Cents', 'active'],
    ['Floats', 'archived'],
  ])
  expect(await waitingOf(access)).toEqual([])

  writeFiles(folder, { 'adr/2.md': record('Floats', 'Accepted') })
  await runImport(access, readSources([await diskSource(folder)]), {
    isDryRun: false,
    isForReview: true,
  })
  expect((await statesOf(access))[1]).toEqual(['Floats', 'withheld'])
})

test('a folder’s postmortem is one conversation, whose cause and fix are proposed', async () => {
  const access = await newProject()
  const folder = caseFolder('real/postmortems-folder')
  const input = readConversationSources([await conversationsOnDisk(folder)])
  expect(await runImport(access, input, { isDryRun: false })).toMatchObject({
    conversations: { created: 1 },
  })
  await runDueJobs({ projectId: access.project.id, kind: 'distill' })
  expect((await waitingOf(access)).map(({ draft }) => draft)).toContainEqual(
    expect.objectContaining({
      content: expect.objectContaining({
        title: expect.stringMatching(/^Gates refused every pass: the signing certificate expired/),
        guidance: 'Renew the certificate and make scanners reload it hourly.',
      }),
    }),
  )
  expect(await importInto(access, folder)).toMatchObject({
    conversations: { created: 0, unchanged: 1 },
  })

  const { length } = await waitingOf(access)
  fs.appendFileSync(`${folder}/docs/postmortems/2026-03-09-gates-closed.md`, '\nReviewed.\n')
  expect(await importInto(access, folder)).toMatchObject({
    conversations: { created: 0, updated: 1 },
  })
  await runDueJobs({ projectId: access.project.id, kind: 'distill' })
  expect(await waitingOf(access)).toHaveLength(length)
})
