import { groupBy } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import type { Prisma } from '@/lib/db/rows'
import type { Answer } from '@/lib/model/answer'
import { formatEntryKey } from '@/lib/model/entry'
import { NOT_DELETED } from '@/lib/model/issue'
import { comparisonIdOf } from './comparison-id'
import { overrules } from './ruling-out'

export interface Judgement {
  id: string
  issueId: string | null
  /** For an entry that has been merged since, the one that it leads to. For a change, its commit. */
  hitId: string
  /** The same hit, as a pin names it. */
  pinId: string
  answer: Answer
  isByAgent: boolean
  actorId: string
  actorName: string
}

/** An issue, or a draft, whose id is empty. */
export interface JudgedText {
  id: string
  title: string
  body: string
}

const HIT_ENTRY = {
  select: { id: true, number: true, version: true, status: true, successorId: true },
} as const

/** The newest first. "Wrong" is left out once the entry has been changed. */
export async function readJudgements(
  where: Prisma.JudgementWhereInput,
  take?: number,
): Promise<Judgement[]> {
  const rows = await db().judgement.findMany({
    where,
    include: { hitEntry: HIT_ENTRY, hitIssue: { select: { key: true } } },
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    take,
  })
  return Promise.all(
    rows
      .filter(({ wrongVersion, hitEntry }) => !wrongVersion || wrongVersion === hitEntry?.version)
      .map(async ({ id, issueId, hitEntry, isByAgent, actorId, actorName, ...row }) => ({
        id,
        issueId,
        isByAgent,
        actorId,
        actorName,
        ...(hitEntry
          ? await survivorOf(hitEntry)
          : row.hitIssue
            ? { hitId: row.hitIssueId!, pinId: `issue:${row.hitIssue.key}` }
            : { hitId: row.hitCommit!, pinId: `change:${row.hitCommit}` }),
        answer: row.wrongVersion ? 'wrong' : row.isRelevant ? 'useful' : 'irrelevant',
      })),
  )
}

/** An issue and a prompt with the same words share their answers, so a draft's are not lost. */
export function givenFor(projectId: string, text: JudgedText): Prisma.JudgementWhereInput {
  const comparison = comparisonIdOf(text)
  return text.id
    ? { OR: [{ issueId: text.id }, { projectId, comparison, issueId: null }] }
    : givenForPrompt(projectId, comparison)
}

export function givenForPrompt(projectId: string, comparison: string): Prisma.JudgementWhereInput {
  return { projectId, comparison, OR: [{ issueId: null }, { issue: NOT_DELETED }] }
}

/** Of one occasion's answers, the one that counts for each hit: the latest, but a person's before an agent's. */
export function standingAmong(judgements: Judgement[]): Map<string, Judgement> {
  const byHit = groupBy(judgements, ({ hitId }) => hitId)
  return new Map(
    [...byHit].map(([hitId, said]) => [hitId, said.find((one) => !one.isByAgent) ?? said[0]!]),
  )
}

/** The same for the answers of several issues. */
export function standingForEachIssue(judgements: Judgement[]): Judgement[] {
  const byIssue = groupBy(judgements, ({ issueId }) => issueId)
  return [...byIssue.values()].flatMap((said) => [...standingAmong(said).values()])
}

/** The ids of the hits that answers keep out. */
export async function ruledOutFor(
  projectId: string,
  text: JudgedText,
  pinned: string[],
): Promise<string[]> {
  const standing = standingAmong(await readJudgements(givenFor(projectId, text)))
  return [...standing.values()].filter((one) => overrules(one, pinned)).map(({ hitId }) => hitId)
}

async function survivorOf(
  entry: Prisma.EntryGetPayload<typeof HIT_ENTRY>,
): Promise<Pick<Judgement, 'hitId' | 'pinId'>> {
  if (entry.status !== 'merged')
    return { hitId: entry.id, pinId: `entry:${formatEntryKey(entry.number)}` }
  const where = { id: entry.successorId! }
  return survivorOf(await db().entry.findUniqueOrThrow({ where, ...HIT_ENTRY }))
}
