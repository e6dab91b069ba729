import path from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { handleMcpRequest } from '@/lib/mcp/handle-request'
import { listChanges } from '@/lib/search/list-changes'
import { apiAs } from '@/lib/testing/api-client'
import { git, scratchFolder } from '@/lib/testing/files'
import { commitAs, connected, emptyRepository, mergeBranch } from '@/lib/testing/history'
import { installation } from '@/lib/testing/installation'
import { connectAgent } from '@/lib/testing/mcp-clients'
import { newProject, newToken } from '@/lib/testing/projects'

let shop: Awaited<ReturnType<typeof readShop>>
beforeAll(async () => void (shop = await readShop()))

async function readShop() {
  const folder = emptyRepository()
  git(folder, 'remote', 'add', 'origin', 'git@github.com:acme/shop.git')
  commitAs(folder, 'Start')
  let inBranch = ''
  const merge = mergeBranch(folder, 'b', 'Merge pull request #7 from acme/b', () => {
    inBranch = commitAs(folder, 'Stream the export\n\nFixes #12, see SHOP-3', { 'old.ts': 'rows' })
  })
  git(folder, 'mv', 'old.ts', 'ledger.ts')
  commitAs(folder, 'Move it', {})
  const cache = commitAs(folder, 'Cache [prices](x)')
  git(folder, 'revert', '--no-edit', 'HEAD')
  const issues = ['SHOP-3', '12', '7'].map((id) => ({ id, title: `Issue ${id}` }))
  const { access } = await connected(folder, { 'issues.jsonl': issues })
  const revert = git(folder, 'rev-parse', 'HEAD')
  return { access, api: await apiAs(access, 'viewer'), merge, inBranch, cache, revert }
}

test('a change is found by its words, a path, any of its commits, or its pull request', async () => {
  const { api, merge, inBranch } = shop
  const texts = ['streaming expor', merge.slice(0, 7), inBranch.toUpperCase(), '#7', '7']
  for (const q of [...texts, 'https://github.com/acme/shop/pull/7/files']) {
    const { items } = await api('search', { q, in: 'changes' })
    expect(items[0], q).toMatchObject({ id: merge, title: 'Stream the export' })
  }
  expect((await api('search', { q: 'ledger.ts', in: 'changes' })).items).toMatchObject([
    { title: 'Move it' },
  ])
  expect((await api('search', { q: 'stream' })).items).toEqual([])
  expect(await listChanges(shop.access, { q: '', page: 1 })).toMatchObject({
    total: 5,
    items: [{ commit: shop.revert }, { revertedBy: shop.revert }, {}, { pullRequest: 7 }, {}],
  })
})

test('the API gives a change with its files, issues and reverts, and an issue with its changes', async () => {
  const { api, merge, cache, revert } = shop
  expect(await api('getChange', { id: merge.slice(0, 9) })).toMatchObject({
    id: merge,
    author: 'Test',
    pullRequest: 7,
    url: `https://github.com/acme/shop/commit/${merge}`,
    files: [{ path: 'ledger.ts', pathThen: 'old.ts', action: 'added' }],
    issues: [
      { id: '12', closes: true },
      { id: 'SHOP-3', closes: false },
    ],
  })
  expect(await api('getChange', { id: cache })).toMatchObject({ revertedBy: revert, reverts: [] })
  expect(await api('getChange', { id: revert })).toMatchObject({ reverts: [cache] })
  expect(await api('getIssue', { id: '12' })).toMatchObject({ changes: [merge] })
  expect((await api('listIssues')).items.flatMap(({ changes }) => changes)).toEqual([merge, merge])

  const stranger = await apiAs(await newProject(), 'viewer')
  expect(await stranger('getChange', { id: merge })).toMatchObject({ status: 404 })
})

test('the start of an id that several changes have is refused', async () => {
  const folder = emptyRepository()
  for (const title of ['One', 'Two']) commitAs(folder, title)
  const { access, changes } = await connected(folder)
  for (const [at, { id, commit }] of (await changes()).entries())
    await db().change.update({ where: { id }, data: { commit: `abc12${at}${commit.slice(6)}` } })

  const api = await apiAs(access, 'viewer')
  expect((await api('getChange', { id: 'abc12' })).message).toMatch(/^Several changes fit/)
  expect(await api('getChange', { id: 'abc121' })).toMatchObject({ title: 'One' })
})

test('an agent finds and reads changes, as text that is not alive', async () => {
  const { access, merge, cache, revert } = shop
  const { call, close } = await connectAgent({
    ...{ transport: 'http', generation: 'new', token: (await newToken(access, 'viewer')).token },
    fetch: (url, init) => handleMcpRequest(new Request(url, init)),
  })
  expect(await call('search_changes', { query: 'prices' })).toMatch(
    new RegExp(
      String.raw`^- ${cache.slice(0, 12)} Cache \\\[prices\\\]\(x\) \(\S+, reverted\)$`,
      'm',
    ),
  )
  expect(await call('search_changes', { issue: '12' })).toContain(merge.slice(0, 12))
  expect(await call('search_changes')).toContain('Give either a query or an issue.')
  expect(await call('read_change', { id: cache })).toContain(`Reverted by: ${revert.slice(0, 12)}`)
  expect(await call('read_change', { id: '#7' })).toMatch(
    /- Fixes 12: Issue 12\n[^]*```\nFixes #12, see SHOP-3\n```[^]*`ledger.ts` \(added\)/,
  )
  await close()
})

test('`rank` and `search` read the history first, and give full commit ids', async () => {
  const { run, json } = await installation()
  const folder = emptyRepository()
  commitAs(folder, 'Start')
  await json('project', 'add', 'SHOP')
  await json('project', 'set', 'SHOP', '--repo', `file://${folder}`)
  const title = 'Catalogue export times out'
  const lines = [
    { id: 'a', title },
    { id: 'b', title, createdAt: '2001-01-01T00:00:00Z' },
  ]
  const queries = path.join(scratchFolder({ q: lines }), 'q')
  const hits = async () =>
    (await run('rank', '--queries', queries, '--against', 'changes')).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).hits)
  expect(await hits()).toEqual([[], []])

  const id = commitAs(folder, 'Keep the catalogue export from timing out')
  expect(await hits()).toMatchObject([[{ id, shown: true }], []])
  expect(await json('search', '--changes', 'catalog')).toMatchObject([{ id }])
})
