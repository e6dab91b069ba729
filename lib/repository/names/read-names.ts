import { currentAbortSignal } from '@/lib/core/abort-scope'
import { CODE_EXTENSIONS } from '../definitions/grammars'
import { gitWithInput } from '../git'
import { nameDefinedIn, wordOfPath } from './defined-in-line'

/** What to compare. With no parent, everything in the commit counts as added. */
export interface Step {
  commit: string
  parent: string | null
}

export interface NameChange {
  word: string
  isFile: boolean
  path: string
  commit: string
  isRemoved: boolean
}

/** Plumbing, which a repository's settings cannot make run a program. A move is a removal and an addition. */
const DIFF = ['-c', 'core.quotePath=false', 'diff-tree', '--relative', '-r', '--no-renames']
const CODE = [
  ...CODE_EXTENSIONS.map((extension) => `*${extension}`),
  ...['*.min.js', 'node_modules/*', '*/node_modules/*'].map((pattern) => `:(exclude)${pattern}`),
]
const FILES = { options: ['-t', '--name-status', '--diff-filter=AD', '-z'], paths: [], end: '\0' }
const PATCH = { options: ['--patch', '--unified=0'], paths: CODE, end: '\n' }
const COMMIT = /^[0-9a-f]{40,64}$/

/** The files, folders and definitions that each step added or removed, in the order of the steps. */
export async function readNames(folder: string, steps: Step[]): Promise<NameChange[]> {
  const last = { commit: steps.at(-1)!.commit, parent: null }
  const [listing, patch] = await Promise.all([
    compare(folder, steps, FILES),
    // A partial clone has only the contents that were checked out, so it may know just what is there now.
    compare(folder, steps, PATCH)
      .catch(() => compare(folder, [last], PATCH))
      .catch(() => ''),
  ])
  currentAbortSignal()?.throwIfAborted()
  const order = new Map(steps.map(({ commit }, at) => [commit, at]))
  return [...filesIn(listing), ...definitionsIn(patch)].sort(
    (a, b) => order.get(a.commit)! - order.get(b.commit)!,
  )
}

/** Every file that differs between two commits. */
export async function listChanged(folder: string, from: string, to: string): Promise<string[]> {
  const listing = await gitWithInput(folder, [...DIFF, '--name-only', '-z', from, to], [])
  return listing.split('\0').filter(Boolean)
}

/** Each step's differences, after its commit's id. */
async function compare(
  folder: string,
  steps: Step[],
  { options, paths, end }: typeof PATCH,
): Promise<string> {
  const diff = (revs: string[], lines: string[] = []): Promise<string> =>
    gitWithInput(folder, [...DIFF, ...options, ...revs, '--', ...paths], lines)
  let text = ''
  for (const { commit } of steps.filter(({ parent }) => !parent)) {
    const emptyTree = await gitWithInput(folder, ['hash-object', '-t', 'tree', '--stdin'], [])
    text += commit + end + (await diff([emptyTree.trim(), commit]))
  }
  const pairs = steps.flatMap(({ commit, parent }) => (parent ? `${commit} ${parent}` : []))
  return pairs.length > 0 ? text + (await diff(['--stdin'], pairs)) : text
}

function* filesIn(listing: string): Generator<NameChange> {
  const words = listing.split('\0').values()
  let commit = ''
  for (const word of words) {
    if (COMMIT.test(word)) commit = word
    else if (word) {
      const path = words.next().value!
      yield { word: wordOfPath(path), isFile: true, path, commit, isRemoved: word === 'D' }
    }
  }
}

function definitionsIn(patch: string): NameChange[] {
  const files: { commit: string; path: string; balance: Map<string, number> }[] = []
  let commit = ''
  let isInHunk = false
  for (const line of patch.split('\n')) {
    const file = files.at(-1)
    if (file && isInHunk && (line.startsWith('+') || line.startsWith('-'))) {
      const name = nameDefinedIn(line.slice(1), file.path)
      if (name) file.balance.set(name, (file.balance.get(name) ?? 0) + (line[0] === '+' ? 1 : -1))
    } else if (line.startsWith('@@')) isInHunk = true
    else if (line.startsWith('diff --git ')) {
      files.push({ commit, path: '', balance: new Map() })
      isInHunk = false
    } else if (COMMIT.test(line)) commit = line
    else if (file) file.path = /^(?:--- a|\+\+\+ b)\/([^\t]+)/.exec(line)?.[1] ?? file.path
  }
  // A line that was only edited is removed and added, which evens out.
  return files.flatMap(({ commit, path, balance }) =>
    [...balance]
      .filter(([, count]) => count !== 0 && path !== '')
      .map(([word, count]) => ({ word, isFile: false, path, commit, isRemoved: count < 0 })),
  )
}
