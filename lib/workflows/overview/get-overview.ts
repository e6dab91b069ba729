import type { Access } from '@/lib/access/authorize'
import { groupBy, sum } from '@/lib/core/lists'
import { DAY_MS } from '@/lib/core/time'
import { db } from '@/lib/db/client'
import { countEntries } from '@/lib/db/count-entries'
import { toEntry } from '@/lib/db/records/entry'
import { listCollections } from '@/lib/knowledge/collections/manage-collections'
import { listDuplicates, type DuplicatePair } from '@/lib/knowledge/merging/duplicates'
import type { Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import { listProposals } from '@/lib/knowledge/review/read-proposals'
import { listQueue } from '@/lib/knowledge/trust/verify-queue'
import { hasDrifted, summariseDrift } from '@/lib/model/anchor'
import { formatEntryKey } from '@/lib/model/entry'
import { issueTitle } from '@/lib/model/issue'
import type { OutputKind } from '@/lib/model/output-kinds'
import { textsSchema } from '@/lib/model/stored-entry'
import { outputKindSchema } from '@/lib/model/stored-publication'
import { HAS_WEAK_GUIDANCE, type Weakness } from '@/lib/model/weak-guidance'
import { listWaitingVerdicts, type WaitingVerdict } from '@/lib/workflows/agents/agent-verdicts'

const LISTED = 4
const FALLING_DAYS = 30

export interface Named {
  key: string
  title: string
}

export interface Overview {
  proposals: Pick<Proposal, 'key' | 'title' | 'action'>[]
  agentVerdicts: WaitingVerdict[]
  unverified: (Named & { reason: string })[]
  duplicates: DuplicatePair[]
  falling: (Named & { confidence: number; fall: number })[]
  outdated: (Named & { kind: OutputKind })[]
  outdatedCount: number
  missingFiles: (Named & { files: string[] })[]
  weakGuidance: (Named & { weakness: Weakness })[]
  weakGuidanceCount: number
  overCap: { id: string; name: string; size: number; cap: number }[]
}

/** What needs a lead's attention, the most pressing few of each kind. */
export async function getOverview(access: Access): Promise<Overview> {
  const projectId = access.project.id
  const outdatedOnes = {
    projectId,
    status: 'live',
    outdatedAt: { not: null },
    issue: { state: 'open' },
  }
  const [
    proposals,
    agentVerdicts,
    unverified,
    duplicates,
    falling,
    outdated,
    outdatedCount,
    withFiles,
    weak,
    weakGuidanceCount,
    collections,
  ] = await Promise.all([
    listProposals(access, 'waiting', LISTED),
    listWaitingVerdicts(access, LISTED),
    listQueue(access, LISTED),
    listDuplicates(access, LISTED),
    fallingEntries(projectId),
    db().publication.findMany({
      where: outdatedOnes,
      select: { kind: true, issue: { select: { key: true, title: true } } },
      orderBy: { outdatedAt: 'desc' },
      take: LISTED,
    }),
    db().publication.count({ where: outdatedOnes }),
    db().entry.findMany({
      where: { projectId, status: 'active', hasMissingFiles: true },
      select: { number: true, title: true, missingFiles: true },
      orderBy: { retention: 'desc' },
    }),
    db().entry.findMany({
      where: { projectId, ...HAS_WEAK_GUIDANCE },
      orderBy: [{ retention: 'desc' }, { number: 'asc' }],
      take: LISTED,
    }),
    countEntries({ projectId, ...HAS_WEAK_GUIDANCE }),
    listCollections(access),
  ])
  return {
    proposals: proposals.map(({ key, title, action }) => ({ key, title, action })),
    agentVerdicts,
    unverified: unverified
      .filter(({ validity, drift }) => validity === 'unverified' || drift.some(hasDrifted))
      .slice(0, LISTED)
      .map((entry) => ({
        ...named(entry),
        reason: entry.unverifiedReason ?? summariseDrift(entry.drift),
      })),
    duplicates,
    falling,
    outdated: outdated.map(({ kind, issue }) => ({
      key: issue.key,
      title: issueTitle(issue),
      kind: outputKindSchema.parse(kind),
    })),
    outdatedCount,
    missingFiles: withFiles.map((entry) => ({
      ...named(entry),
      files: textsSchema.parse(entry.missingFiles),
    })),
    weakGuidance: weak.map((entry) => ({
      ...named(entry),
      weakness: toEntry(entry).weakGuidance!,
    })),
    weakGuidanceCount,
    overCap: collections.flatMap(({ id, name, size, cap }) =>
      cap !== null && size > cap ? [{ id, name, size, cap }] : [],
    ),
  }
}

/** Active entries that feedback has lowered of late, the furthest first. */
async function fallingEntries(projectId: string): Promise<Overview['falling']> {
  const events = await db().confidenceEvent.findMany({
    where: {
      createdAt: { gte: new Date(Date.now() - FALLING_DAYS * DAY_MS) },
      event: { in: ['helped', 'hurt', 'reversed'] },
      entry: { projectId, status: 'active' },
    },
    select: {
      entryId: true,
      before: true,
      after: true,
      entry: { select: { number: true, title: true, confidence: true } },
    },
  })
  return Array.from(groupBy(events, ({ entryId }) => entryId).values(), (ofEntry) => ({
    ...named(ofEntry[0]!.entry),
    confidence: ofEntry[0]!.entry.confidence,
    fall: sum(ofEntry.map(({ before, after }) => before! - after)),
  }))
    .filter(({ fall }) => fall > 0)
    .sort((a, b) => b.fall - a.fall)
}

function named({ number, title }: { number: number; title: string }): Named {
  return { key: formatEntryKey(number), title }
}
