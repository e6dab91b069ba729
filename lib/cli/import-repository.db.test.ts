import path from 'node:path'
import { expect, test } from 'vitest'
import { git, scratchFolder } from '@/lib/testing/files'
import { commitAs, emptyRepository } from '@/lib/testing/history'
import { installation } from '@/lib/testing/installation'

const ISSUES = { 'issues.jsonl': ['12', '13'].map((id) => ({ id, title: `Issue ${id}` })) }

test('a repository with no knowledge files is imported, and its issues list their changes', async () => {
  const { run, json } = await installation()
  const folder = emptyRepository()
  const first = commitAs(folder, 'Stream rows. Fixes #12', { 'export.ts': 'rows' })
  expect(await run('import', folder, '--dry-run')).toMatchObject({ code: 0 })
  expect(await json('project', 'list')).toEqual([])

  const { code, stdout, stderr } = await run('import', folder)
  expect(code, stderr).toBe(0)
  expect(stdout).toMatch(/Git history: 1 change\n.*first preview/s)
  commitAs(folder, 'Another')
  expect(await json('import', folder)).toMatchObject({ changes: 2, problems: [] })

  await json('import', scratchFolder(ISSUES))
  const second = commitAs(folder, 'More for #12')
  expect(await json('issues')).toMatchObject([
    { id: '12', changes: [second, first] },
    { id: '13', changes: [] },
  ])

  const other = emptyRepository()
  commitAs(other, 'Elsewhere')
  for (const location of [other, `file://${other}`]) {
    expect(await run('import', location)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('connected to another repository'),
    })
  }
})

test('a URL and a bare repository are cloned, and a wrong URL leaves no project', async () => {
  const { run, json } = await installation()
  const folder = emptyRepository()
  commitAs(folder, 'Start', {
    '.worklog/worklog-data.jsonl': [{ type: 'workitem', data: { id: 'WL-1', title: 'One' } }],
  })
  const bare = path.join(scratchFolder(), 'shop.git')
  git(folder, 'clone', '--bare', '.', bare)

  expect(await run('import', `file://${bare}-missing`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('git cannot read'),
  })
  expect(await json('project', 'list')).toEqual([])
  expect(await json('import', `file://${bare}`)).toMatchObject({
    project: 'SHOP',
    changes: 1,
    issues: { created: 1 },
  })
  const fix = commitAs(folder, 'WL-1: Do it')
  git(folder, 'push', bare, 'main')
  expect(await json('import', bare)).toMatchObject({ changes: 2, issues: { unchanged: 1 } })
  expect(await json('issues')).toMatchObject([{ id: 'WL-1', changes: [fix] }])
})

test('a broken file among the fixtures fails no import, and one of the team’s own does', async () => {
  const { run, json } = await installation()
  const folder = emptyRepository()
  commitAs(folder, 'Start', { 'test/fixtures/issues.jsonl': '{broken' })
  expect(await json('import', `file://${folder}`, '--project', 'URL')).toMatchObject({
    problems: [],
  })
  expect(await json('import', folder, '--project', 'OWN')).toMatchObject({
    changes: 1,
    problems: [{ severity: 'warning' }],
  })
  commitAs(folder, 'Break', { 'issues.jsonl': '{broken' })
  expect(await run('import', folder, '--project', 'OWN')).toMatchObject({ code: 1 })
})
