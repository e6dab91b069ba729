import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { gitWithInput } from '../git'

export interface GraphCommit {
  parents: string[]
  subject: string
}

/** By id, newest first. */
export type CommitGraph = Map<string, GraphCommit>

/** The commits that lead to any of `tips`, and not to `known`. */
export async function readGraph(
  folder: string,
  tips: string[],
  known: string | null,
): Promise<CommitGraph> {
  const listing = await gitWithInput(
    folder,
    ['rev-list', '--encoding=UTF-8', '--parents', '--format=%x00%s%x00', '--stdin'],
    known ? [...tips, `^${known}`] : tips,
  )
  const graph: CommitGraph = new Map()
  const rows = listing.matchAll(/commit ([\w ]+)\n\0([^\0]*)\0/g)
  for await (const [, ids, subject] of yieldingToRequests(rows)) {
    const [id, ...parents] = ids!.split(' ')
    graph.set(id!, { parents, subject: subject! })
  }
  return graph
}

/** A commit, its first parent and so on, up to the edge of the graph or one that is taken. */
export function lineFrom(graph: CommitGraph, tip: string, taken?: Set<string>): string[] {
  const line: string[] = []
  for (let id: string | undefined = tip; id && graph.has(id) && !taken?.has(id);) {
    line.push(id)
    id = graph.get(id)!.parents[0]
  }
  return line
}

/** Takes every free commit that leads to the tips, and returns them, nearest first. */
export function takeAncestors(graph: CommitGraph, tips: string[], taken: Set<string>): string[] {
  const found: string[] = []
  const queue = [...tips]
  for (const id of queue) {
    if (taken.has(id) || !graph.has(id)) continue
    taken.add(id)
    found.push(id)
    queue.push(...graph.get(id)!.parents)
  }
  return found
}
