import { expect, test } from 'vitest'
import type { Access } from '@/lib/access/authorize'
import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import { requestJob } from '@/lib/jobs/job-queue'
import { putArtifact } from '@/lib/knowledge/artifacts/write-artifacts'
import { revertEntry } from '@/lib/knowledge/library/revert-entry'
import { mergeEntries } from '@/lib/knowledge/merging/merge-entries'
import { undoMerge } from '@/lib/knowledge/merging/undo-merge'
import { uniteContent } from '@/lib/knowledge/merging/unite'
import { approveProposal } from '@/lib/knowledge/review/approve-proposal'
import { getProposal } from '@/lib/knowledge/review/get-proposal'
import { propose } from '@/lib/knowledge/review/propose'
import { rejectProposal } from '@/lib/knowledge/review/reject-proposal'
import { pickContent } from '@/lib/model/entry'
import { checkPrompt } from '@/lib/outputs/previewing/output-for-text'
import { editEntry, entryOf, importInto, merge, newProject } from '@/lib/testing/projects'
import { cairn } from '@/lib/testing/run-cairn'
import { finishUpgradeJob } from '@/lib/workflows/background/finish-upgrade'
import { asTarget } from './find-entry'
import { renewAfterReview, renewDerived } from './renew-derived'

const body = (solution: string) =>
  `Invoice totals drift by a cent.${solution && `\n\n## Solution\n\n${solution}`}`
const [WRONG, RIGHT] = ['Round every line.', 'Round once, in lib/total.ts.']
const writeUp = (solution = WRONG) => ({
  'docs/solutions/drift.md': `---\ntitle: Invoice totals drift\n---\n\n${body(solution)}\n`,
})

async function imported(solution?: string) {
  const access = await newProject(writeUp(solution))
  return { access, entry: await entryOf(access, 'K001') }
}

test('a corrected Solution is what gets served', async () => {
  const { access, entry } = await imported()
  expect(await editEntry(access, entry, { body: body(RIGHT) })).toMatchObject({
    guidance: RIGHT,
    files: ['lib/total.ts'],
    derived: ['summary', 'guidance', 'keywords', 'files'],
  })
  const { markdown } = await checkPrompt(access, 'Invoice totals drift by a cent')
  expect(markdown).toContain('Round once')
  expect(markdown).not.toContain(WRONG)
})

test('guidance comes and goes with the Solution', async () => {
  const { access, entry } = await imported('')
  const added = await editEntry(access, entry, { body: body(RIGHT) })
  expect(added.guidance).toBe(RIGHT)
  expect((await editEntry(access, added, { body: body('') })).guidance).toBe('')
})

test('a field that someone rewrote or emptied is theirs, until they go back', async () => {
  const { access, entry } = await imported()
  const own = await editEntry(access, entry, { guidance: 'Use integers.', keywords: [] })
  const edited = await editEntry(access, own, { body: body(RIGHT) })
  expect(edited).toMatchObject({ guidance: 'Use integers.', keywords: [] })

  const reverted = await revertEntry(access, { ...asTarget(edited), toVersion: 1 })
  expect(reverted).toMatchObject({ ...pickContent(entry), derived: entry.derived })
})

test('it follows an approved edit, and a reviewer’s edit of an imported proposal', async () => {
  const { access, entry } = await imported()
  const content = { ...pickContent(entry), body: body(RIGHT) }
  const targets: [ReturnType<typeof asTarget>] = [asTarget(entry)]
  const key = await propose(access, { action: 'update', targets, content, reason: '' })
  expect((await approveProposal(access, { key })).guidance).toBe(RIGHT)

  const other = await newProject()
  await importInto(other, writeUp(), false, true)
  const proposed = (await getProposal(other, 'P1')).content!
  const approved = await approveProposal(other, {
    key: 'P1',
    content: { ...proposed, body: body(RIGHT) },
  })
  expect(approved.guidance).toBe(RIGHT)
  expect(approved.derived).toContain('guidance')
})

test('it follows the text of a merge, unless someone chose it', async () => {
  const other = {
    'docs/solutions/tax.md': '# Tax is off\n\nBy a cent.\n\n## Solution\n\nAdd tax last.',
  }
  const access = await newProject({ ...writeUp(), ...other })
  const { survivor, mergeId } = await merge(access, 'K001', 'K002')
  const edited = await editEntry(access, survivor, { body: survivor.body.replace(WRONG, RIGHT) })
  expect(edited.guidance).toBe(RIGHT)

  await undoMerge(access, mergeId)
  const entries = [await entryOf(access, 'K001'), await entryOf(access, 'K002')]
  const content = { ...uniteContent(entries), guidance: 'Add tax last.' }
  const chosen = await mergeEntries(access, { targets: entries.map(asTarget), content, reason: '' })
  expect(chosen.survivor.guidance).toBe('Add tax last.')
})

test('a derived title outlasts a note and a merge, but not a change to its own sentence', async () => {
  const rule = 'Validate at the narrowest scope first'
  const access = await newProject({
    'knowledge.jsonl': [{ guidance: `${rule}.` }, { body: 'The simulator build failed.' }],
  })
  const noted = await editEntry(access, await entryOf(access, 'K001'), {
    body: 'See the incident.',
  })
  expect(noted).toMatchObject({ title: rule, summary: `${rule}.` })
  const { survivor } = await merge(access, 'K001', 'K002')
  expect(survivor.title).toBe(rule)
  const reversed = await editEntry(access, survivor, { body: '', guidance: `Never ${rule}.` })
  expect(reversed.title).toBe(`Never ${rule}`)
})

