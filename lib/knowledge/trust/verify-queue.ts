import type { Access } from '@/lib/access/authorize'
import { isAppError } from '@/lib/core/app-error'
import { sum, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { countEntries } from '@/lib/db/count-entries'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import type { Prisma } from '@/lib/db/rows'
import { SERVED } from '@/lib/model/entry'
import type { Code } from '@/lib/repository/names/code'
import { diffPlaces } from '@/lib/repository/names/diff-places'
import { openCode } from '@/lib/repository/names/open-code'
import { toShownDiff, type ShownDiff } from '@/lib/repository/shown-diff'
import { dependsOnCode, findStaleness, type Staleness } from './staleness'

const WITHHELD = { status: 'active', validity: 'unverified' } as const
const DRIFTED_BUT_SERVED = { ...SERVED, driftLevel: 'drifted' } as const
/** In the queue, but not counted. */
const HINTED = { ...SERVED, driftLevel: 'changed' } as const

export const NEEDS_VERIFYING: Prisma.EntryWhereInput = { OR: [WITHHELD, DRIFTED_BUT_SERVED] }

const MOST_USED_FIRST: Prisma.EntryOrderByWithRelationInput[] = [
  { timesApplied: 'desc' },
  { retention: 'desc' },
  { number: 'asc' },
]

export interface CodeChanges extends ShownDiff {
  commit?: string
  /** Why the repository could not be read. */
  error?: string
}

/** Each part by itself, which an index covers. */
export async function countNeedsVerifying(projectId: string): Promise<number> {
  const parts = [WITHHELD, DRIFTED_BUT_SERVED].map((part) => countEntries({ projectId, ...part }))
  return sum(await Promise.all(parts))
}

/** The withheld entries, then the drifted ones that are served, then the hints. `most` is of each. */
export async function listQueue({ project }: Access, most?: number): Promise<Entry[]> {
  const parts = [WITHHELD, DRIFTED_BUT_SERVED, HINTED].map((part) =>
    db().entry.findMany({
      where: { projectId: project.id, ...part },
      orderBy: MOST_USED_FIRST,
      take: most,
    }),
  )
  return (await Promise.all(parts)).flat().map(toEntry)
}

/** Only those that are withheld. */
export async function listUnverified({ project }: Access): Promise<Entry[]> {
  const rows = await db().entry.findMany({
    where: { projectId: project.id, ...WITHHELD },
    orderBy: [{ retention: 'desc' }, { number: 'asc' }],
  })
  return rows.map(toEntry)
}

/** Withheld or not, the most used first. */
export async function listDrifted({ project }: Access): Promise<Entry[]> {
  const rows = await db().entry.findMany({
    where: { projectId: project.id, status: 'active', driftLevel: 'drifted' },
    orderBy: [{ retention: 'desc' }, { number: 'asc' }],
  })
  return rows.map(toEntry)
}

/** Served entries that are tied to code which could not be compared, as in a shallow checkout. */
export async function listUnchecked({ project }: Access): Promise<Entry[]> {
  const rows = await db().entry.findMany({
    where: { projectId: project.id, ...SERVED, isChecked: false },
    orderBy: { number: 'asc' },
  })
  return rows.map(toEntry).filter(dependsOnCode)
}

/** What changed in the code since the entry was last known to be true. */
export async function codeChangesFor({ project }: Access, entry: Entry): Promise<CodeChanges> {
  try {
    const code = await openCode(project)
    if (!code) return { lines: [], omitted: 0 }
    const findings = await findStaleness(entry, code, new Date())
    const diffs = await Promise.all(findings.map((finding) => diffOf(code, finding)))
    return { commit: code.history.head, ...toShownDiff(unique(diffs).join('')) }
  } catch (error) {
    if (!isAppError(error)) throw error
    return { lines: [], omitted: 0, error: error.message }
  }
}

async function diffOf(code: Code, { pin, now }: Staleness): Promise<string> {
  if (!pin) return ''
  const { history } = code
  const before = { ...pin, rev: (await history.baseOf(pin.rev)) ?? history.head }
  const after = now ? { ...now, rev: history.head } : null
  const isElsewhere = pin.definition !== null || (now && now.path !== pin.path)
  const diff = isElsewhere ? await diffPlaces(code, before, after) : ''
  // A folder has no text to compare, nor has a definition that the parser does not find.
  return /^[-+]/m.test(diff) ? diff : history.diff(pin.rev, pin.path)
}
