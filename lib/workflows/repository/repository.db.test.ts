import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { claimJob } from '@/lib/jobs/job-queue'
import { doBackgroundWork } from '@/lib/testing/events'
import { git, gitCheckout, scratchFolder, writeFiles, type Files } from '@/lib/testing/files'
import { newProject, preview, reopen } from '@/lib/testing/projects'
import { connectRepository, disconnectRepository, requestSync } from './connect-repository'
import { getRepositoryStatus } from './get-repository-status'

const TEXT = 'The catalogue export streams rows, so that a large CSV never times out.'
const ISSUES = { 'issues.jsonl': [{ id: '1', title: 'Catalogue CSV export times out' }] }

async function connected(files: Files) {
  const folder = gitCheckout(files)
  const project = await newProject(ISSUES)
  await connectRepository(project, folder)
  await doBackgroundWork(project)
  const access = await reopen(project.project.key)
  const matched = async (ranker?: 'classic') => {
    await requestSync(access)
    await doBackgroundWork(access)
    const { groups, leftOut } = await preview(access, 'related', '1', { ranker })
    const files = [...groups[1]!.hits, ...leftOut].filter(({ type }) => type === 'file')
    return files.map(({ key }) => key).sort()
  }
  return { folder, access, matched }
}

test('source files are matched; ignored files, stores, links and our own output never are', async () => {
  const { folder, matched } = await connected({
    '.gitignore': 'build/\n',
    'src/export.ts': TEXT,
    'docs/naïve notes.md': TEXT,
    'build/copy.md': TEXT,
    'build/forced.md': TEXT,
    'image.png': Buffer.from(`\x89PNG\0\0\x01${TEXT}`),
    '.tiki/knowledge/entries/K001.md': TEXT,
    'conductor/tracks/a/notes.md': TEXT,
    'tmp/find-related-full-1.md': TEXT,
  })
  git(folder, 'add', '--force', 'build/forced.md')
  fs.symlinkSync(
    path.join(scratchFolder({ 'outside.md': TEXT }), 'outside.md'),
    path.join(folder, 'link.md'),
  )

  expect(await matched()).toEqual(['docs/naïve notes.md', 'src/export.ts'])
  expect(await matched('classic')).toEqual(['docs/naïve notes.md'])
})

test('changed, added and removed files are followed, and disconnecting forgets them', async () => {
  const { folder, access, matched } = await connected({
    'a.md': TEXT,
    'b.md': TEXT,
    'c.md': 'Unrelated',
  })
  expect(await matched()).toEqual(['a.md', 'b.md'])
  fs.rmSync(path.join(folder, 'a.md'))
  writeFiles(folder, { 'b.md': 'Unrelated', 'c.md': TEXT, 'd.md': TEXT })
  expect(await matched()).toEqual(['c.md', 'd.md'])

  await disconnectRepository(access)
  expect(await matched()).toEqual([])
})

test('a bad path is refused with its cause, and a vanished checkout is reported', async () => {
  const { folder, access, matched } = await connected({ 'a.md': TEXT })
  await expect(connectRepository(access, path.join(folder, 'missing'))).rejects.toThrow(
    'There is no folder',
  )
  await expect(connectRepository(access, path.join(folder, 'a.md'))).rejects.toThrow('is a file')
  await expect(connectRepository(access, scratchFolder())).rejects.toThrow('not a git checkout')

  fs.rmSync(folder, { recursive: true })
  expect(await matched()).toEqual(['a.md'])
  expect((await getRepositoryStatus(access)).error).toContain('There is no folder')
})

test('one server gets a job, and another takes it over when the lease runs out', async () => {
  await db().job.deleteMany()
  const access = await newProject()
  await connectRepository(access, gitCheckout({ 'a.md': TEXT }))
  const claims = await Promise.all([claimJob({}), claimJob({}), claimJob({})])
  expect(claims.filter(Boolean)).toHaveLength(1)

  await db().job.updateMany({ data: { dueAt: new Date(0) } })
  await doBackgroundWork(access)
  expect(await getRepositoryStatus(access)).toMatchObject({ fileCount: 1, isSyncing: false })
})

test('an older tab neither replaces nor disconnects what someone has connected since', async () => {
  const access = await newProject()
  const [first, second] = [gitCheckout({ 'a.md': 'A' }), gitCheckout({ 'b.md': 'B' })]
  await connectRepository(access, first, '', '')
  const { stamp } = await getRepositoryStatus(access)

  await expect(connectRepository(access, second, '', '')).rejects.toThrow('Someone changed')
  await connectRepository(access, second, '', stamp)
  await expect(disconnectRepository(access, stamp)).rejects.toThrow('Someone changed')
  expect((await getRepositoryStatus(access)).location).toBe(second)
})
