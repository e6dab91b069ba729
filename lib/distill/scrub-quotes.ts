import { db } from '@/lib/db/client'
import type { Prisma } from '@/lib/db/rows'
import type { Evidence } from '@/lib/review/proposal-model'
import { pointsOf } from './distiller'
import { quoteHash } from './queue-plan'

/**
 * For a purge: blanks what these proposals quote in their transcripts. Returns hashes by which
 * the same words are refused if they come again.
 */
export async function scrubQuotes(where: Prisma.ProposalWhereInput): Promise<string[]> {
  const hashes: string[] = []
  for (const { conversationId, evidence } of await db().proposal.findMany({ where })) {
    if (!conversationId) continue
    const { quotes = [] } = evidence as unknown as Evidence
    hashes.push(...pointsOf(quotes).map(quoteHash))
    for (const { turn: position, text } of pointsOf(quotes)) {
      const turn = { conversationId_position: { conversationId, position } }
      const stored = await db().turn.findUniqueOrThrow({ where: turn })
      await db().turn.update({
        where: turn,
        data: { text: stored.text.replaceAll(text, '[purged]') },
      })
    }
  }
  return hashes
}
