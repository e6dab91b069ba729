import { db } from '@/lib/db/client'
import { asJson } from '@/lib/db/rows'
import { contentHash } from '@/lib/knowledge/entries/content-hash'
import { requireProposal } from '@/lib/knowledge/proposals/stored-proposal'
import {
  findRefusals,
  insertProposal,
  proposalHash,
  type NewProposal,
} from '@/lib/knowledge/proposals/write-proposals'
import { recordDecision } from '@/lib/knowledge/review/decide'
import type { Write } from '@/lib/projects/write-project'
import type { Change, Plan } from './consult-library'
import { CONFIDENCE_BY_SUPPORT, isOverturned, type Finding, type Support } from './distiller'
import { folded, isOfFault, quotedBy, quoteHashes, type EarlierProposal } from './earlier-proposals'
import { gistOf, saysNoMoreThan } from './gist'
import { BLANK, type Conversation } from './stored-conversation'

/** A shorter one may be said of any fault. */
const LEAST_SENTENCE_LENGTH = 20

const SUPPORT_TEXT: Record<Support, string> = {
  repeated: 'It was confirmed several times.',
  confirmed: 'It was confirmed to work.',
  clear: 'It was explained, with a clear effect.',
  stated: 'It was stated once.',
  uncertain: 'Nobody confirmed it.',
  speculative: 'It is a guess.',
}

/** Queues a proposal, unless the same was proposed, rejected or purged before. Then it says so. */
export async function queuePlan(
  write: Write,
  conversation: Conversation,
  plan: Plan,
  earlier: EarlierProposal[],
): Promise<{ isQueued: boolean; reason: string }> {
  const quoted = quotedBy(plan.finding.quotes)
  const drawnFrom = (plan.finding.drawnFrom ?? []).map(folded).filter(isLongEnough)
  const isItsOwn = (other: EarlierProposal): boolean =>
    other.conversationId === conversation.id &&
    (quotesTheSame(other, quoted) || isOtherPick(other, quoted, drawnFrom))
  if ('refusal' in plan) {
    const overturned = earlier.filter(
      (other) => isOverturned(plan.finding) && other.status === 'waiting' && isItsOwn(other),
    )
    for (const other of overturned) {
      await withdraw(write, other.key, plan.finding)
      earlier.splice(earlier.indexOf(other), 1)
    }
    return { isQueued: false, reason: plan.refusal }
  }

  // What is left around the words that a lead purged must not bring the lesson back.
  if (plan.finding.drawnFrom?.some((sentence) => sentence.includes(BLANK)))
    return { isQueued: false, reason: 'Part of what was said about it has been purged.' }

  const { action, own } = plan.change
  const proposal = proposalOf(conversation, plan.finding, plan.change)
  const hash = proposalHash(proposal)
  const gist = gistOf(own.content)
  // It rests on the same words, or says in other words what one that waits or was rejected says.
  const isTwin = (other: EarlierProposal): boolean =>
    other.gist !== null &&
    (isItsOwn(other) ||
      quotesTheSame(other, quoted) ||
      (other.status !== 'approved' && saysNoMoreThan(gist, other.gist)))
  const twin = earlier.find(
    (other) => other.contentHash === hash || (action !== 'archive' && isTwin(other)),
  )
  if (twin) {
    if (isItsOwn(twin) && twin.status === 'waiting' && quotesTheSame(twin, quoted))
      await strengthen(write, twin.key, proposal)
    return {
      isQueued: false,
      reason: isItsOwn(twin) && twin.status !== 'rejected' ? '' : twin.decision,
    }
  }
  const hashes = [hash, contentHash(own.content), ...quoteHashes(plan.finding.quotes)]
  const [refusal] = (await findRefusals(write.projectId, hashes)).values()
  if (refusal) return { isQueued: false, reason: refusal }

  const queued = await insertProposal(write, proposal)
  const decision = `${queued.key} proposes this already.`
  earlier.push({
    ...queued,
    quoted,
    decision,
    isOfFault: isOfFault(plan.finding.quotes),
    gist: action === 'archive' ? null : gist,
  })
  return { isQueued: true, reason: '' }
}

function proposalOf(conversation: Conversation, finding: Finding, change: Change): NewProposal {
  const { action, targets, opposed = [], content, own } = change
  const { key, issue } = conversation
  const source = {
    derived: own.derived,
    learnedFrom: `Conversation ${key}`,
    sourceIssue: issue?.key ?? null,
  }
  const keys = keysOf(targets)
  const support = SUPPORT_TEXT[finding.support]
  const texts = {
    create:
      opposed.length > 0
        ? `It seems to say the opposite of ${keysOf(opposed)}, which approving it leaves in place. ${support}`
        : `Nothing in the library covers this. ${support}`,
    update: `It adds to ${keys}. ${support}`,
    merge: `${keys} each hold part of this topic. ${support}`,
    archive: `Conversation ${key} shows that it is outdated.`,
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

function keysOf(entries: Change['targets']): string {
  return entries.map(({ key }) => key).join(' and ')
}

function quotesTheSame(earlier: EarlierProposal, quoted: string[]): boolean {
  return quoted.every((text) =>
    earlier.quoted.some((other) => other.includes(text) || text.includes(other)),
  )
}

/** As the conversation grows, or after an upgrade, other sentences are picked to tell of one fault. */
function isOtherPick(earlier: EarlierProposal, quoted: string[], drawnFrom: string[]): boolean {
  const sentences = earlier.isOfFault ? drawnFrom : drawnFrom.length > 0 ? quoted : []
  return earlier.quoted.some((other) => sentences.some((text) => other.includes(text)))
}

function isLongEnough(sentence: string): boolean {
  return sentence.length >= LEAST_SENTENCE_LENGTH
}

/** The conversation has grown, and what was proposed from its first part did not hold. */
async function withdraw(write: Write, key: string, { flaw }: Finding): Promise<void> {
  const reason =
    flaw === 'refuted'
      ? 'The conversation went on to show that this fix did not work.'
      : 'The conversation went on to take this back.'
  await recordDecision(write, await requireProposal(write.projectId, key), {
    status: 'withdrawn',
    reason,
  })
}

/** The conversation has grown, and now confirms what was proposed from its first part. */
async function strengthen(
  write: Write,
  key: string,
  { draft, evidence }: NewProposal,
): Promise<void> {
  const { id, draft: before } = await requireProposal(write.projectId, key)
  const { confidence = 0 } = draft
  if (confidence <= (before.confidence ?? Infinity)) return
  await db().proposal.update({
    where: { id },
    data: { draft: asJson({ ...before, confidence }), evidence: asJson(evidence) },
  })
  write.emit({ type: 'proposal.changed', proposal: { id, key } })
}
