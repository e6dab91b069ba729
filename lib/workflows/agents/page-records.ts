// Lists for scripts, in a fixed order and by cursor.
import { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import { pageAfter, type CursorPage, type CursorQuery } from '@/lib/core/cursor'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { toPublication, type Publication } from '@/lib/db/records/publication'
import { toSummary, WITH_STATE, type ConversationSummary } from '@/lib/distill/read-conversations'
import { turnsOf, type Conversation, type StoredTurn } from '@/lib/distill/stored-conversation'
import type { ProposalStatus } from '@/lib/knowledge/proposals/proposal-model'
import { toProposal, WITH_TARGETS, type Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import { SERVED, type EntryKind } from '@/lib/model/entry'
import { NOT_DELETED } from '@/lib/model/issue'
import { HAS_WEAK_GUIDANCE } from '@/lib/model/weak-guidance'

const WHOLE_NUMBER = z
  .string()
  .regex(/^\d{1,9}$/)
  .transform(Number)
const BY_NUMBER = {
  keySchema: WHOLE_NUMBER,
  keyOf: ({ number }: { number: number }): number => number,
}
const BY_ID = { keySchema: z.uuid(), keyOf: ({ id }: { id: string }): string => id }

export function pageEntries(
  { project }: Access,
  query: CursorQuery & { all: boolean; kind?: EntryKind; weakGuidance?: boolean },
): Promise<CursorPage<Entry>> {
  const where = {
    projectId: project.id,
    kind: query.kind,
    ...(!query.all && SERVED),
    ...(query.weakGuidance && HAS_WEAK_GUIDANCE),
  }
  return pageAfter<Entry, number>(query, {
    ...BY_NUMBER,
    load: async (after, take) =>
      (
        await db().entry.findMany({
          where: { ...where, number: { gt: after } },
          orderBy: { number: 'asc' },
          take,
        })
      ).map(toEntry),
  })
}

export function pageIssues(
  { project }: Access,
  query: CursorQuery & { state?: 'open' | 'closed' },
): Promise<CursorPage<Issue>> {
  const where = { projectId: project.id, ...(query.state ? { state: query.state } : NOT_DELETED) }
  return pageAfter<Issue, string>(query, {
    ...BY_ID,
    load: async (after, take) =>
      (
        await db().issue.findMany({
          where: { ...where, id: { gt: after } },
          orderBy: { id: 'asc' },
          take,
        })
      ).map(toIssue),
  })
}

export function pagePublications(
  { id: issueId }: Issue,
  query: CursorQuery,
): Promise<CursorPage<Publication>> {
  return pageAfter<Publication, string>(query, {
    ...BY_ID,
    load: async (after, take) =>
      (
        await db().publication.findMany({
          where: { issueId, id: { gt: after } },
          orderBy: { id: 'asc' },
          take,
        })
      ).map(toPublication),
  })
}

export function pageProposals(
  { project }: Access,
  query: CursorQuery & { status: ProposalStatus },
): Promise<CursorPage<Proposal>> {
  return pageAfter<Proposal, number>(query, {
    ...BY_NUMBER,
    async load(after, take) {
      const where = { projectId: project.id, status: query.status, number: { gt: after } }
      return (
        await db().proposal.findMany({
          where,
          include: WITH_TARGETS,
          orderBy: { number: 'asc' },
          take,
        })
      ).map(toProposal)
    },
  })
}

export function pageConversations(
  { project }: Access,
  query: CursorQuery,
): Promise<CursorPage<ConversationSummary>> {
  return pageAfter<ConversationSummary, number>(query, {
    ...BY_NUMBER,
    async load(after, take) {
      const where = { projectId: project.id, number: { gt: after } }
      return (
        await db().conversation.findMany({
          where,
          include: WITH_STATE,
          orderBy: { number: 'asc' },
          take,
        })
      ).map(toSummary)
    },
  })
}

export function pageTurns(
  conversation: Conversation,
  query: CursorQuery,
): Promise<CursorPage<StoredTurn>> {
  return pageAfter<StoredTurn, number>(query, {
    keySchema: WHOLE_NUMBER,
    keyOf: ({ position }) => position,
    load: (after = 0, take) => turnsOf(conversation, { skip: after, take }),
  })
}
