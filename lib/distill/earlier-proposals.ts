import { projectCache } from '@/lib/core/cache'
import { hashOf } from '@/lib/core/hash'
import { inBatches } from '@/lib/core/lists'
import { oneLine } from '@/lib/core/wording'
import { yieldToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import {
  draftSchema,
  evidenceSchema,
  formatProposalKey,
} from '@/lib/knowledge/proposals/proposal-model'
import type { Quote } from '@/lib/model/stored-conversation'
import { mainQuotesOf } from './distiller'
import { gistOf, type Gist } from './gist'

/** What a proposal says, which never changes. */
interface ProposalSummary {
  gist: Gist | null
  quoted: string[]
  isOfFault: boolean
}

export interface EarlierProposal extends ProposalSummary {
  key: string
  status: string
  action: string
  conversationId: string | null
  contentHash: string
  /** What to tell someone whose finding it makes needless. */
  decision: string
}

/** By proposal. Parsing thousands again for each conversation would take seconds. */
const summaries = projectCache<Map<string, ProposalSummary>>('proposal-summaries')

/** Those that wait or were rejected, and those approved from a conversation. */
export async function listEarlierProposals(projectId: string): Promise<EarlierProposal[]> {
  const rows = await db().proposal.findMany({
    where: {
      projectId,
      OR: [
        { status: { in: ['waiting', 'rejected'] } },
        { status: 'approved', conversationId: { not: null } },
      ],
    },
    omit: { draft: true, evidence: true },
  })
  const known = await summariesOf(
    projectId,
    rows.map(({ id }) => id),
  )
  return rows.flatMap((row) => {
    const key = formatProposalKey(row.number)
    const summary = known.get(row.id)
    const decisions: Record<string, string> = {
      waiting: `${key} proposes this already.`,
      approved: `It was approved before, as ${key}.`,
      rejected: `${row.deciderName} rejected it as ${key}: ${row.decisionReason}`,
    }
    return summary ? { ...row, ...summary, key, decision: decisions[row.status]! } : []
  })
}

/** The words that state a finding, with letter case and spacing taken out. */
export function quotedBy(quotes: Quote[]): string[] {
  return mainQuotesOf(quotes).map(({ text }) => folded(text))
}

export function folded(text: string): string {
  return oneLine(text).toLowerCase()
}

export function isOfFault(quotes: Quote[]): boolean {
  return quotes.some(({ shows }) => shows === 'cause' || shows === 'fix')
}

export function quoteHashes(quotes: Quote[]): string[] {
  return quotedBy(quotes).map((text) => hashOf(['quote', text]))
}

async function summariesOf(
  projectId: string,
  ids: string[],
): Promise<Map<string, ProposalSummary>> {
  const before = summaries.get(projectId)
  const current = new Map<string, ProposalSummary>()
  for (const id of ids) if (before?.has(id)) current.set(id, before.get(id)!)
  for (const batch of inBatches(
    ids.filter((id) => !current.has(id)),
    100,
  )) {
    for (const { id, draft, evidence } of await db().proposal.findMany({
      where: { id: { in: batch } },
    })) {
      const { content } = draftSchema.parse(draft)
      const { quotes = [] } = evidenceSchema.parse(evidence)
      current.set(id, {
        gist: content ? gistOf(content) : null,
        quoted: quotedBy(quotes),
        isOfFault: isOfFault(quotes),
      })
    }
    await yieldToRequests()
  }
  summaries.set(projectId, current)
  return current
}
