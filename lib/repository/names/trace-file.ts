import { posix } from 'node:path'
import type { Code } from './code'
import { wordOfPath } from './defined-in-line'

/** What has become of a file, a folder or a definition. */
export type Fate =
  | { state: 'present'; path: string; definition?: string }
  | {
      state: 'moved' | 'gone'
      /** Where it is, or last was. */
      path: string
      definition?: string
      commit: string
      successor: string | null
    }

/** A file may be moved back and forth. */
const MOST_MOVES = 20

/** Null for a path that the history never had. */
export async function traceFile(code: Code, cited: string): Promise<Fate | null> {
  if (code.history.has(cited)) return { state: 'present', path: cited }
  const first = await removalOf(code, cited)
  if (!first) return null
  let [path, commit] = [cited, first]
  for (let moves = 0; moves < MOST_MOVES; moves += 1) {
    const next = await successorOf(code, path, commit)
    if (next && code.history.has(next))
      return { state: 'moved', path: next, commit: first, successor: next }
    const removal = next && (await removalOf(code, next))
    if (!removal) break
    ;[path, commit] = [next, removal]
  }
  return { state: 'gone', path, commit, successor: null }
}

async function removalOf(code: Code, path: string): Promise<string | null> {
  for (const row of await code.changesOf(wordOfPath(path), 'file'))
    if (row.path === path && row.isRemoved && (await code.isInHistory(row.commit)))
      return row.commit
  return null
}

async function successorOf(code: Code, path: string, commit: string): Promise<string | null> {
  const renames = await code.renamesIn(commit)
  const added = (await code.addedIn(commit)).filter(({ isFile }) => isFile).map((row) => row.path)
  // A file that grew is often split into a folder of its name, and one that moved is often rewritten.
  const folder = posix.join(posix.dirname(path), wordOfPath(path))
  if (added.includes(folder)) return folder
  const namesakes = added.filter((other) => posix.basename(other) === posix.basename(path))
  const isDistinct =
    namesakes.length === 1 && !/^(?:index|__init__|mod|main|readme)$/i.test(wordOfPath(path))
  return renames.get(path) ?? movedFolder(path, renames) ?? (isDistinct ? namesakes[0]! : null)
}

/** Where most of a folder's renamed files went. */
function movedFolder(folder: string, renames: Map<string, string>): string | undefined {
  const counts = new Map<string, number>()
  for (const [from, to] of renames) {
    const rest = from.slice(folder.length)
    if (!from.startsWith(`${folder}/`) || !to.endsWith(rest)) continue
    const target = to.slice(0, -rest.length)
    counts.set(target, (counts.get(target) ?? 0) + 1)
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0]
}