test('an entry with no body follows its artifacts', async () => {
  const access = await newProject({
    'knowledge/drift/metadata.json': '{"title": "Drift", "summary": "Totals drift."}',
    'knowledge/drift/artifacts/overview.md': body(WRONG),
  })
  expect(await entryOf(access, 'K001')).toMatchObject({ body: '', guidance: WRONG })
  const bytes = new TextEncoder().encode(body(RIGHT))
  await putArtifact(access, { key: 'K001', path: 'overview.md', bytes, replaces: 1 })
  const renamed = await editEntry(access, await entryOf(access, 'K001'), { title: 'Cents' })
  expect(renamed.guidance).toBe(RIGHT)
})

test('after an upgrade, a command mends what was edited before it', async () => {
  const { access, entry } = await imported()
  await editEntry(access, entry, { body: body(RIGHT) })
  await db().entry.update({ where: { id: entry.id }, data: { guidance: WRONG } })
  await requestJob(access.project.id, finishUpgradeJob)
  const { stdout } = await cairn(['entries', '--json', '--project', access.project.key])
  expect(JSON.parse(stdout)).toMatchObject([{ guidance: RIGHT }])
})

const DECISION = 'docs/adr/0001-search.md'
const decision = (more = '') => ({
  [DECISION]: `# Search\n\n## Context\n\nWe need search.${more}\n\n## Decision\n\nLunr, because\n\n* it is small\n* it stems words`,
})
const OLD_GUIDANCE = 'Lunr, because; it is small; it stems words'

/** Stores the project's one entry as the last release imported it, with this guidance. */
async function asReleased(access: Access, guidance: string, isStated: boolean) {
  const entry = await entryOf(access, 'K001')
  const content = { ...pickContent(entry), guidance }
  const derived = entry.derived.filter((field) => field !== 'guidance' || (guidance && !isStated))
  await db().entry.update({ where: { id: entry.id }, data: { guidance, derived } })
  const where = { entryId: entry.id }
  const snapshot = { ...content, status: 'active', archiveReason: null }
  await db().revision.updateMany({ where, data: { snapshot } })
  const { marks } = await db().sourceRecord.findFirstOrThrow({ where })
  const stated = isStated && { 'field:guidance': hashOf(guidance), whole: 'earlier' }
  await db().sourceRecord.updateMany({
    where,
    data: { marks: { ...(marks as object), ...stated, content: hashOf(content) } },
  })
  return entryOf(access, 'K001')
}

test.each([
  ['a lead-in', 'Two options.', writeUp(), writeUp(RIGHT)],
  ['none', '', writeUp(), writeUp(RIGHT)],
  ['a decision’s', OLD_GUIDANCE, decision(), decision(' It must be quick.')],
])(
  'an upgrade mends guidance that was %s, and imports go on without review',
  async (_name, old, files, changed) => {
    const access = await newProject(files)
    const { guidance } = await entryOf(access, 'K001')
    const { updatedAt } = await asReleased(access, old, DECISION in files)
    await renewDerived(access)
    expect(await entryOf(access, 'K001')).toMatchObject({ guidance, updatedAt, version: 2 })

    expect((await importInto(access, files)).entries).toMatchObject({ unchanged: 1 })
    await importInto(access, changed)
    expect(await db().proposal.count({ where: { projectId: access.project.id } })).toBe(0)
    expect((await entryOf(access, 'K001')).version).toBe(3)
  },
)

test('an upgrade and a later import leave alone what a person made of a decision’s guidance', async () => {
  const access = await newProject(decision())
  await editEntry(access, await asReleased(access, OLD_GUIDANCE, true), { guidance: 'Lunr' })
  await renewDerived(access)
  expect((await importInto(access, decision())).entries).toMatchObject({ unchanged: 1 })
  expect((await entryOf(access, 'K001')).guidance).toBe('Lunr')
  await importInto(access, decision(' It must be quick.'))
  expect((await getProposal(access, 'P1')).content).toMatchObject({ guidance: 'Lunr' })
})

test.each([
  ['shortened', 'Lunr', 'Lunr'],
  ['emptied', '', ''],
  ['left alone', OLD_GUIDANCE, expect.stringContaining('Lunr, because:')],
])('an upgrade heeds that a reviewer %s an import’s guidance', async (_name, chosen, after) => {
  const access = await newProject()
  await importInto(access, decision(), false, true)
  await approveProposal(access, { key: 'P1' })
  const content = { ...pickContent(await asReleased(access, chosen, true)), guidance: OLD_GUIDANCE }
  const { id, draft } = await db().proposal.findFirstOrThrow({
    where: { projectId: access.project.id },
  })
  await db().proposal.update({ where: { id }, data: { draft: { ...(draft as object), content } } })
  await renewDerived(access)
  expect((await entryOf(access, 'K001')).guidance).toEqual(after)
})

test('guidance that waited for a proposal is mended once that is rejected', async () => {
  const access = await newProject(writeUp())
  const entry = await asReleased(access, 'Two options.', false)
  await propose(access, { action: 'archive', targets: [asTarget(entry)], reason: 'Old.' })
  await renewDerived(access)
  expect((await entryOf(access, 'K001')).guidance).toBe('Two options.')
  await rejectProposal(access, 'P1', 'It still holds.')
  const run = {
    payload: {},
    overtaken: new AbortController().signal,
    isCurrent: async () => true,
    report: async () => {},
  }
  await renewAfterReview.run(access, run)
  expect((await entryOf(access, 'K001')).guidance).toBe(WRONG)
})
