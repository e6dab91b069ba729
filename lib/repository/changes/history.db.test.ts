import fs from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { db } from '@/lib/db/client'
import { requestJob } from '@/lib/jobs/job-queue'
import { doBackgroundWork } from '@/lib/testing/events'
import { fakeSecret, git, scratchFolder } from '@/lib/testing/files'
import {
  addEmptyCommits,
  commitAs,
  connected,
  emptyRepository,
  mergeBranch,
} from '@/lib/testing/history'
import { dumpDatabase, newAdmin, reopen } from '@/lib/testing/projects'
import { deleteProject } from '@/lib/workflows/delete-project'
import {
  connectRepository,
  disconnectRepository,
} from '@/lib/workflows/repository/connect-repository'
import { removeSecrets } from '@/lib/workflows/stored-secrets/remove-secrets'
import { findSecretsJob } from '@/lib/workflows/stored-secrets/scan-project'
import { followRenames } from './follow-renames'
import { getHistoryStatus } from './get-history-status'
import { readHistoryJob } from './read-history'

const many = (count: number, text: string) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}.ts`, `${text} ${at}`]))

test('a commit, a squash and a merged branch are one change each', async () => {
  const folder = emptyRepository()
  const first = commitAs(folder, 'Start\n\nWith a body.\n\nSigned-off-by: A <a@example.com>', {
    'naïve "a".ts': 'a',
  })
  const merge = mergeBranch(
    folder,
    'export',
    'Merge pull request #7 from acme/export\n\nStream the export',
    () => {
      commitAs(folder, 'Add a cursor', { 'b.ts': 'b' }, 'Contributor')
      commitAs(folder, 'Use it\n\nRows were held in memory.', { 'c.ts': 'c' }, 'Contributor')
    },
  )
  fs.rmSync(path.join(folder, 'b.ts'))
  const squash = commitAs(folder, 'Drop the cursor (#8)', { 'c.ts': 'd' })
  const { changes } = await connected(folder)

  expect(await changes()).toMatchObject([
    {
      commit: squash,
      title: 'Drop the cursor',
      pullRequest: 8,
      committedAt: new Date(git(folder, 'log', '-1', '--format=%cI')),
      files: [
        { path: 'b.ts', action: 'deleted' },
        { path: 'c.ts', action: 'modified' },
      ],
    },
    {
      commit: merge,
      title: 'Stream the export',
      body: 'Add a cursor\n\nUse it\n\nRows were held in memory.',
      author: 'Contributor',
      branch: 'export',
      pullRequest: 7,
      files: [{ path: 'b.ts' }, { path: 'c.ts' }],
    },
    {
      commit: first,
      title: 'Start',
      body: 'With a body.',
      files: [{ path: 'naïve "a".ts', action: 'added' }],
    },
  ])
})

test('a pull, and a merge of develop, keep the changes that they bring apart', async () => {
  const folder = emptyRepository()
  commitAs(folder, 'Start')
  mergeBranch(folder, 'theirs', "Merge branch 'main' of example.com:acme/shop", () => {
    commitAs(folder, 'Theirs 1')
    commitAs(folder, 'Theirs 2')
  })
  mergeBranch(folder, 'develop', 'Merge pull request #9 from acme/develop\n\nRelease', () => {
    mergeBranch(folder, 'a', 'Merge pull request #3 from acme/a\n\nA', () => commitAs(folder, 'a'))
    commitAs(folder, 'B (#4)')
  })
  mergeBranch(folder, 'fork', 'Merge pull request #10 from other/main\n\nFrom a fork', () => {
    commitAs(folder, 'One')
    commitAs(folder, 'Two')
  })
  const { titles } = await connected(folder)
  expect(await titles()).toEqual(['From a fork', 'B', 'A', 'Theirs 2', 'Theirs 1', 'Start'])
})

test('only what is new is written, and a rewritten or rewound branch loses its changes', async () => {
  const folder = emptyRepository()
  commitAs(folder, 'One')
  commitAs(folder, 'Two')
  const { access, changes, titles, sync } = await connected(folder)
  const before = await changes()
  commitAs(folder, 'Three')
  await sync()
  const [three, ...rest] = await changes()
  expect(three).toMatchObject({ title: 'Three', position: 3 })
  expect(rest).toEqual(before)

  const counter = () => db().project.findUnique({ where: { id: access.project.id } })
  const idle = await counter()
  await readHistoryJob.run(access, running())
  expect(await counter()).toEqual(idle)

  git(folder, 'commit', '--amend', '--message', 'Three, reworded')
  git(folder, 'reflog', 'expire', '--expire=now', '--all')
  git(folder, 'gc', '--prune=now')
  await sync()
  expect(await titles()).toEqual(['Three, reworded', 'Two', 'One'])
  expect(await db().tombstone.count({ where: { id: three!.id } })).toBe(1)

  git(folder, 'reset', '--hard', 'HEAD~2')
  await sync()
  expect(await changes()).toEqual(before.slice(1))
})

function running(isCurrent = async () => true) {
  return { payload: {}, overtaken: new AbortController().signal, isCurrent, report: async () => {} }
}

test('a reading starts with the newest, and resumes where it was stopped', async () => {
  const folder = emptyRepository()
  commitAs(folder, 'Start')
  const { access, changes, sync } = await connected(folder)
  addEmptyCommits(folder, 250)
  const stopsMidway = vi.fn(async () => (await changes()).length === 1)
  await expect(readHistoryJob.run(access, running(stopsMidway))).rejects.toThrow('changed while')
  const read = await changes()
  expect(read[0]).toMatchObject({ title: 'Commit 250', position: 251 })
  expect(await getHistoryStatus(access)).toMatchObject({ changeCount: 101, remaining: 150 })

  commitAs(folder, 'Meanwhile')
  await sync()
  expect(await getHistoryStatus(access)).toMatchObject({ changeCount: 252, remaining: 0 })
  expect(await changes()).toEqual(expect.arrayContaining(read))
})

test('renames are followed, also past a new file of the old name, and unfollowed on a rewind', async () => {
  const folder = emptyRepository()
  const text = Array.from({ length: 20 }, (_, line) => `line ${line}\n`).join('')
  commitAs(folder, 'Add', { 'a.ts': text })
  git(folder, 'mv', 'a.ts', 'b.ts')
  commitAs(folder, 'Move and edit', { 'b.ts': `${text}more` })
  commitAs(folder, 'Add another', { 'a.ts': 'other' })
  const { access, sync } = await connected(folder)
  const today = () =>
    followRenames(
      access.project.id,
      [1, 3].map((position) => ({ path: 'a.ts', position })),
    )
  expect(await today()).toEqual(['b.ts', 'a.ts'])
  git(folder, 'mv', 'b.ts', 'c.ts')
  commitAs(folder, 'Move again', {})
  await sync()
  expect(await today()).toEqual(['c.ts', 'a.ts'])
  git(folder, 'reset', '--hard', 'HEAD~1')
  await sync()
  expect(await today()).toEqual(['b.ts', 'a.ts'])
})

test('a shallow clone’s oldest commit claims no files, and deepening it brings the rest', async () => {
  const origin = emptyRepository()
  for (const name of ['a', 'b', 'c']) commitAs(origin, name, { [name]: name })
  const folder = scratchFolder()
  git(folder, 'clone', '--depth=2', `file://${origin}`, '.')
  const { access, changes, sync } = await connected(folder)
  const files = async () => (await changes()).map(({ files }) => files.map(({ path }) => path))
  expect(await files()).toEqual([['c'], []])
  expect(await getHistoryStatus(access)).toMatchObject({ isShallow: true })
  git(folder, 'fetch', '--unshallow')
  await sync()
  expect(await files()).toEqual([['c'], ['b'], ['a']])
})

