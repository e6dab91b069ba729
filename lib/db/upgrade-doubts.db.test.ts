// The backup was written by the release of migration 0006. Each entry's title says what happened to it.
import fs from 'node:fs'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { undoMerge } from '@/lib/knowledge/merging/undo-merge'
import { approveProposal } from '@/lib/knowledge/review/approve-proposal'
import { reopenProposal } from '@/lib/knowledge/review/reopen-proposal'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { giveFeedback } from '@/lib/knowledge/trust/give-feedback'
import { reportObserved } from '@/lib/knowledge/trust/report-observed'
import { answerHit } from '@/lib/outputs/feedback/answer-hit'
import { scratchFolder } from '@/lib/testing/files'
import { reopen } from '@/lib/testing/projects'
import { scratchDatabase } from '@/lib/testing/scratch-database'
import { entriesOf, entryTitled } from '@/lib/testing/transfer'
import { restore } from '@/lib/transfer/backup/backup'
import { copyToPostgres } from '@/lib/transfer/backup/copy-postgres'
import { withSqlite } from '@/lib/transfer/backup/snapshot'
import { runDueJobs } from '@/lib/workflows/background/run-jobs'
import { deleteProject } from '@/lib/workflows/delete-project'
import { db, disconnect } from './client'
import { migrate, prepareDatabase } from './migrate'
import { readMigrations } from './read-migrations'

const RELEASE = path.join(import.meta.dirname, '../testing/releases/0006-undoable-approvals')
const BACKUP = path.join(RELEASE, 'doubts-and-archives.backup')

async function newDatabase() {
  await disconnect()
  const { env, location } = await scratchDatabase()
  Object.assign(process.env, env)
  return location
}

async function restored() {
  await newDatabase()
  await prepareDatabase()
  await restore(BACKUP)
  return reopen('OLD')
}

/** The rows are in the database under test before it is migrated. */
async function upgraded(sql = '', backup = BACKUP, key = 'OLD') {
  const location = await newDatabase()
  const file = location.file ?? path.join(scratchFolder(), 'old.db')
  fs.writeFileSync(file, gunzipSync(fs.readFileSync(backup)))
  await withSqlite(file, (old) => old.exec(sql))
  if (location.url) {
    await migrate(location, readMigrations('postgresql').slice(0, 6))
    await withSqlite(file, (old) => copyToPostgres(old, location.url))
  }
  await prepareDatabase()
  return reopen(key)
}

const PASSED = { kind: 'date-passed', date: '2020-01-01' }
const reported = (text: string) => ({ kind: 'reported', actorName: 'The lead', text })

const DOUBTS = {
  'Doubted in its source': [{ kind: 'imported', text: 'Nobody has checked it.' }],
  Checked: [
    { kind: 'file-changed', path: 'src/a b.ts', commit: '75b46ba' },
    { kind: 'file-gone', path: 'src/gone.ts' },
  ],
  'Commit missing': [{ kind: 'commit-missing', path: 'keep.ts', commit: '0123456' }],
  'Checked and reported': [PASSED, reported('The driver is new.\nIt is gone.')],
  Survivor: [
    { kind: 'merged', entry: 'K014', doubts: [PASSED] },
    { kind: 'merged', entry: 'K015', doubts: [reported('Wrong')] },
  ],
  'Merged away': [reported('Wrong')],
  'Edit approved': [reported('Unclear')],
}

const byTitle = (entries, field: string) =>
  Object.fromEntries(
    entries.flatMap((one) => (one[field]?.length ? [[one.title, one[field]]] : [])),
  )

test.each([
  ['a database', upgraded],
  ['a backup', restored],
])('in %s of the release, each archive gets its cause and each doubt its kind', async (_, open) => {
  const access = await open()
  const entries = await entriesOf(access)
  expect(byTitle(entries, 'archiveCause')).toEqual({
    'Approval undone': 'undone-approval',
    'Typed: approval undone': 'person',
    Hurt: 'low-confidence',
    'Typed: hurt': 'person',
    Evicted: 'eviction',
    'Typed: evicted': 'person',
    'Archive approved': 'proposal',
    'Archived in its source': 'source',
  })
  expect(byTitle(entries, 'doubts')).toEqual(DOUBTS)
  expect(entries.filter(({ doubtedAt }) => doubtedAt)).toHaveLength(Object.keys(DOUBTS).length)

  await runDueJobs({ kind: 'finish-upgrade' })
  await checkValidity(access)
  expect(byTitle(await db().entry.findMany(), 'doubts')).toEqual(DOUBTS)
})

