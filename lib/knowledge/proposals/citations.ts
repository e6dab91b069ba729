import { db } from '@/lib/db/client'
import { changeStateOf, type ChangeState } from '@/lib/model/change'
import { DISTILLERS, formatConversationKey } from '@/lib/model/conversation'
import type { Quote } from '@/lib/model/stored-conversation'
import { evidenceSchema, type CitedCommit } from './proposal-model'

/** The words of a conversation that a proposal or an entry rests on. */
export interface Citation {
  key: string
  title: string
  quotes: Quote[]
}

export interface CommitCitation extends CitedCommit {
  /** It is gone if the history has been rewritten or disconnected since. */
  state: ChangeState | 'gone'
}

interface Cites {
  projectId: string
  conversationId: string | null
  evidence: unknown
}

export async function citationOf(proposal: Cites): Promise<Citation | null> {
  const { conversationId: id, evidence } = proposal
  const row = id && (await db().conversation.findUnique({ where: { id } }))
  if (!row) return null
  const { quotes = [] } = evidenceSchema.parse(evidence)
  return { key: formatConversationKey(row.number), title: row.title, quotes }
}

export async function commitsCitedBy(proposal: Cites): Promise<CommitCitation[]> {
  const { commits = [] } = evidenceSchema.parse(proposal.evidence)
  if (commits.length === 0) return []
  const rows = await db().change.findMany({
    where: { projectId: proposal.projectId, commit: { in: commits.map(({ commit }) => commit) } },
    select: { commit: true, position: true, revertedBy: true, isPartlyReverted: true },
  })
  return commits.map((cited) => {
    const row = rows.find(({ commit }) => commit === cited.commit)
    return { ...cited, state: row ? changeStateOf(row) : 'gone' }
  })
}

export async function citationsOfEntry(entryId: string): Promise<Citation[]> {
  const citations = await Promise.all((await proposalsBehind(entryId)).map(citationOf))
  return citations.filter((citation) => citation !== null)
}

/** For each proposal that came from the history. */
export async function commitsCitedByEntry(entryId: string): Promise<CommitCitation[][]> {
  const cited = await Promise.all((await proposalsBehind(entryId)).map(commitsCitedBy))
  return cited.filter((commits) => commits.length > 0)
}

/** The distillers' proposals that made an entry, or one that was merged into it. */
async function proposalsBehind(entryId: string): Promise<Cites[]> {
  const approved = await db().proposal.findMany({
    where: { entryId, origin: { in: [...DISTILLERS] } },
    select: { projectId: true, conversationId: true, evidence: true },
    orderBy: { number: 'asc' },
  })
  const mergedIn = await db().entry.findMany({
    where: { successorId: entryId, status: 'merged' },
    select: { id: true },
  })
  const behindMerged = await Promise.all(mergedIn.map(({ id }) => proposalsBehind(id)))
  return [...approved, ...behindMerged.flat()]
}