test('a partial clone is read without fetching old contents', async () => {
  const origin = emptyRepository()
  git(origin, 'config', 'uploadpack.allowFilter', 'true')
  commitAs(origin, 'Add', { 'a.ts': 'one\n'.repeat(20) })
  git(origin, 'mv', 'a.ts', 'b.ts')
  commitAs(origin, 'Move', { 'b.ts': 'one\n'.repeat(21) })
  const folder = scratchFolder()
  git(folder, 'clone', '--filter=blob:none', `file://${origin}`, '.')
  const objects = git(folder, 'count-objects', '-v')
  expect(await (await connected(folder)).titles()).toEqual(['Move', 'Add'])
  expect(git(folder, 'count-objects', '-v')).toBe(objects)
})

test('a connected folder has only the changes inside it, and no commit is no fault', async () => {
  const folder = emptyRepository()
  fs.mkdirSync(path.join(folder, 'shop'))
  const { access, changes, sync } = await connected(path.join(folder, 'shop'))
  expect(await getHistoryStatus(access)).toMatchObject({ remaining: 0, error: null })
  commitAs(folder, 'Inside', { 'shop/a.ts': 'a', 'blog/a.ts': 'a' })
  commitAs(folder, 'Outside', { 'blog/a.ts': 'b' })
  await sync()
  expect(await changes()).toMatchObject([{ title: 'Inside', files: [{ path: 'a.ts' }] }])
})

test('bots and bulk changes are marked', async () => {
  const folder = emptyRepository()
  commitAs(folder, 'Vendor a library', many(310, 'a'))
  commitAs(folder, 'Run Prettier', many(12, 'b'))
  commitAs(folder, 'Fix the date format', many(12, 'c'))
  const listed = commitAs(folder, 'Tidy', many(2, 'd'))
  mergeBranch(folder, 'bump', 'Merge pull request #2 from acme/bump\n\nBump zod', () =>
    commitAs(folder, 'Bump zod', undefined, 'dependabot[bot]'),
  )
  commitAs(folder, 'Add a flag', undefined, 'copilot-swe-agent[bot]')
  const { changes, titles, sync } = await connected(folder)
  commitAs(folder, 'List it', { '.git-blame-ignore-revs': `# Tidy\n${listed}\n` })
  await sync()
  expect(await titles({ isBulk: true })).toEqual(['Tidy', 'Run Prettier', 'Vendor a library'])
  expect(await titles({ isByBot: true })).toEqual(['Bump zod'])
  const oldest = (await changes()).at(-1)!
  expect([oldest.fileCount, oldest.files.length]).toEqual([310, 300])
})

