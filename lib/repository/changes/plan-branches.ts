import { git } from '../git'
import { readGraph, takeAncestors, type CommitGraph } from './commit-graph'
import { findCopies, type Work } from './find-copies'
import { isSharedBranch } from './merge-message'
import type { PlannedChange } from './plan-changes'

export interface Branch {
  name: string
  tip: string
  /** When its tip was committed. */
  seconds: number
}

/** A commit of the followed branch that is a squash or a rebase of another branch's work. */
export interface Copy {
  commit: string
  branch: string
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
    .map(([, tip, seconds, name]) => ({ name: name!, tip: tip!, seconds: Number(seconds) }))
}

/** Each commit that is not merged is a change of its own, unless the followed branch has a copy. */
export async function planBranches(
  folder: string,
  head: string,
  branches: Branch[],
): Promise<{ planned: PlannedChange[]; copies: Copy[] }> {
  const graph = await readGraph(folder, [head, ...branches.map(({ tip }) => tip)], head)
  const divided = divideAmong(graph, branches)
  const works = divided.flatMap(({ whole, commits }) => [whole, ...commits])
  const copyOf = await findCopies(folder, head, works)
  const planned: PlannedChange[] = []
  const copies: Copy[] = []
  for (const { branch, whole, commits } of divided) {
    for (const work of copyOf.has(whole) ? [whole] : commits) {
      const { commit, parent } = work
      const copy = copyOf.get(work)
      if (copy) copies.push({ commit: copy, branch })
      else planned.push({ commit, parent, branchCommits: [], position: null, branch })
    }
  }
  return { planned, copies }
}

/** A commit belongs to the shortest branch that has it. */
function divideAmong(
  graph: CommitGraph,
  branches: Branch[],
): { branch: string; whole: Work; commits: Work[] }[] {
  const taken = new Set<string>()
  return branches
    .map((branch) => ({
      ...branch,
      // What a shared branch holds is not the work of those that start from it.
      rank: isSharedBranch(branch.name) ? 0 : takeAncestors(graph, [branch.tip], new Set()).length,
    }))
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ name, tip, seconds }) => {
      const own = new Set(takeAncestors(graph, [tip], taken))
      const parentsOf = (commit: string): string[] => graph.get(commit)!.parents
      const base = [...own].flatMap(parentsOf).find((parent) => !own.has(parent))
      const commits = [...own].slice(0, MAX_COMMITS_A_BRANCH).flatMap((commit) => {
        const [parent, ...merged] = parentsOf(commit)
        return parent && merged.length === 0 ? { commit, parent, seconds } : []
      })
      if (commits.length === 0) return []
      return { branch: name, whole: { commit: tip, parent: base ?? tip, seconds }, commits }
    })
}
