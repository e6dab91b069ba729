import { expect, test } from 'vitest'
import type { Access } from '@/lib/access/authorize'
import { requireIssue } from '@/lib/issues/find-issue'
import { listWholeIssues } from '@/lib/issues/list-issues'
import { git } from '@/lib/testing/files'
import { commitAs, connected, emptyRepository, mergeBranch } from '@/lib/testing/history'
import { importInto } from '@/lib/testing/projects'
import { getIssueChanges, listChangeIds } from './issue-changes'

const issues = (...ids: string[]) => ({
  'issues.jsonl': ids.map((id) => ({ id, title: `Issue ${id}` })),
})

async function links(access: Access) {
  const all = await listWholeIssues(access)
  const ids = await listChangeIds(access, all)
  return Object.fromEntries(all.map(({ key }, at) => [key, ids[at]]))
}

const shownFor = async (access: Access, key: string) =>
  (await getIssueChanges(access, await requireIssue(access.project.id, key))).shown

test('issues that are imported after their commits find them', async () => {
  const folder = emptyRepository()
  const fix = commitAs(folder, 'Stream rows\n\nFixes #12', { 'old.ts': 'rows' })
  const worklog = commitAs(folder, 'WL-0MMOZ6TIA01KH496: Keep the handler')
  const merge = mergeBranch(folder, 'b', 'Merge pull request #7 from acme/SHOP-3-cart', () =>
    commitAs(folder, 'Retry (bd-a3f8.1)'),
  )
  git(folder, 'mv', 'old.ts', 'new.ts')
  const later = commitAs(folder, 'Move it, after #12', {})
  const byHand = mergeBranch(folder, 'c', "Merge branch 'c'. Fixes #5", () => commitAs(folder, 'C'))
  commitAs(folder, 'Closes gh-7 and other/tool#7')
  commitAs(folder, 'Bump zod\n\nFixes #7 of zod.', undefined, 'dependabot[bot]')
  const { access } = await connected(folder)
  await importInto(
    access,
    issues('12', '5', '7', 'SHOP-3', 'SHOP-30', 'WL-0MMOZ6TIA01KH496', 'bd-a3f8', 'bd-a3f8.1'),
  )

  expect(await links(access)).toEqual({
    12: [later, fix],
    5: [byHand],
    7: [],
    'SHOP-3': [merge],
    'SHOP-30': [],
    'WL-0MMOZ6TIA01KH496': [worklog],
    'bd-a3f8': [],
    'bd-a3f8.1': [merge],
  })
  expect(await shownFor(access, '12')).toMatchObject([
    { closes: false },
    { closes: true, paths: ['new.ts'] },
  ])
})

test('a revert fixes the issue that its author names, and not the one that it quotes', async () => {
  const folder = emptyRepository()
  commitAs(folder, 'Cache prices. Fixes #1')
  git(folder, 'revert', '--no-edit', 'HEAD')
  const generated = git(folder, 'log', '-1', '--format=%B')
  git(folder, 'commit', '--amend', '--message', `${generated}\n\n> Fixes #1\n\nFixes #2`)
  const { access } = await connected(folder, issues('1', '2'))
  expect(await shownFor(access, '2')).toMatchObject([{ closes: true }])
  expect(await shownFor(access, '1')).toMatchObject([
    { closes: false },
    { closes: true, revertedBy: git(folder, 'rev-parse', 'HEAD') },
  ])
})

test.each(['checkout', 'URL'])(
  'work on a branch of a %s shows until it is merged or given up',
  async (kind) => {
    const folder = emptyRepository()
    commitAs(folder, 'Start')
    const branch = (name: string, from: string) => {
      git(folder, 'switch', '--create', name, from)
      const commit = commitAs(folder, 'Work')
      git(folder, 'switch', 'main')
      return commit
    }
    const [one, two] = [branch('1-cart', 'main'), branch('fix/issue-2', '1-cart')]
    const three = branch('3-search', 'main')
    const location = kind === 'URL' ? `file://${folder}` : folder
    const { access, sync } = await connected(location, issues('1', '2', '3'))
    expect(await links(access)).toEqual({ 1: [one], 2: [two], 3: [three] })
    expect(await shownFor(access, '1')).toMatchObject([{ position: null, branch: '1-cart' }])

    git(folder, 'merge', '--no-ff', '--no-edit', '1-cart')
    git(folder, 'branch', '-D', '3-search')
    await sync()
    expect(await links(access)).toEqual({ 1: [git(folder, 'rev-parse', 'HEAD')], 2: [two], 3: [] })
  },
)

test('a branch that is merged with no commit of its own keeps its link', async () => {
  const folder = emptyRepository()
  commitAs(folder, 'Start')
  git(folder, 'switch', '--create', 'SHOP-1-cart')
  const work = commitAs(folder, 'Work')
  git(folder, 'switch', 'main')
  const { access, sync } = await connected(folder, issues('SHOP-1'))
  git(folder, 'merge', '--ff-only', 'SHOP-1-cart')
  git(folder, 'branch', '--delete', 'SHOP-1-cart')
  await sync()
  expect(await shownFor(access, 'SHOP-1')).toMatchObject([
    { commit: work, position: 2, branch: 'SHOP-1-cart' },
  ])
})

test('a branch that was squashed or rebased counts as merged, and keeps its link', async () => {
  const folder = emptyRepository()
  commitAs(folder, 'Start', { 'shared.txt': 'a\nb\nc\nd\ne\nf\n' })
  const branch = (name: string, ...steps: Record<string, string>[]) => {
    git(folder, 'switch', '--create', name, 'main')
    const commits = steps.map((files) => commitAs(folder, 'Work', files))
    git(folder, 'switch', 'main')
    return commits
  }
  branch('1-cart', { 'cart.txt': '1' }, { 'cart.txt': '2', 'shared.txt': 'A\nb\nc\nd\ne\nf\n' })
  const rebased = branch('2-search', { 'search.txt': '1' }, { 'index.txt': '1' })
  const [open] = branch('3-tax', { 'tax.txt': '1', 'lock.txt': '2' })
  const { access, sync } = await connected(folder, issues('1', '2', '3'))

  commitAs(folder, 'Other work', { 'shared.txt': 'a\nb\nc\nd\ne\nF\n', 'lock.txt': '2' })
  git(folder, 'merge', '--squash', '1-cart')
  const squash = commitAs(folder, 'Keep the cart (#7)', {})
  git(folder, 'cherry-pick', ...rebased)
  await sync()
  expect(await links(access)).toEqual({
    1: [squash],
    2: git(folder, 'rev-parse', 'HEAD', 'HEAD^').split('\n'),
    3: [open],
  })
})
