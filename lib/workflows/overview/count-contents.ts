import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { countEntries } from '@/lib/db/count-entries'
import { tallyIssues } from '@/lib/issues/tally-issues'
import { suggestedPairs } from '@/lib/knowledge/merging/duplicates'
import { inQueue } from '@/lib/knowledge/review/read-proposals'
import { countNeedsVerifying } from '@/lib/knowledge/trust/verify-queue'
import { waitingVerdicts } from '@/lib/workflows/agents/agent-verdicts'
import { inTriage } from '@/lib/workflows/triage/triage-queue'

export interface ProjectCounts {
  activeEntries: number
  openIssues: number
  proposals: number
  /** Withheld, or drifted. */
  unverified: number
  duplicates: number
  agentVerdicts: number
  triage: number
}

export async function countContents({
  project: { id: projectId },
}: Access): Promise<ProjectCounts> {
  const [
    activeEntries,
    { open: openIssues },
    proposals,
    unverified,
    duplicates,
    agentVerdicts,
    triage,
  ] = await Promise.all([
    countEntries({ projectId, status: 'active' }),
    tallyIssues(projectId),
    db().proposal.count({ where: { projectId, ...inQueue('waiting') } }),
    countNeedsVerifying(projectId),
    db().duplicate.count({ where: suggestedPairs(projectId) }),
    db().agentVerdict.count({ where: waitingVerdicts(projectId) }),
    db().triageItem.count({ where: inTriage(projectId) }),
  ])
  return { activeEntries, openIssues, proposals, unverified, duplicates, agentVerdicts, triage }
}
