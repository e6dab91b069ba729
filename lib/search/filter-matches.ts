import { inBatches, inOrderOf } from '@/lib/core/lists'
import type { Candidate } from '@/lib/ranking/hit'

const IDS_PER_QUERY = 5000

/** The rows that `find` keeps of some search hits, still best first. */
export async function filterMatches<Row extends { id: string }>(
  hits: { item: Candidate }[],
  find: (ids: string[]) => Promise<Row[]>,
): Promise<Row[]> {
  const ids = hits.map(({ item }) => item.id)
  const rows: Row[][] = []
  for (const batch of inBatches(ids, IDS_PER_QUERY)) rows.push(await find(batch))
  return inOrderOf(ids, rows.flat())
}
