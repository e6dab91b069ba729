import { db } from '@/lib/db/client'
import { asJson } from '@/lib/db/rows'
import type { Turn } from '@/lib/formats/conversations/transcript'
import { evidenceSchema, formatProposalKey } from '@/lib/knowledge/proposals/proposal-model'
import { requireProposal } from '@/lib/knowledge/proposals/stored-proposal'
import { recordDecision } from '@/lib/knowledge/review/decide'
import type { Quote } from '@/lib/model/stored-conversation'
import type { Write } from '@/lib/projects/write-project'
import type { Revision } from './revise-turns'
import { toConversation, turnsOf, type Conversation } from './stored-conversation'

const WITHDRAWN = 'The turns that it quotes were rewound, or are now read differently.'

/** Takes out the turns that have to be stored anew, and mends what pointed at them. */
export async function applyRevision(
  write: Write,
  conversation: Conversation,
  revision: Revision,
): Promise<Conversation> {
  const { id } = conversation
  const { keptCount } = revision
  await moveQuotes(write, conversation, revision)
  await db().turn.deleteMany({ where: { conversationId: id, position: { gt: keptCount } } })
  const { distilledTurns, skipped } = toConversation(
    await db().conversation.findUniqueOrThrow({ where: { id } }),
  )
  const row = await db().conversation.update({
    where: { id },
    data: {
      turnCount: keptCount,
      skipped: asJson(skipped.filter(({ turn }) => turn !== null && turn <= keptCount)),
      ...(distilledTurns >= keptCount && { distilledTurns: keptCount, distilledOffset: 0 }),
    },
  })
  return toConversation(row)
}

/** A waiting proposal whose evidence is gone is withdrawn. What a person has decided stays. */
async function moveQuotes(
  write: Write,
  conversation: Conversation,
  { keptCount, turns }: Revision,
): Promise<void> {
  for (const row of await db().proposal.findMany({ where: { conversationId: conversation.id } })) {
    const evidence = evidenceSchema.parse(row.evidence)
    if (!evidence.quotes?.some(({ turn }) => turn > keptCount)) continue
    const quotes: Quote[] = []
    let holds = true
    for (const quote of evidence.quotes) {
      if (quote.turn <= keptCount) {
        quotes.push(quote)
        continue
      }
      const [before] = await turnsOf(conversation, { skip: quote.turn - 1, take: 1 })
      const hasWords = ({ text }: Turn): boolean => text.includes(quote.text)
      const same = turns.findIndex(
        (turn, at) =>
          at >= keptCount &&
          turn.role === before?.role &&
          turn.isError === before.isError &&
          hasWords(turn),
      )
      holds &&= same >= 0
      const at = same >= 0 ? same : turns.findIndex(hasWords)
      quotes.push({ ...quote, turn: at >= 0 ? at + 1 : Math.min(keptCount + 1, turns.length) })
    }
    await db().proposal.update({
      where: { id: row.id },
      data: { evidence: asJson({ ...evidence, quotes }) },
    })
    if (holds || row.status !== 'waiting') continue
    const proposal = await requireProposal(write.projectId, formatProposalKey(row.number))
    await recordDecision(write, proposal, { status: 'withdrawn', reason: WITHDRAWN })
  }
}
