import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { issueTitle } from '@/lib/model/issue'
import type { Candidate } from '@/lib/ranking/hit'
import type { SearchHit } from '@/lib/ranking/search'
import { searchChanges, searchEntries, searchIssues } from './search-project'

export interface SearchResult {
  key: string
  sourceId: string | null
  title: string
  score: number
  isById: boolean
}

type Among = 'entries' | 'all entries' | 'issues' | 'changes'

/** The best served entries, entries of any status, issues or changes, with their titles. */
export async function quickSearch(
  access: Access,
  text: string,
  { among, limit }: { among: Among; limit: number },
): Promise<SearchResult[]> {
  const hits = (await findHits(access, text, among)).slice(0, limit)
  const ids = hits.map(({ item }) => item.id)
  const titles = new Map((await findTitles(ids, among)).map(({ id, title }) => [id, title]))
  return hits.map(({ item: { id, key, sourceId = null }, score, isById = false }) => ({
    key,
    sourceId,
    title: issueTitle({ key, title: titles.get(id) ?? '' }),
    score,
    isById,
  }))
}

async function findHits(
  access: Access,
  text: string,
  among: Among,
): Promise<SearchHit<Candidate & { sourceId?: string | null }>[]> {
  if (among === 'issues') return (await searchIssues(access, text)).hits
  if (among === 'changes') return (await searchChanges(access, text)).hits
  const { hits } = await searchEntries(access, text)
  return hits.filter(({ item }) => item.isServed || among === 'all entries')
}

function findTitles(ids: string[], among: Among): Promise<{ id: string; title: string }[]> {
  const query = { where: { id: { in: ids } }, select: { id: true, title: true } } as const
  if (among === 'issues') return db().issue.findMany(query)
  return among === 'changes' ? db().change.findMany(query) : db().entry.findMany(query)
}
