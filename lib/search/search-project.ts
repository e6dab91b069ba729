import type { Access } from '@/lib/access/authorize'
import type { ChangeCandidate, EntryCandidate, IssueCandidate } from '@/lib/ranking/hit'
import { search, searchWords, type SearchHit } from '@/lib/ranking/search'
import { findChangeIds } from '@/lib/repository/changes/find-change'
import { openEntryIndex, openIndex, SCREEN_PATIENCE_MS } from './open-index'

const COMMENT_WEIGHT = 0.4

interface Found<Item> {
  hits: SearchHit<Item>[]
  isIndexing: boolean
}

/** Entries of every status, best first. */
export async function searchEntries(access: Access, text: string): Promise<Found<EntryCandidate>> {
  const { index, isIndexing } = await openEntryIndex(access)
  const hits = search([{ index: index.entries, weight: 1 }], text)

  // The id of a merged entry leads to its survivor.
  const [first] = hits
  let survivor = first?.isById ? first.item : undefined
  while (survivor?.status === 'merged') survivor = index.entries.get(survivor.successorId ?? '')
  if (!first || !survivor || survivor === first.item) return { hits, isIndexing }
  return {
    hits: [{ ...first, item: survivor }, ...hits.filter(({ item }) => item !== survivor)],
    isIndexing,
  }
}

export async function searchIssues(access: Access, text: string): Promise<Found<IssueCandidate>> {
  const { index, isIndexing } = await openIndex(access, SCREEN_PATIENCE_MS)
  const sources = [
    { index: index.issues, weight: 1 },
    { index: index.comments, weight: COMMENT_WEIGHT },
  ]
  return { hits: search(sources, text), isIndexing }
}

/** By their messages and paths, a commit's id or a pull request. Of equals, the newer comes first. */
export async function searchChanges(access: Access, text: string): Promise<Found<ChangeCandidate>> {
  const { index, isIndexing } = await openIndex(access, SCREEN_PATIENCE_MS)
  const { changes } = index.history
  const byId = (await findChangeIds(access.project.id, text)).flatMap((id) => changes.get(id) ?? [])
  const hits = searchWords([{ index: changes, weight: 1 }], text, byId)
  hits.sort((a, b) => b.score - a.score || b.item.createdAt - a.item.createdAt)
  return { hits, isIndexing }
}