test('what the release did can still be undone, approved and repeated', async () => {
  const access = await upgraded()
  const lead = { ...access, actor: { ...access.actor, id: 'lead', name: 'The lead' } }
  const doubtsOf = async (title: string) => (await entryTitled(access, title)).doubts

  expect(await approveProposal(lead, { key: 'P1' })).toMatchObject({
    key: 'K001',
    status: 'active',
  })
  await expect(approveProposal(lead, { key: 'P2' })).rejects.toThrow('a lead has since taken up')
  expect(await approveProposal(lead, { key: 'P4' })).toMatchObject({
    validity: 'unverified',
    unverifiedReason: 'Ask the owner.',
  })
  expect(
    await giveFeedback(lead, { key: 'K003', verdict: 'helped', comparison: 'one' }),
  ).toMatchObject({ status: 'active', archiveCause: null })

  await reportObserved(lead, { key: 'K014', reason: 'Wrong' })
  await undoMerge(lead, (await db().merge.findFirstOrThrow()).id)
  expect(await doubtsOf('Survivor')).toEqual([PASSED])
  await reopenProposal(lead, 'P5')
  expect(await doubtsOf('Edit approved')).toEqual([reported('Unclear')])

  const agent = { projectKey: 'OLD', role: 'contributor', isTrusted: false } as const
  const actor = { id: 'local-agent', name: 'Local agent', isAdmin: false, agent }
  const report = (reason: string) => reportObserved({ ...access, actor }, { key: 'K017', reason })
  expect(await report('Looks old')).toMatchObject({ validity: 'valid' })
  expect(await report('Looks older')).toMatchObject({ validity: 'unverified' })
})

test('references to rows that are gone, and twin accounts, do not stop the upgrade', async () => {
  const account = (id: string, userId: string, accountId: string, day: number) =>
    `INSERT INTO "Account" (id, userId, providerId, accountId, createdAt, updatedAt)
     VALUES ('${id}', ${userId}, 'sso', '${accountId}', '2026-01-01T00:00:00.000+00:00', '2026-01-0${day}T00:00:00.000+00:00');`
  const lead = `(SELECT id FROM "User" WHERE email = 'lead@example.com')`
  const access = await upgraded(
    `UPDATE "Revision" SET proposalId = 'gone' WHERE proposalId IS NULL;
     UPDATE "Proposal" SET mergeId = 'gone';
     UPDATE "Duplicate" SET projectId = 'gone';
     UPDATE "Publication" SET projectId = 'gone';
     INSERT INTO "User" (id, name, email, createdAt, updatedAt)
     SELECT 'other', 'The reviewer', 'reviewer@example.com', createdAt, updatedAt FROM "User";
     ${account('a-newer', lead, 'own', 2)} ${account('b-older', lead, 'own', 1)}
     ${account('c', lead, 'shared', 1)} ${account('d', `'other'`, 'shared', 2)}`,
    path.join(RELEASE, 'cairn.backup'),
    'DEMO',
  )

  const released = JSON.parse(fs.readFileSync(path.join(RELEASE, 'tables.json'), 'utf8'))
  const where = { projectId: access.project.id }
  expect(await db().revision.count()).toBe(released.revision.count)
  expect(await db().proposal.count()).toBe(released.proposal.count)
  expect(await db().duplicate.count({ where })).toBe(released.duplicate.count)
  expect(await db().publication.count({ where })).toBe(released.publication.count)
  expect(await db().revision.count({ where: { proposalId: { not: null } } })).toBeGreaterThan(0)
  expect(await db().account.findMany({ where: { providerId: 'sso' } })).toMatchObject([
    { id: 'a-newer' },
  ])
  expect(await db().account.count({ where: { providerId: 'credential' } })).toBe(1)

  await deleteProject(access.actor, 'DEMO')
  expect(await db().revision.count()).toBe(0)
})

test('a stored "not relevant" outdates what was published with that entry, and nothing else', async () => {
  await upgraded(
    `UPDATE "Publication" SET outdatedAt = NULL;
     DELETE FROM "Judgement";
     INSERT INTO "Judgement" (id, issueId, hitEntryId, isRelevant, actorId, actorName, createdAt)
     SELECT 'said', issueId, entryId, 0, actorId, actorName, createdAt
     FROM "Publication" JOIN "PublishedEntry" ON publicationId = id LIMIT 1;`,
    path.join(RELEASE, 'cairn.backup'),
    'DEMO',
  )

  const { projectId, issueId, hitEntryId } = await db().judgement.findFirstOrThrow()
  const holding = await db().publication.findMany({
    where: { projectId, issueId: issueId!, entries: { some: { entryId: hitEntryId! } } },
  })
  expect(holding).not.toEqual([])
  expect(await db().publication.findMany({ where: { outdatedAt: { not: null } } })).toEqual(holding)
})

test('what the release published learns its issues, and is outdated when one is not relevant', async () => {
  const access = await upgraded(
    'UPDATE "Publication" SET outdatedAt = NULL; DELETE FROM "Judgement";',
    path.join(RELEASE, 'cairn.backup'),
    'DEMO',
  )
  await runDueJobs({ kind: 'finish-upgrade' })
  const publications = await db().publication.findMany({
    include: { issue: true, issues: { include: { issue: true } } },
  })
  for (const { text, issues } of publications)
    expect(issues.map(({ issue }) => issue.key).sort()).toEqual(
      (text.match(/(?<=^- (?:Issue `|\*\*))DEMO-\d+/gm) ?? []).sort(),
    )

  const { id, issue, issues } = publications.find((each) => each.issues[0] && !each.outdatedAt)!
  const { key } = issues[0]!.issue
  await answerHit(access, { type: 'issue', key, verdict: 'irrelevant', issue: issue.key })
  expect((await db().publication.findUniqueOrThrow({ where: { id } })).outdatedAt).not.toBeNull()
})
