import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { LIMITS } from '@/lib/core/limits'
import { db } from '@/lib/db/client'
import { readMigrations } from '@/lib/db/read-migrations'
import { rankQuery } from '@/lib/outputs/quality/rank-query'
import { syncRepository } from '@/lib/repository/sync-repository'
import { openIndex } from '@/lib/search/open-index'
import { git, gitCheckout, scratchFolder, writeFiles, type Files } from '@/lib/testing/files'
import { commitAs, connected as withHistory, emptyRepository } from '@/lib/testing/history'
import { installation } from '@/lib/testing/installation'
import { newProject, preview, publish, reopen, type FullAccess } from '@/lib/testing/projects'

const TITLE = 'Calling settle() twice doubles the invoice'
const FILES = {
  'src/books.py': 'class Ledger:\n  def settle(self, invoice): pass\n',
  'src/mail.py': 'def send(letter): pass\n',
}
const REASON = '\n  — why: defines `settle`\n'

async function connected(files: Files, title = TITLE) {
  const { project } = await newProject({ 'issues.csv': `id,title\nA-1,${title}\n` })
  await db().project.update({
    where: { id: project.id },
    data: { repositoryPath: gitCheckout(files) },
  })
  const access = await reopen(project.key)
  await syncRepository(access)
  return access
}

const reportOf = async (access: FullAccess) => (await preview(access, 'related', 'A-1')).markdown

test('the default report says why a file is there, and publishing again replaces that too', async () => {
  const access = await connected(FILES)
  expect(await reportOf(access)).toMatch(/\n- `src\/books\.py` — matched: [\w, ]+\n {2}— why/)
  expect(await reportOf(access)).toContain(REASON)
  expect((await preview(access, 'related', 'A-1', { ranker: 'classic' })).markdown).toMatch(
    /\n- `src\/books\.py` — matched: invoice, settle\n$/,
  )

  await publish(access, 'related', 'A-1')
  const folder = access.project.repositoryPath!
  fs.renameSync(path.join(folder, 'src/books.py'), path.join(folder, 'src/ledger.py'))
  await syncRepository(access)
  await publish(access, 'related', 'A-1')
  const { body } = await db().issue.findFirstOrThrow({ where: { projectId: access.project.id } })
  expect(body).toContain('src/ledger.py')
  expect(body).not.toMatch(/books|earlier notes/)
})

test('a file is named for the fix of a similar issue, under its new name, and for the issue’s own work', async () => {
  const folder = emptyRepository()
  commitAs(folder, 'Start', { ...FILES, 'src/lock.py': 'held = 0\n', 'src/queue.py': 'a = 0\n' })
  commitAs(folder, 'Guard it\n\nFixes #212', {
    'src/books.py': `${FILES['src/books.py']}# Guarded\n`,
    'src/lock.py': 'held = 1\n',
  })
  git(folder, 'mv', 'src/books.py', 'src/ledger.py')
  commitAs(folder, 'Rename', {})
  const own = commitAs(folder, 'Prepare for #300', { 'src/queue.py': 'a = 1\n' })
  const { access } = await withHistory(folder, {
    'issues.csv': `id,title\n212,Calling settle() twice doubles the fee\n300,${TITLE}\n`,
  })

  const { markdown } = await preview(access, 'related', '300')
  expect(markdown).toMatch(/ledger\.py`.*\n.* why: defines `settle`; changed by the fix of #212\n/)
  expect(markdown).toMatch(
    new RegExp(`queue\\.py.*\\n.* why: already changed for this issue, in \`${own.slice(0, 7)}\``),
  )

  const line = { id: '300', title: TITLE, body: '', labels: [], type: '' }
  const { index } = await openIndex(access)
  const measured = await rankQuery(access, index, line, { against: 'files', top: 10 })
  expect(measured.map(({ id }) => id)).toEqual(['src/ledger.py', 'src/lock.py'])
})

test('a text file over the size limit is found by its path, and its text is not kept', async () => {
  const access = await connected(
    {
      ...FILES,
      'src/postcodes.ts': '// AB1\n'.repeat(LIMITS.repositoryFileBytes / 6),
      'src/postcodes.bin': new Uint8Array(2 * LIMITS.repositoryFileBytes),
    },
    'Belfast is missing from src/postcodes.ts',
  )
  expect(await reportOf(access)).toContain('- `src/postcodes.ts`')
  expect(
    await db().repositoryFile.findMany({
      where: { projectId: access.project.id, path: { contains: 'postcodes' } },
    }),
  ).toMatchObject([{ path: 'src/postcodes.ts', content: '' }])
})

test('files that were stored without their definitions gain them after the migration', async () => {
  const access = await connected(FILES)
  await db().$executeRawUnsafe('UPDATE "RepositoryFile" SET "definitions" = NULL')
  expect(await reportOf(access)).toMatch(/books\.py` — matched: [\w, ]+\n$/)

  const { sql } = readMigrations('sqlite').find(({ name }) => name === '0013-definitions')!
  await db().$executeRawUnsafe(sql.slice(sql.indexOf('UPDATE')))
  await syncRepository(access)
  expect(await reportOf(access)).toContain(REASON)
})

test('`rank --against files` reads the repository first, and gives paths', async () => {
  const { run, json } = await installation()
  const folder = gitCheckout(FILES)
  await json('project', 'add', 'SHOP')
  await json('project', 'set', 'SHOP', '--repo', folder)
  const queries = path.join(scratchFolder({ q: [{ id: 'a', title: TITLE }] }), 'q')
  const hits = async () =>
    JSON.parse((await run('rank', '--queries', queries, '--against', 'files')).stdout).hits
  expect(await hits()).toEqual([
    { id: 'src/books.py', sourceId: null, score: expect.any(Number), chance: null, shown: true },
  ])

  writeFiles(folder, { 'src/books.py': 'pass', 'src/till.go': 'package a\nfunc settle() {}' })
  expect(await hits()).toMatchObject([{ id: 'src/till.go' }])
})
