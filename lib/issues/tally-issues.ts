import { singleton } from '@/lib/core/singleton'
import { db } from '@/lib/db/client'

type Tally = Record<'open' | 'closed', number>

const latest = singleton('issue-tallies', () => new Map<string, { change: number; tally: Tally }>())

/** Every page shows these. No issue's row is ever removed, so they hold until one is written. */
export async function tallyIssues(projectId: string): Promise<Tally> {
  const where = { projectId }
  const newest = await db().issue.findFirst({
    where,
    orderBy: { changedAt: 'desc' },
    select: { changedAt: true },
  })
  const change = newest?.changedAt ?? 0
  const known = latest.get(projectId)
  if (known?.change === change) return known.tally

  const groups = await db().issue.groupBy({ by: 'state', where, _count: true })
  const countOf = (state: string): number =>
    groups.find((group) => group.state === state)?._count ?? 0
  const tally = { open: countOf('open'), closed: countOf('closed') }
  latest.set(projectId, { change, tally })
  return tally
}
