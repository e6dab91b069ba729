import { inBatches } from '@/lib/core/lists'
import { toChangeCandidate, type IndexedChange } from '@/lib/ranking/changes/change-candidate'
import { History, type PastWork } from '@/lib/ranking/changes/history'
import { ownChangeTest } from '@/lib/ranking/changes/own-changes'
import { rankChanges } from '@/lib/ranking/changes/rank-changes'
import { changeText } from '@/lib/ranking/documents'
import type { ChangeCandidate, Ranking } from '@/lib/ranking/hit'
import { TextIndex } from '@/lib/ranking/text-index'
import { readGraph } from '@/lib/repository/changes/commit-graph'
import { planChanges } from '@/lib/repository/changes/plan-changes'
import { readChanges } from '@/lib/repository/changes/read-changes'
import { resolve } from '@/lib/repository/history'
import type { ProjectIndex } from '@/lib/search/project-index'
import type { CorpusIssue } from '../corpus'
import { indexOf } from '../library'

/** A tracker and its repository, which are asked as they were when an issue was filed. */
export interface PastProject {
  /** Oldest first. None is marked as reverted, which would tell the future. */
  changes: IndexedChange[]
  index: ProjectIndex
  /** The same history, in a project that has no issues. */
  textAlone: PastWork
}

export async function readPastProject(folder: string, issues: CorpusIssue[]): Promise<PastProject> {
  const head = await resolve(folder, 'HEAD')
  if (!head) throw new Error(`${folder} is not a git checkout with commits.`)
  const planned = await planChanges(await readGraph(folder, [head], null), head, 0)
  const source = { folder, head, cutOff: null, isSubfolder: false, name: null }
  const changes: IndexedChange[] = []
  for (const batch of inBatches(planned.toReversed(), 1000)) {
    for (const change of await readChanges(source, batch)) {
      const merged = change.branchCommits.map((commit) => ({ commit }))
      changes.push({
        ...change,
        merged,
        id: change.commit,
        revertedBy: null,
        isPartlyReverted: false,
      })
    }
  }
  const index = await indexOf(issues)
  for (const change of changes) await index.setChange(change)
  return { changes, index, textAlone: withoutIssues(changes) }
}

/** As a young repository with no issues would be: only so many changes, up to a date. */
export function lastChanges({ changes }: PastProject, count: number, before: number): PastWork {
  return withoutIssues(changes.filter(({ committedAt }) => +committedAt < before).slice(-count))
}

/** Among the changes from before the issue, less its own. */
export function rankEarlier(
  past: PastWork,
  { index }: PastProject,
  issue: CorpusIssue,
): Ranking<ChangeCandidate> {
  const isOwn = ownChangeTest(index, issue.key)
  return rankChanges(past, issue, (change) => change.createdAt < issue.createdAt && !isOwn(change))
}

function withoutIssues(changes: IndexedChange[]): PastWork {
  const history = new History()
  for (const change of changes) history.set(changeText(change), toChangeCandidate(change))
  return { history, issues: new TextIndex() }
}
