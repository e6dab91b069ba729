import { citationOf } from '@/lib/distill/citations'
import { warningsOf } from './read-proposals'
import type { Proposal } from './stored-proposal'

/** A proposal as scripts see it. Its keys are a promise: add to them, and change none. */
export async function proposalJson(proposal: Proposal): Promise<object> {
  const { confidence, content } = proposal.draft
  return {
    id: proposal.key,
    action: proposal.action,
    status: proposal.status,
    title: proposal.title,
    evidence: proposal.evidence,
    conversation: (await citationOf(proposal))?.key ?? null,
    entries: proposal.targets.map(({ entry }) => entry.key),
    content: content ?? null,
    confidence: confidence === undefined ? null : confidence / 100,
    warnings: warningsOf(proposal),
    origin: proposal.origin,
    author: proposal.actorName,
    createdAt: proposal.createdAt,
    snoozedUntil: proposal.snoozedUntil,
  }
}
