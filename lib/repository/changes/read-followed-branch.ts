import { inBatches } from '@/lib/core/lists'
import { yieldToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import type { HistoryCursorRow } from '@/lib/db/rows'
import { resolve } from '../history'
import { lineFrom, readGraph } from './commit-graph'
import { findRevertUpdates } from './find-reverts'
import { isSharedBranch } from './merge-message'
import { listReformatting, type HistorySource } from './open-history'
import { planChanges, type PlannedChange } from './plan-changes'
import { readChanges } from './read-changes'
import { CHANGES_PER_WRITE, type Reading } from './reading'
import { deleteChanges, putChanges } from './write-changes'

/** What it takes for the stored changes to be those of the followed branch. */
interface Plan {
  missing: PlannedChange[]
  outdated: { id: string }[]
  total: number
  /** The branch has only grown since it was last read to its end. */
  isAddition: boolean
}

/** Stores what is missing, newest first, and drops what the branch has lost. */
export async function readFollowedBranch(
  reading: Reading,
  cursor: HistoryCursorRow | null,
): Promise<void> {
  const { projectId, source, write } = reading
  const { head, cutOff } = source
  const isRead = head ? cursor?.head === head && cursor.cutOff === cutOff : cursor?.total === 0
  if (isRead) return
  const plan = (await planAddition(source, cursor)) ?? (await planWhole(reading, cursor))
  const where = { projectId }

  for (const batch of inBatches(plan.outdated, CHANGES_PER_WRITE)) {
    await yieldToRequests()
    await write(async (each) => {
      await db().historyCursor.updateMany({ where, data: { head: null } })
      await deleteChanges(each, batch)
    })
  }
  // With no head, a run that follows an interrupted one compares everything, and so resumes.
  const start = { head: null, cutOff, total: plan.total, remaining: plan.missing.length }
  await write(() =>
    db().historyCursor.upsert({ where, create: { projectId, ...start }, update: start }),
  )
  let hasReverts = false
  for (const batch of inBatches(plan.missing, CHANGES_PER_WRITE)) {
    const changes = await readChanges(source, await withKnownBranches(projectId, batch))
    hasReverts ||= changes.some((each) => each.references.some(({ kind }) => kind === 'reverts'))
    await yieldToRequests()
    await write(async (each) => {
      await putChanges(each, changes)
      await db().historyCursor.update({ where, data: { remaining: { decrement: batch.length } } })
    })
  }

  const reverts = hasReverts || !plan.isAddition ? await findRevertUpdates(projectId) : []
  const reformatting = await listReformatting(source)
  await write(async ({ change: changedAt }) => {
    for (const [id, reverted] of reverts)
      await db().change.update({ where: { id }, data: { ...reverted, changedAt } })
    await db().change.updateMany({
      where: { projectId, commit: { in: reformatting }, isBulk: false },
      data: { isBulk: true, changedAt },
    })
    await db().historyCursor.update({ where, data: { head } })
  })
}

/** Null unless the branch has only grown. It costs the same however long the history is. */
async function planAddition(
  { folder, head, cutOff }: HistorySource,
  cursor: HistoryCursorRow | null,
): Promise<Plan | null> {
  if (!head || !cursor?.head || cursor.cutOff !== cutOff) return null
  if (!(await resolve(folder, cursor.head))) return null
  const graph = await readGraph(folder, [head], cursor.head)
  const oldest = lineFrom(graph, head).at(-1)
  if (!oldest || graph.get(oldest)!.parents[0] !== cursor.head) return null
  const missing = await planChanges(graph, head, cursor.total)
  return { missing, outdated: [], total: cursor.total + missing.length, isAddition: true }
}

async function planWhole(
  { projectId, source: { folder, head, cutOff } }: Reading,
  cursor: HistoryCursorRow | null,
): Promise<Plan> {
  const planned = head ? await planChanges(await readGraph(folder, [head], null), head, 0) : []
  const positions = new Map(planned.map(({ commit, position }) => [commit, position]))
  // What a change merged and touched depends on where a shallow clone ends.
  if (cursor?.cutOff !== cutOff) positions.clear()
  const kept = new Set<string>()
  const outdated: Plan['outdated'] = []
  for await (const { id, commit, position } of storedChanges(projectId)) {
    if (positions.get(commit) === position) kept.add(commit)
    else outdated.push({ id })
  }
  const missing = planned.filter(({ commit }) => !kept.has(commit))
  return { missing, outdated, total: planned.length, isAddition: false }
}

async function* storedChanges(
  projectId: string,
): AsyncGenerator<{ id: string; commit: string; position: number | null }> {
  for (let after = 0; ;) {
    const rows = await db().change.findMany({
      where: { projectId, position: { gt: after } },
      select: { id: true, commit: true, position: true },
      orderBy: { position: 'asc' },
      take: 1000,
    })
    if (rows.length === 0) return
    yield* rows
    after = rows.at(-1)!.position!
    await yieldToRequests()
  }
}

/** After a fast-forward, only the row from before it knows the branch, whose name may be an issue's. */
async function withKnownBranches(
  projectId: string,
  planned: PlannedChange[],
): Promise<PlannedChange[]> {
  const rows = await db().change.findMany({
    where: { projectId, commit: { in: planned.map(({ commit }) => commit) } },
    select: { commit: true, branch: true },
  })
  const branches = new Map(
    rows.flatMap(({ commit, branch }) =>
      branch && !isSharedBranch(branch) ? [[commit, branch]] : [],
    ),
  )
  return planned.map((change) => ({ ...change, branch: branches.get(change.commit) }))
}
