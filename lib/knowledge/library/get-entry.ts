import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import { findIssue } from '@/lib/issues/find-issue'
import { listAnchors, type ListedAnchor } from '@/lib/knowledge/anchors/list-anchors'
import { listCollections } from '@/lib/knowledge/collections/manage-collections'
import { requireEntry } from '@/lib/knowledge/entries/find-entry'
import {
  citationsOfEntry,
  commitsCitedByEntry,
  type Citation,
  type CommitCitation,
} from '@/lib/knowledge/proposals/citations'
import type { Collection } from '@/lib/model/collection'
import { formatEntryKey } from '@/lib/model/entry'
import { issueTitle, NOT_DELETED } from '@/lib/model/issue'
import type { OutputKind } from '@/lib/model/output-kinds'
import { hasRepository } from '@/lib/model/project'
import { outputKindSchema } from '@/lib/model/stored-publication'

export interface EntryDetails extends Entry {
  lastEditor: string
  /** The entries that were merged into it, with where each came from. */
  mergedFrom: { key: string; title: string; origin: string | null }[]
  /** Its latest merge that has not been undone. */
  undoableMergeId: string | null
  artifactCount: number
  anchors: ListedAnchor[]
  /** Those that it could be moved to, and its own. */
  collections: Collection[]
  hasRepository: boolean
  successor: { key: string; title: string } | null
  /** The issue or track that it was learned from, if the project has it. */
  originIssue: { key: string; title: string } | null
  citations: Citation[]
  commits: CommitCitation[][]
  publications: { issueKey: string; issueTitle: string; kind: OutputKind; version: number }[]
}

export async function getEntry(access: Access, key: string): Promise<EntryDetails> {
  const { project } = access
  const entry = await requireEntry(project.id, key)
  const originId = entry.sourceIssue ?? entry.sourceTrack
  const [latest, successor, origin, published] = await Promise.all([
    db().revision.findUniqueOrThrow({
      where: { entryId_version: { entryId: entry.id, version: entry.version } },
      select: { actorName: true },
    }),
    entry.successorId ? db().entry.findUnique({ where: { id: entry.successorId } }) : null,
    originId ? findIssue(project.id, originId) : null,
    db().publishedEntry.findMany({
      where: { entryId: entry.id, publication: { status: 'live', issue: NOT_DELETED } },
      select: {
        version: true,
        publication: { select: { kind: true, issue: { select: { key: true, title: true } } } },
      },
      orderBy: { publication: { createdAt: 'desc' } },
    }),
  ])
  const [merged, merge, artifactCount] = await Promise.all([
    db().entry.findMany({
      where: { successorId: entry.id, status: 'merged' },
      orderBy: { number: 'asc' },
    }),
    db().merge.findFirst({
      where: { survivorId: entry.id, undoneAt: null },
      orderBy: { mergedIn: 'desc' },
    }),
    db().artifact.count({ where: { entryId: entry.id, removedIn: null } }),
  ])
  return {
    ...entry,
    mergedFrom: merged.map(({ number, title, sourceIssue, sourceTrack }) => ({
      key: formatEntryKey(number),
      title,
      origin: sourceIssue ?? sourceTrack,
    })),
    undoableMergeId: entry.status === 'merged' ? null : (merge?.id ?? null),
    artifactCount,
    anchors: await listAnchors(entry),
    citations: await citationsOfEntry(entry.id),
    commits: await commitsCitedByEntry(entry.id),
    collections: await listCollections(access),
    hasRepository: hasRepository(project),
    lastEditor: latest.actorName,
    successor: successor && { key: formatEntryKey(successor.number), title: successor.title },
    originIssue:
      origin && origin.state !== 'deleted' ? { key: origin.key, title: issueTitle(origin) } : null,
    publications: published.map(({ version, publication: { kind, issue } }) => ({
      issueKey: issue.key,
      issueTitle: issueTitle(issue),
      kind: outputKindSchema.parse(kind),
      version,
    })),
  }
}
