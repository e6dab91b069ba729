import type { Access } from '@/lib/access/authorize'
import { inOrderOf } from '@/lib/core/lists'
import { pageOf, pageWindow, type Page } from '@/lib/core/paging'
import { shorten } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import { countEntries } from '@/lib/db/count-entries'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import type { Prisma } from '@/lib/db/rows'
import type { EntryFilters } from '@/lib/knowledge/entries/entry-schemas'
import { NEEDS_VERIFYING } from '@/lib/knowledge/trust/verify-queue'
import { hasDrifted } from '@/lib/model/anchor'
import { SERVED } from '@/lib/model/entry'
import { oneLineSummaryOf } from '@/lib/model/entry-gist'
import { HAS_WEAK_GUIDANCE } from '@/lib/model/weak-guidance'
import { filterMatches } from '@/lib/search/filter-matches'
import { searchEntries } from '@/lib/search/search-project'

export type EntryListItem = Pick<
  Entry,
  | 'key'
  | 'version'
  | 'kind'
  | 'status'
  | 'validity'
  | 'title'
  | 'summary'
  | 'category'
  | 'confidence'
  | 'timesApplied'
  | 'hasMissingFiles'
  | 'weakGuidance'
> & {
  updatedAt: string
  hasDrifted: boolean
  /** Its latest confidences, oldest first. */
  trend: number[]
}

const SORT_COLUMNS = {
  updated: 'updatedAt',
  created: 'createdAt',
  confidence: 'confidence',
  retention: 'retention',
  uses: 'timesApplied',
} as const

const WITH_STATUS: Record<EntryFilters['status'], Prisma.EntryWhereInput> = {
  active: { status: 'active' },
  unverified: NEEDS_VERIFYING,
  'weak-guidance': HAS_WEAK_GUIDANCE,
  archived: { status: 'archived' },
  merged: { status: 'merged' },
  all: {},
}

const WITH_TREND = {
  confidenceEvents: { select: { after: true }, orderBy: { position: 'desc' }, take: 12 },
} as const

/** A page of the library. Search results come best first unless a sort is chosen. */
export async function listEntries(
  access: Access,
  filters: EntryFilters,
): Promise<Page<EntryListItem>> {
  const where = whereOf(access, filters)
  const column = SORT_COLUMNS[filters.sort || 'updated']

  if (!filters.q.trim()) {
    const orderBy = [{ [column]: 'desc' }, { number: 'desc' as const }]
    const [rows, total] = await Promise.all([
      db().entry.findMany({ where, orderBy, include: WITH_TREND, ...pageWindow(filters.page) }),
      countEntries(where),
    ])
    return { items: rows.map(toListItem), total, isIndexing: false }
  }

  const { hits, isIndexing } = await searchEntries(access, filters.q)
  const matches = await filterMatches(hits, (ids) =>
    db().entry.findMany({
      where: { ...where, id: { in: ids } },
      select: {
        id: true,
        updatedAt: true,
        createdAt: true,
        confidence: true,
        retention: true,
        timesApplied: true,
      },
    }),
  )
  if (filters.sort) matches.sort((a, b) => Number(b[column]) - Number(a[column]))
  const ids = pageOf(matches, filters.page).map(({ id }) => id)
  const rows = await db().entry.findMany({ where: { id: { in: ids } }, include: WITH_TREND })
  return { items: inOrderOf(ids, rows).map(toListItem), total: matches.length, isIndexing }
}

export async function listWholeEntries(
  { project }: Access,
  scope: 'served' | 'all',
  isWeakOnly = false,
): Promise<Entry[]> {
  const rows = await db().entry.findMany({
    where: {
      projectId: project.id,
      ...(scope === 'served' && SERVED),
      ...(isWeakOnly && HAS_WEAK_GUIDANCE),
    },
    orderBy: { number: 'asc' },
  })
  return rows.map(toEntry)
}

/** Of any status. */
export async function hasEntries({ project }: Access): Promise<boolean> {
  const where = { projectId: project.id }
  return (await db().entry.findFirst({ where, select: { id: true } })) !== null
}

function whereOf({ project }: Access, filters: EntryFilters): Prisma.EntryWhereInput {
  const { status, kind, category, keyword, collection } = filters
  return {
    projectId: project.id,
    ...WITH_STATUS[status],
    ...(collection && { collectionId: collection }),
    ...(kind && { kind }),
    ...(category && { category }),
    ...(keyword && { keywordRows: { some: { keyword: keyword.toLowerCase() } } }),
  }
}

function toListItem({
  confidenceEvents,
  ...row
}: Prisma.EntryGetPayload<{ include: typeof WITH_TREND }>): EntryListItem {
  const entry = toEntry(row)
  const { key, version, kind, status, validity, title, category, confidence, timesApplied } = entry
  return {
    key,
    version,
    kind,
    status,
    validity,
    title,
    category,
    confidence,
    timesApplied,
    summary: shorten(oneLineSummaryOf(entry), 200),
    hasMissingFiles: entry.hasMissingFiles,
    hasDrifted: entry.drift.some(hasDrifted),
    weakGuidance: entry.weakGuidance,
    trend: confidenceEvents.map(({ after }) => after).reverse(),
    updatedAt: entry.updatedAt.toISOString(),
  }
}

export function countActiveEntries({ project }: Access): Promise<number> {
  return countEntries({ projectId: project.id, status: 'active' })
}
