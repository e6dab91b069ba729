import { unique } from '@/lib/core/lists'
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
const DIFF = [
  '-c',
  'core.quotePath=false',
  'diff-tree',
  '--stdin',
  '--root',
  '--relative',
  '-r',
  '--no-renames',
]
const CODE = [
  ...CODE_EXTENSIONS.map((extension) => `*${extension}`),
  ...['*.min.js', 'node_modules/*', '*/node_modules/*'].map((pattern) => `:(exclude)${pattern}`),
]
const COMMIT = /^[0-9a-f]{40,64}$/

/** The files, folders and definitions that each step added or removed, in the order of the steps. */
export async function readNames(folder: string, steps: Step[]): Promise<NameChange[]> {
  const lines = steps.map(({ commit, parent }) => (parent ? `${commit} ${parent}` : commit))
  const [listing, patch] = await Promise.all([
    gitWithInput(folder, [...DIFF, '-t', '--name-status', '--diff-filter=AD', '-z'], lines),
    // A partial clone lacks the old contents, and then only its files are followed.
    gitWithInput(folder, [...DIFF, '--patch', '--unified=0', '--', ...CODE], lines).catch(() => ''),
  ])
  const order = new Map(steps.map(({ commit }, at) => [commit, at]))
  return [...filesIn(listing), ...definitionsIn(patch)].sort(
    (a, b) => order.get(a.commit)! - order.get(b.commit)!,
  )
}

/** Every file that differs between two commits. */
export async function listChanged(folder: string, from: string, to: string): Promise<string[]> {
  const listing = await gitWithInput(folder, [...DIFF, '--name-only', '-z'], [`${to} ${from}`])
  return unique(listing.split('\0').slice(1).filter(Boolean))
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
