import fs from 'node:fs'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { encrypt } from '@/lib/core/encryption'
import { db, disconnect as closeDatabase } from '@/lib/db/client'
import { migrate, prepareDatabase } from '@/lib/db/migrate'
import { readMigrations } from '@/lib/db/read-migrations'
import { getIssue } from '@/lib/issues/get-issue'
import { scratchFolder } from '@/lib/testing/files'
import { GITHUB_TOKEN, REPOSITORY_ID, startGithub } from '@/lib/testing/github-server'
import { dumpDatabase, newProject, publish, reopen } from '@/lib/testing/projects'
import { scratchDatabase } from '@/lib/testing/scratch-database'
import {
  connect,
  connectedProject,
  projectOn,
  PROVIDERS,
  settingsFor,
  standInFor,
  sync,
} from '@/lib/testing/trackers'
import { restore } from '@/lib/transfer/backup/backup'
import { copyToPostgres } from '@/lib/transfer/backup/copy-postgres'
import { withSqlite } from '@/lib/transfer/backup/snapshot'
import { runDueJobs } from '@/lib/workflows/background/run-jobs'
import { findFailingSyncs } from '@/lib/workflows/overview/failing-syncs'
import { connectTracker, disconnectTracker, testTracker } from './connect-tracker'
import { resolveIssue } from './resolve-issue'
import { trackerSchema } from './tracker-schemas'
import { listTrackerStatuses } from './tracker-status'

const RELEASED = '../../testing/releases/0006-undoable-approvals/cairn.backup'

test.each(PROVIDERS)('a connection to %s is tested, and its token is encrypted', async (name) => {
  const { access, tracker, trackerId: id } = await projectOn(name)
  const testWith = (changes: object) =>
    testTracker(access, trackerSchema.parse({ ...tracker.input, ...changes }))

  expect(await testWith({ id, token: '' })).toMatchObject({ account: tracker.account })
  await expect(testWith({ token: 'wrong' })).rejects.toMatchObject({ code: 'tracker-refused' })
  await expect(testWith({ name: '' })).rejects.toMatchObject({
    fields: { name: expect.any(String) },
  })
  expect(await dumpDatabase()).not.toContain(tracker.input.token)
})

test('connections whose issues have the same keys sync, publish, fail and go apart', async () => {
  const { access, tracker: shop, trackerId } = await projectOn('github')
  const web = await standInFor('github')
  await connect(access, web)
  const closed = shop.addIssue('CSV export of the catalogue times out', { isClosed: true })
  const parent = web.addIssue('Exports')
  const child = web.addIssue('Catalogue export to CSV times out', { parent })
  await sync(access)

  expect((await resolveIssue(access, parent.url)).key).toBe('GH-1')
  expect((await getIssue(access, child.key)).parentKey).toBe('GH-1')
  await publish(access, 'related', child.key)
  expect([shop.commentsOn(closed).length, web.commentsOn(child).length]).toEqual([0, 1])

  shop.setDown(true)
  web.addIssue('Refunds fail')
  await sync(access)
  expect(await listTrackerStatuses(access)).toMatchObject([
    { issueCount: 1, error: expect.stringContaining('503') },
    { issueCount: 3, error: null },
  ])
  expect(await findFailingSyncs(access)).toHaveLength(1)

  await disconnectTracker(await newProject(), trackerId)
  expect(await listTrackerStatuses(access)).toHaveLength(2)
  await disconnectTracker(access, trackerId)
  expect(await listTrackerStatuses(access)).toMatchObject([{ issueCount: 3 }])
  expect(await findFailingSyncs(access)).toEqual([])
})

test('an older tab neither replaces nor disconnects what someone has connected since', async () => {
  const { access, github } = await connectedProject()
  const { id, stamp: old } = await sync(access)
  await connectTracker(access, settingsFor(github, { id, allowsBacklinks: true }), old)

  await expect(connectTracker(access, settingsFor(github), '')).rejects.toThrow('connected already')
  await expect(connectTracker(access, settingsFor(github, { id }), old)).rejects.toThrow(
    'Someone changed',
  )
  await expect(disconnectTracker(access, id, old)).rejects.toThrow('Someone changed')
  const { settings, stamp } = await sync(access)
  expect(settings).toMatchObject({ allowsBacklinks: true })
  await disconnectTracker(access, id, stamp)
  await expect(connectTracker(access, settingsFor(github, { id }))).rejects.toThrow('no longer')
})

test.each(['database', 'backup'])(
  'the connection in a released %s goes on from its cursor, with its token',
  async (form) => {
    const github = await startGithub()
    onTestFinished(github.stop)
    github.addIssue('Synced before')
    const since = github.addIssue('Opened since').updatedAt
    await closeDatabase()
    const { env, location } = await scratchDatabase()
    Object.assign(process.env, env)

    const file = (form === 'database' && location.file) || path.join(scratchFolder(), 'old.db')
    fs.writeFileSync(file, gunzipSync(fs.readFileSync(path.join(import.meta.dirname, RELEASED))))
    await withSqlite(file, (old) =>
      old.exec(`
        INSERT INTO Tracker (projectId, provider, apiUrl, name, source, webUrl, isPublic, sealedToken, account, allowsBacklinks, cursor)
        SELECT id, 'github', '${github.url}/api/v3', 'acme/shop', '${new URL(github.url).host}/${REPOSITORY_ID}', '${github.url}/acme/shop',
          0, '${encrypt(GITHUB_TOKEN)}', 'cairn-bot', 1, '{"issues":{"since":"${since}"}}' FROM Project;
        INSERT INTO Job (id, projectId, kind, subject, status, dueAt)
        SELECT 'sync', id, 'sync-tracker', '', 'done', createdAt FROM Project;
        PRAGMA wal_checkpoint(TRUNCATE)`),
    )
    if (form === 'database' && location.url) {
      await migrate(location, readMigrations('postgresql').slice(0, 6))
      await withSqlite(file, (old) => copyToPostgres(old, location.url))
    }
    await prepareDatabase()
    if (form === 'backup') {
      fs.writeFileSync(`${file}.gz`, gzipSync(fs.readFileSync(file), { level: 1 }))
      await restore(`${file}.gz`)
    }

    const access = await reopen('DEMO')
    expect(await db().tracker.findFirst()).toMatchObject({
      accountId: 'cairn-bot',
      audience: 'everyone who can read the repository',
    })
    await runDueJobs({ id: 'sync' })
    expect(await listTrackerStatuses(access)).toMatchObject([
      { issueCount: 1, error: null, settings: { name: 'acme/shop', allowsBacklinks: true } },
    ])
    expect((await getIssue(access, '2')).title).toBe('Opened since')
  },
)
