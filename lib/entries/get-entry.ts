import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { issueTitle } from '@/lib/issues/issue-model'
import { findIssue } from '@/lib/issues/stored-issue'
import type { OutputKind } from '@/lib/reports/output-kinds'
import { formatEntryKey } from './entry-model'
import { requireEntry, type Entry } from './stored-entry'

export interface EntryDetails extends Entry {
  lastEditor: string
  successor: { key: string; title: string } | null
  /** The issue or track that it was learned from, if the project has it. */
  originIssue: { key: string; title: string } | null
  publications: { issueKey: string; issueTitle: string; kind: OutputKind; version: number }[]
}

export async function getEntry({ project }: Access, key: string): Promise<EntryDetails> {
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
      where: { entryId: entry.id, publication: { status: 'live' } },
      select: {
        version: true,
        publication: { select: { kind: true, issue: { select: { key: true, title: true } } } },
      },
      orderBy: { publication: { createdAt: 'desc' } },
    }),
  ])
  return {
    ...entry,
    lastEditor: latest.actorName,
    successor: successor && { key: formatEntryKey(successor.number), title: successor.title },
    originIssue:
      origin && origin.state !== 'deleted' ? { key: origin.key, title: issueTitle(origin) } : null,
    publications: published.map(({ version, publication: { kind, issue } }) => ({
      issueKey: issue.key,
      issueTitle: issueTitle(issue),
      kind: kind as OutputKind,
      version,
    })),
  }
}
