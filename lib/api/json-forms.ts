import type { z } from 'zod'
import type { Entry } from '@/lib/db/records/entry'
import type { Issue } from '@/lib/db/records/issue'
import type { Publication } from '@/lib/db/records/publication'
import type { ConversationSummary } from '@/lib/distill/read-conversations'
import { citationOf } from '@/lib/knowledge/proposals/citations'
import { warningsOf, type Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import { pickContent } from '@/lib/model/entry'
import { issueTitle } from '@/lib/model/issue'
import type {
  conversationJsonSchema,
  entryJsonSchema,
  issueJsonSchema,
  proposalJsonSchema,
  publicationJsonSchema,
} from './json-schemas'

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

export function issueJson(issue: Issue): z.output<typeof issueJsonSchema> {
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
