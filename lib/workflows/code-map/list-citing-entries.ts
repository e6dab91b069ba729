import { groupBy, inOrderOf } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { isOutdated, type CitedPlace } from './cited-places'
import { nodesIn, type CodeNode } from './code-tree'

export interface CitingEntry extends Pick<Entry, 'key' | 'kind' | 'title'> {
  isWithheld: boolean
  /** What it cites here, the outdated first. */
  places: CitedPlace[]
}

export const ENTRIES_PER_PAGE = 15

/** The entries of a file or a folder. Those that have drifted come first, then those that cite most of it. */
export async function listCitingEntries(
  node: CodeNode,
  { page, isDriftedOnly = false }: { page: number; isDriftedOnly?: boolean },
): Promise<{ items: CitingEntry[]; total: number }> {
  const places = nodesIn(node)
    .flatMap(({ cited }) => cited)
    .filter((place) => !isDriftedOnly || isOutdated(place))
  const placesOf = groupBy(places, ({ entryId }) => entryId)
  const ids = [...placesOf.keys()]
    .sort(
      (a, b) =>
        Number(node.driftedIds.has(b)) - Number(node.driftedIds.has(a)) ||
        placesOf.get(b)!.length - placesOf.get(a)!.length ||
        (a < b ? -1 : 1),
    )
    .slice((page - 1) * ENTRIES_PER_PAGE, page * ENTRIES_PER_PAGE)
  const rows = await db().entry.findMany({ where: { id: { in: ids }, status: 'active' } })
  const items = inOrderOf(ids, rows)
    .map(toEntry)
    .map(({ id, key, kind, title, validity }) => ({
      key,
      kind,
      title,
      isWithheld: validity === 'unverified',
      places: distinct(placesOf.get(id)!),
    }))
  return { items, total: placesOf.size }
}

/** An entry may write one thing in several ways. */
function distinct(places: CitedPlace[]): CitedPlace[] {
  const alike = groupBy(places, ({ path, definition, state }) => `${path} ${definition} ${state}`)
  return [...alike.values()]
    .map((each) => each.find(isOutdated) ?? each[0]!)
    .sort((a, b) => Number(isOutdated(b)) - Number(isOutdated(a)))
}
