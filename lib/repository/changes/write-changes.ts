import { inBatches, unique } from '@/lib/core/lists'
import { redact } from '@/lib/core/secrets/redact'
import { db } from '@/lib/db/client'
import { insertRows } from '@/lib/db/insert-rows'
import type { Write } from '@/lib/projects/write-project'
import type { NewChange } from './describe-change'
import { isSharedBranch } from './merge-message'
import type { Copy } from './plan-branches'
import { issuesInBranch } from './references'

/** Adds changes. One that was stored while its branch was not merged is replaced. */
export async function putChanges(write: Write, changes: NewChange[]): Promise<void> {
  const { projectId, change: changedAt } = write
  const replaced = await db().change.findMany({
    where: { projectId, commit: { in: changes.map(({ commit }) => commit) } },
    select: { id: true },
  })
  await deleteChanges(write, replaced)

  const rows = changes.map(({ files, branchCommits, references, ...change }) => {
    const owner = { changeId: crypto.randomUUID(), projectId }
    return {
      change: { ...change, id: owner.changeId, projectId, changedAt },
      // Names that are not UTF-8 may read alike.
      files: [...new Map(files.map((file) => [file.path, { ...file, ...owner }])).values()],
      commits: branchCommits.map((commit) => ({ commit, ...owner })),
      references: references.map((reference) => ({ ...reference, ...owner })),
    }
  })
  await insertRows(
    'Change',
    rows.map(({ change }) => change),
  )
  await insertRows(
    'ChangeFile',
    rows.flatMap(({ files }) => files),
  )
  await insertRows(
    'BranchCommit',
    rows.flatMap(({ commits }) => commits),
  )
  await insertRows(
    'ChangeReference',
    rows.flatMap(({ references }) => references),
  )
  if (rows.length > 0) write.emit({ type: 'history.changed', count: rows.length })
}

/** A squash does not say which branch it came from, and that name may be an issue's. */
export async function nameBranches(
  { projectId, change, emit }: Write,
  copies: Copy[],
): Promise<void> {
  const named = copies.filter(({ branch }) => !isSharedBranch(branch))
  for (const batch of inBatches(named, 500)) {
    const branchOf = new Map(batch.map(({ commit, branch }) => [commit, branch]))
    const rows = await db().change.findMany({
      where: { projectId, commit: { in: [...branchOf.keys()] }, branch: null },
      select: { id: true, commit: true, isByBot: true, references: true },
    })
    for (const { id, commit, isByBot, references } of rows) {
      const branch = redact(branchOf.get(commit)!)
      const create = unique(isByBot ? [] : issuesInBranch(branch).map(({ target }) => target))
        .filter((target) => !references.some((known) => known.target === target))
        .map((target) => ({ projectId, kind: 'mentions', target }))
      await db().change.update({
        where: { id },
        data: { branch, changedAt: change, references: { create } },
      })
    }
    if (rows.length > 0) emit({ type: 'history.changed', count: rows.length })
  }
}

export async function deleteChanges(
  { projectId, change, emit }: Write,
  changes: { id: string }[],
): Promise<void> {
  for (const batch of inBatches(changes, 500)) {
    await db().change.deleteMany({ where: { id: { in: batch.map(({ id }) => id) } } })
    await db().tombstone.createMany({
      data: batch.map(({ id }) => ({ id, projectId, changedAt: change })),
    })
  }
  if (changes.length > 0) emit({ type: 'history.changed', count: changes.length })
}

export async function forgetHistory(write: Write): Promise<void> {
  const where = { projectId: write.projectId }
  await deleteChanges(write, await db().change.findMany({ where, select: { id: true } }))
  await db().historyCursor.deleteMany({ where })
  // A run that is under way finds itself overtaken, and an earlier failure is forgotten.
  await db().job.deleteMany({ where: { ...where, kind: 'read-history' } })
}

/** After a secret has left a change's text, since a piece of it may have looked like an id. */
export async function dropLostReferences({ projectId }: Write, commit: string): Promise<void> {
  const { id, title, body, branch, references } = await db().change.findUniqueOrThrow({
    where: { projectId_commit: { projectId, commit } },
    include: { references: true },
  })
  const text = [title, body, branch].join('\n').toLowerCase()
  const lost = references
    .map(({ target }) => target)
    .filter((target) => /^[^#]*[-_][^#]*$/.test(target) && !text.includes(target))
  await db().changeReference.deleteMany({ where: { changeId: id, target: { in: lost } } })
}
