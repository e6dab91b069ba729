import { git } from '../git'
import { readGraph, takeAncestors } from './commit-graph'
import { isSharedBranch } from './merge-message'
import type { PlannedChange } from './plan-changes'

export interface Branch {
  name: string
  tip: string
}

const MAX_BRANCHES = 200
const MAX_COMMITS_A_BRANCH = 100
/** A branch that is this far behind the followed one was abandoned. */
const ABANDONED_AFTER_SECONDS = 365 * 24 * 3600

/** The branches that were worked on last. Those of Cairn's own clone are only its remote's. */
export async function listBranches(
  folder: string,
  head: string,
  isOwnClone: boolean,
): Promise<Branch[]> {
  const [listing, headRow] = await Promise.all([
    git(folder, [
      'for-each-ref',
      '--sort=-committerdate',
      `--count=${MAX_BRANCHES}`,
      '--format=%(objectname) %(committerdate:unix) %(refname)',
      ...(isOwnClone ? [] : ['refs/heads']),
      'refs/remotes',
    ]),
    git(folder, ['rev-list', '--max-count=1', '--timestamp', head, '--']),
  ])
  const earliest = parseInt(headRow) - ABANDONED_AFTER_SECONDS
  return [...listing.matchAll(/^(\w+) (\d+) refs\/(?:heads|remotes\/[^/\n]+)\/(.+)$/gm)]
    .filter(([, , seconds, name]) => name !== 'HEAD' && Number(seconds) >= earliest)
    .map(([, tip, , name]) => ({ name: name!, tip: tip! }))
}

/** Each commit that is not merged is a change of its own, on the shortest branch that has it. */
export async function planBranches(
  folder: string,
  head: string,
  branches: Branch[],
): Promise<PlannedChange[]> {
  const tips = branches.map(({ tip }) => tip)
  const graph = await readGraph(folder, [head, ...tips], head)
  const taken = new Set<string>()
  return branches
    .map((branch) => ({
      ...branch,
      // What a shared branch holds is not the work of those that start from it.
      rank: isSharedBranch(branch.name) ? 0 : takeAncestors(graph, [branch.tip], new Set()).length,
    }))
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ name, tip }) =>
      takeAncestors(graph, [tip], taken)
        .slice(0, MAX_COMMITS_A_BRANCH)
        .flatMap((commit) => {
          const [parent, ...merged] = graph.get(commit)!.parents
          if (!parent || merged.length > 0) return []
          return { commit, parent, branchCommits: [], position: null, branch: name }
        }),
    )
}
