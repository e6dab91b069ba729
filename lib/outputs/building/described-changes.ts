import { db } from '@/lib/db/client'
import { changeStateOf, type ChangeState } from '@/lib/model/change'
import { analyse } from '@/lib/ranking/analyse'
import { roleOf } from '@/lib/ranking/files/roles'
import type { ChangeCandidate, FileRole } from '@/lib/ranking/hit'
import { filterMatches } from '@/lib/search/filter-matches'
import type { OutputContext } from './output'
import type { Selection } from './select-hits'

const MOST_FILES = 10
const ROLE_ORDER: FileRole[] = ['source', 'test', 'docs', 'data']

/** A change as an output's JSON has it. */
export interface DescribedChange {
  /** Its commit's full id. */
  id: string
  title: string
  author: string
  committedAt: string
  pullRequest: number | null
  branch: string | null
  state: ChangeState
  revertedBy: string | null
  /** The main ones first, by today's names. */
  files: string[]
  fileCount: number
}

export interface ChangeSelection extends Selection<ChangeCandidate> {
  change: DescribedChange
}

/** The database has the last word, so a change that was lost since the index caught up is dropped. */
export async function withChanges<Selected extends Selection<ChangeCandidate>>(
  context: OutputContext,
  selections: Selected[],
): Promise<(Selected & ChangeSelection)[]> {
  const found = await filterMatches(
    selections.map(({ hit }) => hit),
    (ids) => db().change.findMany({ where: { id: { in: ids } }, omit: { body: true } }),
  )
  const rows = new Map(found.map((row) => [row.id, row]))
  return selections.flatMap((selection) => {
    const row = rows.get(selection.hit.item.id)
    if (!row) return []
    const { commit, title, author, committedAt, pullRequest, branch, revertedBy, fileCount } = row
    const change = {
      id: commit,
      title,
      author,
      committedAt: committedAt.toISOString(),
      pullRequest,
      branch,
      state: changeStateOf(row),
      revertedBy,
      files: mainFilesOf(context, selection.hit.item, title),
      fileCount,
    }
    return [{ ...selection, change }]
  })
}

/** Files that still exist, source before the rest, and then those whose paths the titles speak of. */
function mainFilesOf(
  { index, subject }: OutputContext,
  change: ChangeCandidate,
  title: string,
): string[] {
  const termsOf = (text: string): Set<string> => new Set(analyse(text).map(({ term }) => term))
  const told = termsOf(`${subject.title}\n${title}`)
  return index.history
    .pathsToday(change)
    .toSorted()
    .map((path) => ({
      path,
      isGone: Number(!index.files.named(path)),
      role: ROLE_ORDER.indexOf(roleOf(path)),
      shared: [...termsOf(path)].filter((term) => told.has(term)).length,
    }))
    .sort((a, b) => a.isGone - b.isGone || a.role - b.role || b.shared - a.shared)
    .slice(0, MOST_FILES)
    .map(({ path }) => path)
}
