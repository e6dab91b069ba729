import { unique } from '@/lib/core/lists'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { lineFrom, takeAncestors, type CommitGraph } from './commit-graph'
import { isSharedBranch, pullRequestOf, readMergeLine } from './merge-message'

/** A change that is yet to be read. */
export interface PlannedChange {
  commit: string
  /** What its files are compared with. */
  parent: string | null
  /** The commits that it merged, oldest first. */
  branchCommits: string[]
  /** Null while it is not merged. */
  position: number | null
  /** Where it was seen before it was merged. */
  branch?: string
}

/** A branch with this many pull requests of its own is not one piece of work. */
const MANY_PULL_REQUESTS = 3

/** Divides the commits that lead to `head` into changes, newest first, which follow `after` others. */
export async function planChanges(
  graph: CommitGraph,
  head: string,
  after: number,
): Promise<PlannedChange[]> {
  const planned: PlannedChange[] = []
  const taken = new Set<string>()
  // The oldest is on top, so a commit belongs to the first merge that brought it.
  const stack = lineFrom(graph, head)
  for await (const commit of yieldingToRequests(popping(stack))) {
    if (taken.has(commit)) continue
    taken.add(commit)
    const { parents, subject } = graph.get(commit)!
    const [parent = null, ...merged] = parents
    const line = merged.flatMap((tip) => lineFrom(graph, tip, taken))
    if (merged.length > 0 && onlyCarries(graph, subject, line)) {
      for (const id of line) stack.push(id)
    } else {
      const branchCommits = takeAncestors(graph, merged, taken).reverse()
      planned.push({ commit, parent, branchCommits, position: after + planned.length + 1 })
    }
  }
  return planned.reverse()
}

/** A `git pull`, or a merge of `develop`, is no change itself. It brings other people's. */
function onlyCarries(graph: CommitGraph, subject: string, line: string[]): boolean {
  const { branch, pullRequest } = readMergeLine(subject) ?? {}
  const brought = unique(line.flatMap((id) => pullRequestOf(graph.get(id)!.subject) ?? [])).length
  if (!branch || !isSharedBranch(branch)) return brought >= MANY_PULL_REQUESTS
  // People also open pull requests from their fork's main branch.
  return !pullRequest || brought > 0
}

function* popping<Item>(stack: Item[]): Generator<Item> {
  while (stack.length > 0) yield stack.pop()!
}
