import { beforeAll, describe, expect, test } from 'vitest'
import { createEntry } from '@/lib/knowledge/library/create-entry'
import { BLANK_CONTENT } from '@/lib/model/entry'
import { git } from '@/lib/testing/files'
import { commitAs, connected, emptyRepository } from '@/lib/testing/history'
import type { FullAccess } from '@/lib/testing/projects'
import { buildTree } from './code-tree'
import { findFiles } from './find-files'
import { getFile, type FileDetails } from './get-file'
import { isFix } from './is-fix'
import { listFolder, worstGaps } from './list-folder'
import { openCodeMap } from './open-code-map'

const BY_NAME = { q: '', sort: 'name', page: 1 } as const
const ODD = 'src/[id]/100% #1 é.ts'

test.each([
  ['fix(cart): round once', '', null, true],
  ['Round once', 'Fixes #12', null, true],
  ['Round once', '', 'fix/rounding', true],
  ['Round once', 'Closes #12', null, false],
  ['cart: add vouchers', 'Fixes #12', null, false],
  ['Fix a typo', '', null, false],
  ['Revert "Fix rounding"', '', null, false],
])('%j with %j on the branch %j is a fix: %j', (title, body, branch, expected) => {
  expect(isFix({ title, body, branch })).toBe(expected)
})

test('a large folder is paged and searched, and bare folders are one step', () => {
  const files = Array.from({ length: 3000 }, (_, at) => `src/main/java/File${at}.java`)
  const tree = buildTree(files, [], new Map())
  const names = (path: string, filters: object) =>
    listFolder(tree.get(path)!, { ...BY_NAME, ...filters }).items.map(({ name }) => name)
  expect(names('', {})).toEqual(['src/main/java'])
  expect(names('src/main/java', { page: 2 }).slice(0, 2)).toEqual(['File50.java', 'File51.java'])
  expect(names('src', { q: 'MAIN file2999' })).toEqual(['main/java/File2999.java'])
})

describe('in a repository', () => {
  let access: FullAccess
  const entry = (title: string, rest: object) =>
    createEntry(access, { ...BLANK_CONTENT, title, guidance: 'Take care with it.', ...rest })
  const file = async (path: string, isFixesOnly = false) =>
    getFile(access, await openCodeMap(access), path, { page: 1, entryPage: 1, isFixesOnly })
  const titles = ({ changes }: FileDetails) => changes.items.map(({ change }) => change.title)
  const gaps = async () => {
    const map = await openCodeMap(access)
    return worstGaps(map, map.tree.get('')!).map(({ path, fixCount }) => [path, fixCount])
  }

  beforeAll(async () => {
    const folder = emptyRepository()
    commitAs(folder, 'Start', {
      'src/cart.ts': 'one',
      'src/ledger.ts': 'export function settleInvoice() {}\nexport function openLedger() {}\n',
      'src/legacy.ts': 'export function auditTrail() {}\n',
      'logo.png': new Uint8Array([0, 1, 2]),
    })
    commitAs(folder, 'Fix the total', { 'src/cart.ts': 'two', 'CHANGELOG.md': 'two' })
    git(folder, 'mv', 'src/cart.ts', 'src/basket.ts')
    commitAs(folder, 'Call it a basket', {})
    commitAs(folder, 'Fix the tax', { 'src/basket.ts': 'three', 'CHANGELOG.md': 'three' })
    commitAs(folder, 'Fix an alert', { 'src/basket.ts': 'four' }, 'dependabot[bot]')
    commitAs(folder, 'Draw a cart', { 'src/cart.ts': 'a picture of one' })
    git(folder, 'mv', 'src/cart.ts', 'src/icon.ts')
    commitAs(folder, 'Call it an icon', {})
    for (const turn of ['one', 'two', 'three'])
      commitAs(folder, `Fix limit ${turn}`, { 'limits.yaml': turn })
    commitAs(folder, 'Add a page', { [ODD]: 'page' })
    git(folder, 'rm', 'src/legacy.ts')
    commitAs(folder, 'Drop the trail', {})
    const project = await connected(folder)
    access = project.access
    await entry('Settling', { body: 'Call `settleInvoice` after `openLedger`.' })
    await entry('Auditing', { body: 'Always call `auditTrail` with `settleInvoice`.' })
    await entry('Pages', { files: [ODD] })
    await project.sync()
  })

  test('a folder counts each entry and fix once, and lists what is gone and still cited', async () => {
    const { tree } = await openCodeMap(access)
    expect(listFolder(tree.get('')!, BY_NAME).items[0]).toMatchObject({
      name: 'src',
      entries: 3,
      drifted: 1,
      fixes: 2,
      gaps: 1,
    })
    expect(listFolder(tree.get('src')!, BY_NAME).items).toMatchObject([
      { name: '[id]', entries: 1 },
      { name: 'basket.ts', fixes: 2 },
      { name: 'icon.ts', fixes: 0 },
      { name: 'ledger.ts', entries: 2, drifted: 0 },
      { name: 'legacy.ts', isGone: true, drifted: 1 },
    ])
  })

  test('a file has its changes under every name, and not those of a namesake', async () => {
    expect(titles(await file('src/basket.ts'))).toEqual([
      'Fix an alert',
      'Fix the tax',
      'Call it a basket',
      'Fix the total',
      'Start',
    ])
    expect(titles(await file('src/basket.ts', true))).toEqual(['Fix the tax', 'Fix the total'])
    expect(titles(await file('src/icon.ts'))).toEqual(['Call it an icon', 'Draw a cart'])
  })

  test('a path that is not among the files says why', async () => {
    expect((await file('src/cart.ts')).absence).toMatchObject({ today: 'src/icon.ts' })
    expect((await file('logo.png')).absence).toEqual({ fate: 'not-kept' })
    expect(await file('src/legacy.ts')).toMatchObject({
      absence: { fate: 'deleted', change: { title: 'Drop the trail' } },
      entries: { items: [{ places: [{ definition: 'auditTrail', state: 'gone' }] }] },
    })
    for (const path of ['src/never.ts', 'src/\0'])
      await expect(file(path)).rejects.toThrow('has no file')
  })

  test('the palette finds a file by the start of its name', async () => {
    expect(await findFiles(access, 'Bask', 4)).toEqual(['src/basket.ts'])
    expect(await findFiles(access, 'src/ledg', 4)).toEqual(['src/ledger.ts'])
    expect(await findFiles(access, 'src', 4)).toEqual([])
  })

  test('gaps are source first, without what came with a fix or what a bot did', async () => {
    expect(await gaps()).toEqual([
      ['src/basket.ts', 2],
      ['limits.yaml', 3],
    ])
  })
})
