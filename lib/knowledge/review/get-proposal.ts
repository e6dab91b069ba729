import type { Access } from '@/lib/access/authorize'
import { textOf } from '@/lib/core/decode-text'
import { db } from '@/lib/db/client'
import { CURRENT } from '@/lib/db/records/artifact'
import type { ArtifactFile } from '@/lib/formats/format'
import { requireCollection } from '@/lib/knowledge/collections/admission'
import { contentAt } from '@/lib/knowledge/entries/find-entry'
import { findSimilar, type SimilarEntry } from '@/lib/knowledge/merging/similar-entries'
import {
  citationOf,
  commitsCitedBy,
  type Citation,
  type CommitCitation,
} from '@/lib/knowledge/proposals/citations'
import type { Warning } from '@/lib/knowledge/proposals/proposal-model'
import {
  artifactsOf,
  conflictsOf,
  requireProposal,
  warningsOf,
  type Proposal,
} from '@/lib/knowledge/proposals/stored-proposal'
import { admissionFor, describeAdmission } from '@/lib/model/collection'
import { mergedConfidence, retentionOf, STARTING_CONFIDENCE } from '@/lib/model/confidence'
import {
  formatEntryKey,
  pickContent,
  type ContentField,
  type EntryContent,
  type EntryStatus,
} from '@/lib/model/entry'
import { isOwn } from './decide'
import { mayUndo } from './undo-approval'

/** A text is null for a file that is binary, or that the entry does not have yet. */
export interface ProposedArtifact {
  path: string
  text: string | null
  before: string | null
}

export interface TargetView {
  key: string
  version: number
  status: EntryStatus
  /** Its text when the proposal was made, and now. */
  base: EntryContent
  current: EntryContent
  hasChanged: boolean
}

export interface ProposalDetails extends Pick<
  Proposal,
  | 'key'
  | 'action'
  | 'status'
  | 'origin'
  | 'title'
  | 'evidence'
  | 'actorName'
  | 'createdAt'
  | 'snoozedUntil'
  | 'deciderName'
  | 'decisionReason'
  | 'decidedAt'
> {
  citation: Citation | null
  commits: CommitCitation[]
  content: EntryContent | null
  /** The fields of it that follow its text. */
  derived: ContentField[]
  supersededBy: string | null
  /** What the entry would have; null where the proposal does not decide it. */
  confidence: number | null
  targets: TargetView[]
  artifacts: ProposedArtifact[]
  isOwn: boolean
  warnings: Warning[]
  similar: SimilarEntry[]
  /** Set when its collection is full. */
  admission: { canEnter: boolean; text: string } | null
  comments: { id: string; actorName: string; body: string; createdAt: Date }[]
  /** The entry that came of approving it. */
  entryKey: string | null
  /** Whether this person can still undo its approval. */
  isUndoable: boolean
}

export async function getProposal(access: Access, key: string): Promise<ProposalDetails> {
  const proposal = await requireProposal(access.project.id, key)
  const { action, status, origin, title, evidence, actorName, createdAt, snoozedUntil, draft } =
    proposal
  const isWaiting = status === 'waiting'
  const entries = proposal.targets.map(({ entry }) => entry)
  const conflicts = isWaiting ? await conflictsOf(proposal) : []
  const usual = {
    create: STARTING_CONFIDENCE,
    merge: entries.length > 0 ? mergedConfidence(entries) : null,
    update: null,
    archive: null,
  }
  const result = proposal.entryId
    ? await db().entry.findUnique({
        where: { id: proposal.entryId },
        select: { number: true, version: true },
      })
    : null

  return {
    key: proposal.key,
    action,
    status,
    origin,
    title,
    evidence,
    actorName,
    createdAt,
    snoozedUntil,
    deciderName: proposal.deciderName,
    decisionReason: proposal.decisionReason,
    decidedAt: proposal.decidedAt,
    citation: await citationOf(proposal),
    commits: await commitsCitedBy(proposal),
    content: draft.content ?? null,
    derived: draft.source?.derived ?? entries[0]?.derived ?? [],
    supersededBy: draft.supersededBy ?? null,
    confidence: draft.confidence ?? usual[action],
    targets: await Promise.all(
      proposal.targets.map(async ({ entry, baseVersion }) => ({
        key: entry.key,
        version: entry.version,
        status: entry.status,
        base: await contentAt(entry, baseVersion),
        current: pickContent(entry),
        hasChanged: conflicts.some((conflict) => conflict.entry.id === entry.id),
      })),
    ),
    isOwn: isOwn(access, proposal),
    warnings: warningsOf(proposal),
    artifacts: await compareArtifacts(
      await artifactsOf(proposal),
      isWaiting ? entries[0]?.id : undefined,
    ),
    similar: isWaiting
      ? await findSimilar(
          access,
          { ...(draft.content ?? entries[0]!), derived: draft.source?.derived },
          entries.map((entry) => entry.key),
        )
      : [],
    admission: isWaiting && action === 'create' ? await admissionOf(proposal) : null,
    comments: await db().proposalComment.findMany({
      where: { proposalId: proposal.id },
      select: { id: true, actorName: true, body: true, createdAt: true },
      orderBy: { id: 'asc' },
    }),
    entryKey: result && formatEntryKey(result.number),
    isUndoable:
      status === 'approved' &&
      mayUndo(access, proposal) &&
      !!result &&
      result.version === proposal.approval?.version,
  }
}

async function compareArtifacts(
  artifacts: ArtifactFile[],
  entryId: string | undefined,
): Promise<ProposedArtifact[]> {
  const paths = artifacts.map(({ path }) => path)
  const current = entryId
    ? await db().artifact.findMany({ where: { entryId, path: { in: paths }, ...CURRENT } })
    : []
  const before = new Map(current.map(({ path, content }) => [path, textOf(content)]))
  return artifacts.map(({ path, bytes }) => ({
    path,
    text: textOf(bytes),
    before: before.get(path) ?? null,
  }))
}

async function admissionOf({
  projectId,
  collectionId,
  draft,
}: Proposal): Promise<ProposalDetails['admission']> {
  const collection = await requireCollection(projectId, collectionId)
  const retention = retentionOf({
    confidence: draft.confidence ?? STARTING_CONFIDENCE,
    timesApplied: draft.timesApplied ?? 0,
  })
  const admission = admissionFor(collection, retention)
  return admission === 'enters'
    ? null
    : { canEnter: admission === 'evicts', text: describeAdmission(collection, retention) }
}
