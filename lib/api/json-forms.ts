import type { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import type { Entry } from '@/lib/db/records/entry'
import type { Issue } from '@/lib/db/records/issue'
import type { Publication } from '@/lib/db/records/publication'
import type { ConversationSummary } from '@/lib/distill/read-conversations'
import { citationOf } from '@/lib/knowledge/proposals/citations'
import { warningsOf, type Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import { hasDrifted } from '@/lib/model/anchor'
import { pickContent } from '@/lib/model/entry'
import { issueTitle } from '@/lib/model/issue'
import type { ChangeDetails } from '@/lib/repository/changes/get-change'
import { listChangeIds } from '@/lib/repository/changes/issue-changes'
import type {
  changeJsonSchema,
  conversationJsonSchema,
  driftedJsonSchema,
  entryJsonSchema,
  issueJsonSchema,
  proposalJsonSchema,
  publicationJsonSchema,
} from './json-schemas'

type IssueJson = z.output<typeof issueJsonSchema>

/** Its commit is that of the gravest drift. */
export function driftedJson({ key, title, drift }: Entry): z.output<typeof driftedJsonSchema> {
  const names = drift.filter(hasDrifted).map(({ name }) => name)
  return { id: key, title, names, commit: drift[0]!.commit }
}

export function entryJson(entry: Entry): z.output<typeof entryJsonSchema> {
  return {
    id: entry.key,
    sourceId: entry.sourceId,
    status: entry.status,
    validity: entry.validity,
    ...pickContent(entry),
    derived: entry.derived,
    weakGuidance: entry.weakGuidance,
    confidence: entry.confidence / 100,
    timesApplied: entry.timesApplied,
    retention: Number(entry.retention.toFixed(4)),
    unverifiedReason: entry.unverifiedReason,
    checked: entry.isChecked,
    missingFiles: entry.missingFiles,
    drift: entry.drift.map(({ name, state, commit, successor }) => ({
      name,
      state,
      commit,
      successor,
    })),
    version: entry.version,
    archiveReason: entry.archiveReason,
    sourceFormat: entry.sourceFormat,
    sourceIssue: entry.sourceIssue,
    sourceTrack: entry.sourceTrack,
    learnedFrom: entry.learnedFrom,
    source: entry.source,
    fingerprint: entry.fingerprint,
    lastVerified: entry.lastVerified,
    createdAt: entry.createdAt,
    updatedAt: entry.updatedAt,
  }
}

export async function issuesJson(access: Access, issues: Issue[]): Promise<IssueJson[]> {
  const changes = await listChangeIds(access, issues)
  return issues.map((issue, at) => ({ ...issueFields(issue), changes: changes[at]! }))
}

export async function issueJson(access: Access, issue: Issue): Promise<IssueJson> {
  return (await issuesJson(access, [issue]))[0]!
}

function issueFields(issue: Issue): Omit<IssueJson, 'changes'> {
  return {
    id: issue.key,
    sourceId: issue.sourceId,
    title: issueTitle(issue),
    body: issue.body,
    labels: issue.labels,
    status: issue.status,
    state: issue.state,
    type: issue.type,
    resolution: issue.resolution,
    parent: issue.parentKey,
    dependencies: issue.dependencies,
    duplicateOf: issue.duplicateOf,
    sourceFormat: issue.sourceFormat,
    url: issue.url,
    version: issue.version,
    createdAt: issue.createdAt,
    updatedAt: issue.updatedAt,
    closedAt: issue.closedAt,
  }
}

export function changeJson(change: ChangeDetails): z.output<typeof changeJsonSchema> {
  return {
    id: change.commit,
    title: change.title,
    body: change.body,
    author: change.author,
    committedAt: change.committedAt,
    pullRequest: change.pullRequest,
    branch: change.branch,
    url: change.links?.commit ?? null,
    merged: change.position !== null,
    byBot: change.isByBot,
    bulk: change.isBulk,
    revertedBy: change.revertedBy,
    partlyReverted: change.isPartlyReverted,
    reverts: change.reverted.map(({ commit }) => commit),
    fileCount: change.fileCount,
    files: change.files,
    issues: change.issues.map(({ key, title, closes }) => ({ id: key, title, closes })),
  }
}

export async function proposalJson(
  proposal: Proposal,
): Promise<z.output<typeof proposalJsonSchema>> {
  const { confidence, content } = proposal.draft
  return {
    id: proposal.key,
    action: proposal.action,
    status: proposal.status,
    title: proposal.title,
    evidence: proposal.evidence,
    conversation: (await citationOf(proposal))?.key ?? null,
    entries: proposal.targets.map(({ entry }) => entry.key),
    content: content ?? null,
    confidence: confidence === undefined ? null : confidence / 100,
    warnings: warningsOf(proposal),
    origin: proposal.origin,
    author: proposal.actorName,
    decisionReason: proposal.decisionReason,
    createdAt: proposal.createdAt,
    snoozedUntil: proposal.snoozedUntil,
  }
}

export function conversationJson(
  conversation: ConversationSummary,
): z.output<typeof conversationJsonSchema> {
  const { key, title, format, state, error, distiller, skipped, inputTokens, outputTokens } =
    conversation
  return {
    id: key,
    title,
    format,
    status: state,
    error,
    distiller,
    skipped,
    turns: conversation.turnCount,
    proposals: conversation.proposalCount,
    usage: { inputTokens, outputTokens },
  }
}

export function publicationJson(publication: Publication): z.output<typeof publicationJsonSchema> {
  const {
    id,
    kind,
    destination,
    status,
    text,
    outdatedAt,
    actorName: author,
    createdAt,
  } = publication
  return { id, kind, destination, status, outdated: outdatedAt !== null, text, author, createdAt }
}
