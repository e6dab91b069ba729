// The entries that cite what a change removes or renames.
import { groupBy, inBatches, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { Anchor } from '@/lib/db/records/anchor'
import type { Applies } from '@/lib/model/applies'
import { formatEntryKey } from '@/lib/model/entry'
import { git } from '@/lib/repository/git'
import { hasDefinition, lastNameOf, type Work, type WorkFile } from './open-work'
import { PATHS_PER_QUERY } from './place-paths'

/** The most used first. */
export async function findOutdated(work: Work): Promise<Applies['outdated']> {
  const added = work.files.flatMap(({ definitions }) => definitions?.added ?? [])
  const newPaths = work.files.flatMap(({ diff }) =>
    diff?.newPath && diff.newPath !== diff.oldPath ? diff.newPath : [],
  )
  const lost = [
    ...work.files.flatMap((file) =>
      file.anchors.filter((anchor) =>
        anchor.definition
          ? losesDefinition(file, anchor, added)
          : losesFile(file, anchor, newPaths),
      ),
    ),
    ...(await onEmptiedFolders(work)),
  ]
  const byEntry = groupBy(lost, ({ entryId }) => entryId)
  const rows = []
  for (const ids of inBatches([...byEntry.keys()], PATHS_PER_QUERY)) {
    const select = { id: true, number: true, title: true, timesApplied: true }
    rows.push(...(await db().entry.findMany({ where: { id: { in: ids } }, select })))
  }
  return rows
    .sort((a, b) => b.timesApplied - a.timesApplied || a.number - b.number)
    .map(({ id, number, title }) => ({
      id: formatEntryKey(number),
      title,
      names: unique(byEntry.get(id)!.map(({ name }) => name)),
    }))
}

function losesDefinition({ definitions }: WorkFile, anchor: Anchor, added: string[]): boolean {
  const definition = anchor.definition!
  if (!definitions || !hasDefinition(definitions.removed, definition)) return false
  if (hasDefinition(added, definition)) return false
  const name = lastNameOf(definition)
  if (!added.some((other) => lastNameOf(other) === name)) return true
  // It has another owner. That outdates `Ledger.settle` if Ledger goes, and not if it may inherit it.
  const owner = definition.slice(0, -name.length - 1)
  return (
    anchor.name.endsWith(`${owner}.${name}`) &&
    hasDefinition(definitions.removed, owner) &&
    !hasDefinition(added, owner)
  )
}

function losesFile(
  { diff }: WorkFile,
  { name, path, target }: Anchor,
  newPaths: string[],
): boolean {
  if (!diff?.oldPath || diff.newPath === diff.oldPath) return false
  // What a lead has tied it to follows the file, and its text may not have the path at all.
  if (target) return diff.newPath === null
  // `ledger.py` is still right when the file moves to another folder.
  const fits = (file: string): boolean => `/${file}`.endsWith(`/${name}`)
  return (path === diff.oldPath || fits(diff.oldPath)) && !newPaths.some(fits)
}

async function onEmptiedFolders({ files, folderAnchors, openCode }: Work): Promise<Anchor[]> {
  const diffs = files.flatMap(({ diff }) => diff ?? [])
  const left = new Set(
    diffs.flatMap(({ oldPath, newPath }) => (oldPath !== newPath && oldPath) || []),
  )
  const emptied: Anchor[] = []
  for (const [folder, anchors] of groupBy(folderAnchors, ({ path }) => `${path}/`)) {
    if (![...left].some((path) => path.startsWith(folder))) continue
    if (diffs.some(({ newPath }) => newPath?.startsWith(folder))) continue
    const history = (await openCode())?.history
    if (!history) break
    const list = ['--literal-pathspecs', 'ls-tree', '-r', '-z', '--name-only', history.head]
    const inside = (await git(history.folder, [...list, '--', folder])).split('\0')
    if (inside.every((path) => !path || left.has(path))) emptied.push(...anchors)
  }
  return emptied
}
