import { db } from '@/lib/db/client'
import { asJson, type Prisma } from '@/lib/db/rows'
import { evidenceSchema } from '@/lib/knowledge/proposals/proposal-model'
import type { Quote } from '@/lib/model/stored-conversation'
import { quoteHashes } from './earlier-proposals'
import { BLANK, toConversation } from './stored-conversation'
import { shareFoundIn, subjectTerms } from './subject-terms'

/**
 * For a purge: blanks what these proposals quote in their transcripts. Returns hashes by which
 * the same words are refused if they come again.
 */
export async function scrubQuotes(where: Prisma.ProposalWhereInput): Promise<string[]> {
  const hashes: string[] = []
  for (const { conversationId, evidence } of await db().proposal.findMany({ where })) {
    if (!conversationId) continue
    const { quotes = [] } = evidenceSchema.parse(evidence)
    for (const quote of quotes) await scrub(conversationId, quote)
    hashes.push(...quoteHashes(quotes))
  }
  return hashes
}

async function scrub(id: string, { text }: Quote): Promise<void> {
  // The database narrows a long transcript down. It would take some marks for a pattern.
  const [opening] = /\w[\w ]{0,99}/.exec(text) ?? []
  const turns = await db().turn.findMany({
    where: { conversationId: id, text: { contains: opening } },
  })
  for (const turn of turns.filter((stored) => stored.text.includes(text))) {
    const where = { conversationId_position: { conversationId: id, position: turn.position } }
    await db().turn.update({ where, data: { text: turn.text.replaceAll(text, BLANK) } })
  }

  // A conversation's title, and a skipped finding's, may have been made of the same words.
  const { title, skipped } = toConversation(
    await db().conversation.findUniqueOrThrow({ where: { id } }),
  )
  const repeatsIt = (other: string): boolean =>
    shareFoundIn(subjectTerms(other), subjectTerms(text)) === 1
  await db().conversation.update({
    where: { id },
    data: {
      title: repeatsIt(title) ? BLANK : title,
      skipped: asJson(skipped.filter((skip) => !repeatsIt(skip.title))),
    },
  })
}
