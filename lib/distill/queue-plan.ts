import { hashOf } from '@/lib/core/hash'
import { oneLine } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import { contentHash } from '@/lib/entries/content-hash'
import type { Write } from '@/lib/projects/write-project'
import { recordDecision } from '@/lib/review/decide'
import { formatProposalKey, type Evidence, type ProposalDraft } from '@/lib/review/proposal-model'
import { requireProposal } from '@/lib/review/stored-proposal'
import {
  findRefusals,
  insertProposal,
  proposalHash,
  type NewProposal,
} from '@/lib/review/write-proposals'
import type { Change, Plan } from './consult-library'
import {
  CONFIDENCE_BY_SUPPORT,
  pointsOf,
  type Finding,
  type Quote,
  type Support,
} from './distiller'
import type { Conversation } from './stored-conversation'
import { saysNoMoreThan } from './subject-terms'

const SUPPORT_TEXT: Record<Support, string> = {
  repeated: 'It was confirmed several times.',
  confirmed: 'It was confirmed to work.',
  clear: 'It was explained, with a clear effect.',
  stated: 'It was stated once.',
  uncertain: 'Nobody confirmed it.',
  speculative: 'It is a guess.',
}

interface Earlier {
  key: string
  status: string
  action: string
  conversationId: string | null
  contentHash: string
  draft: ProposalDraft
  points: Quote[]
  decision: string
}

/** Queues a proposal, unless the same was proposed, rejected or purged before. Then it says so. */
export async function queuePlan(
  write: Write,
  conversation: Conversation,
  plan: Plan,
): Promise<{ isQueued: boolean; reason: string }> {
  if ('refusal' in plan) {
    if (plan.finding.flaw === 'refuted') await withdrawRefuted(write, conversation, plan.finding)
    return { isQueued: false, reason: plan.refusal }
  }
  const { finding, change } = plan
  const proposal = proposalOf(conversation, finding, change)
  const hash = proposalHash(proposal)

  const twin = (await earlierProposals(write)).find(
    (earlier) => earlier.contentHash === hash || isTwin(earlier, finding, change),
  )
  if (twin) {
    const isListed = twin.conversationId === conversation.id && twin.status !== 'rejected'
    return { isQueued: false, reason: isListed ? '' : twin.decision }
  }
  const hashes = [hash, contentHash(change.own.content), ...pointsOf(finding.quotes).map(quoteHash)]
  const [refusal] = (await findRefusals(write.projectId, hashes)).values()
  if (refusal) return { isQueued: false, reason: refusal }

  await insertProposal(write, proposal)
  return { isQueued: true, reason: '' }
}

export function quoteHash({ text }: Quote): string {
  return hashOf(['quote', folded(text)])
}

function proposalOf(conversation: Conversation, finding: Finding, change: Change): NewProposal {
  const { action, targets, content, own } = change
  const { key, title, issue } = conversation
  const source = {
    derived: own.derived,
    learnedFrom: `Conversation ${key}`,
    sourceIssue: issue?.key ?? null,
  }
  const keys = targets.map((entry) => entry.key).join(' and ')
  const support = SUPPORT_TEXT[finding.support]
  const texts = {
    create: `Nothing in the library covers this. ${support}`,
    update: `It adds to ${keys}. ${support}`,
    merge: `${keys} each hold part of this topic. ${support}`,
    archive: `Outdated, by conversation ${key}: ${own.content.body || own.content.title || title}`,
  }
  // In an entry that has its own, they get a folder, so that they replace none.
  const folder = action === 'create' ? '' : `${key}/`
  return {
    action,
    targets,
    origin: conversation.distiller,
    conversationId: conversation.id,
    draft:
      action === 'create'
        ? { content, source, confidence: CONFIDENCE_BY_SUPPORT[finding.support] }
        : { content },
    evidence: { text: texts[action], quotes: finding.quotes },
    artifacts: (content ? finding.artifacts : []).map(({ path, text }) => ({
      path: folder + path,
      bytes: new TextEncoder().encode(text),
    })),
  }
}

/** It rests on the same words, or says in other words what one that waits or was rejected says. */
function isTwin(earlier: Earlier, finding: Finding, { action, own }: Change): boolean {
  if ((earlier.action === 'archive') !== (action === 'archive')) return false
  if (quotesTheSame(earlier, finding)) return true
  const { content } = earlier.draft
  return (
    earlier.status !== 'approved' && content !== undefined && saysNoMoreThan(own.content, content)
  )
}

function quotesTheSame({ points }: Earlier, { quotes }: Finding): boolean {
  const isQuoted = ({ text }: Quote): boolean =>
    points.some((point) =>
      [
        [point.text, text],
        [text, point.text],
      ].some(([a, b]) => folded(a!).includes(folded(b!))),
    )
  return pointsOf(quotes).every(isQuoted)
}

/** The conversation has grown, and the fix that was proposed from its first part did not hold. */
async function withdrawRefuted(
  write: Write,
  { id }: Conversation,
  finding: Finding,
): Promise<void> {
  const refuted = (await earlierProposals(write, id)).filter(
    (earlier) => earlier.status === 'waiting' && quotesTheSame(earlier, finding),
  )
  for (const { key } of refuted) {
    const reason = 'The conversation went on to show that this fix did not work.'
    await recordDecision(write, await requireProposal(write.projectId, key), {
      status: 'withdrawn',
      reason,
    })
  }
}

async function earlierProposals({ projectId }: Write, conversationId?: string): Promise<Earlier[]> {
  const rows = await db().proposal.findMany({
    where: {
      projectId,
      conversationId,
      OR: [
        { status: { in: ['waiting', 'rejected'] } },
        { status: 'approved', conversationId: { not: null } },
      ],
    },
  })
  return rows.map((row) => {
    const key = formatProposalKey(row.number)
    const decisions: Record<string, string> = {
      waiting: `${key} proposes this already.`,
      approved: `It was approved before, as ${key}.`,
      rejected: `${row.deciderName} rejected it as ${key}: ${row.decisionReason}`,
    }
    const { quotes = [] } = row.evidence as unknown as Evidence
    const draft = row.draft as ProposalDraft
    return { ...row, key, draft, points: pointsOf(quotes), decision: decisions[row.status]! }
  })
}

function folded(text: string): string {
  return oneLine(text).toLowerCase()
}