test('a reverted change says so, until the revert is reverted or rewound', async () => {
  const folder = emptyRepository()
  commitAs(folder, 'Start')
  const cache = commitAs(folder, 'Cache prices')
  let part = ''
  mergeBranch(folder, 'pair', "Merge branch 'pair'", () => {
    commitAs(folder, 'Pair')
    part = commitAs(folder, 'Second of the pair')
  })
  commitAs(folder, 'Squashed (#5)')
  commitAs(folder, 'Rebased')
  const { changes, sync } = await connected(folder)
  const reverted = async () => {
    await sync()
    const rows = await changes({ revertedBy: { not: null } })
    return rows.map(
      ({ title, isPartlyReverted }) => `${title}${isPartlyReverted ? ', partly' : ''}`,
    )
  }

  commitAs(folder, `Undo half\n\nThis reverts commit ${part.slice(0, 9)}.`)
  commitAs(folder, 'Take it back (#6)\n\nReverts acme/shop#5')
  commitAs(folder, `Revert "Rebased"\n\nThis reverts commit ${'0'.repeat(40)}.`)
  git(folder, 'revert', '--no-edit', cache)
  const revert = git(folder, 'rev-parse', 'HEAD')
  const others = ['Rebased', 'Squashed', 'Pair, partly']
  expect(await reverted()).toEqual([...others, 'Cache prices'])
  expect(await changes({ commit: cache })).toMatchObject([{ revertedBy: revert }])

  git(folder, 'revert', '--no-edit', revert)
  expect(await reverted()).toEqual(['Revert "Cache prices"', ...others])
  git(folder, 'reset', '--hard', 'HEAD~2')
  expect(await reverted()).toEqual(others)
})

test('a revert may say that it is partial, and a change may be reapplied by its title', async () => {
  const folder = emptyRepository()
  const limit = commitAs(folder, 'Limit the cart')
  commitAs(folder, `Allow gifts again\n\nThis partially reverts commit ${limit}.`)
  commitAs(folder, 'Cache prices')
  git(folder, 'revert', '--no-edit', 'HEAD')
  commitAs(folder, 'Reapply "Cache prices"')
  commitAs(folder, 'Partly revert the menu')
  git(folder, 'revert', '--no-edit', 'HEAD')
  const { changes } = await connected(folder)
  expect(await changes({ revertedBy: { not: null } })).toMatchObject([
    { title: 'Partly revert the menu', isPartlyReverted: false },
    { title: 'Revert "Cache prices"', isPartlyReverted: false },
    { title: 'Limit the cart', isPartlyReverted: true },
  ])
})

test('secrets in messages and branches are never stored, and one stored earlier can be removed', async () => {
  const secret = fakeSecret('glpat-', 20)
  const folder = emptyRepository()
  commitAs(folder, `Use ${secret}\n\nThe token is ${secret}.`)
  git(folder, 'switch', '--create', `try/${secret}`)
  commitAs(folder, 'Try')
  git(folder, 'switch', 'main')
  const { access, changes } = await connected(folder)
  const isStored = async () => (await dumpDatabase()).toLowerCase().includes(secret.toLowerCase())
  expect(await isStored()).toBe(false)

  const [{ id, changedAt }] = (await changes()) as [Awaited<ReturnType<typeof changes>>[0]]
  await db().change.update({ where: { id }, data: { body: `Was ${secret}` } })
  await db().changeReference.create({
    data: {
      changeId: id,
      projectId: access.project.id,
      kind: 'mentions',
      target: secret.toLowerCase(),
    },
  })
  expect((await changes())[0]!.body).not.toContain(secret)
  await requestJob(access.project.id, findSecretsJob)
  await doBackgroundWork(access)
  const found = await db().storedSecret.findMany({ where: { projectId: access.project.id } })
  await removeSecrets(
    access,
    found.map(({ fingerprint }) => fingerprint),
  )
  expect(await isStored()).toBe(false)
  expect((await changes())[0]!.changedAt).toBeGreaterThan(changedAt)
})

test('connecting another repository, disconnecting and deleting the project forget the history', async () => {
  const [first, second] = [emptyRepository(), emptyRepository()]
  commitAs(first, 'In the first')
  commitAs(second, 'In the second')
  const { access, titles } = await connected(first)
  await connectRepository(access, first)
  expect(await titles()).toEqual(['In the first'])
  await connectRepository(access, `file://${second}`)
  expect(await titles()).toEqual([])
  // A run that began before it stores nothing.
  await expect(readHistoryJob.run(access, running())).rejects.toThrow('changed while')
  await doBackgroundWork(access)
  expect(await titles()).toEqual(['In the second'])

  await disconnectRepository(await reopen(access.project.key))
  expect(await dumpDatabase()).not.toContain('In the second')
  await connectRepository(access, first)
  await doBackgroundWork(access)
  await deleteProject(await newAdmin(), access.project.key)
  expect(await dumpDatabase()).not.toContain('In the first')
})
