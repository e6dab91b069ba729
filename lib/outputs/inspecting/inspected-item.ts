import type { Access } from '@/lib/access/authorize'
import type { Entry } from '@/lib/db/records/entry'
import { requireIssue } from '@/lib/issues/find-issue'
import { requireEntry, requireSurvivor } from '@/lib/knowledge/entries/find-entry'
import { issueTitle } from '@/lib/model/issue'
import { ownTextOf } from '@/lib/model/own-text'
import { isEarlier } from '@/lib/outputs/building/brief-selection'
import type { ChangeSelection } from '@/lib/outputs/building/described-changes'
import { endingsOf, type EndedIssue } from '@/lib/outputs/building/ended-issues'
import type { OutputContext } from '@/lib/outputs/building/output'
import { quoterIn, type QuotedEntry } from '@/lib/outputs/building/quoted-entries'
import type { InspectionRequest } from '@/lib/outputs/building/report-schemas'
import { getRepositoryFile } from '@/lib/repository/get-repository-file'
import { entryRank, fileRank, issueRank, type ListRank } from './list-rank'

/** An entry, issue, file or change that somebody asks about, whether or not an output has it. */
export interface InspectedItem {
  /** As an answer names it. */
  id: string
  key: string
  text: { title: string; body: string }
  row?:
    | Pick<QuotedEntry, 'entry' | 'quote'>
    | Pick<EndedIssue, 'issue' | 'ending'>
    | Pick<ChangeSelection, 'change'>
  /** What keeps it out whatever it scores. */
  barredBecause: string | null
  rankIn(context: OutputContext): ListRank | null
}

export async function findInspectedItem(
  access: Access,
  asked: OutputContext,
  { type, key, kind }: InspectionRequest,
): Promise<InspectedItem> {
  const { index, subject } = asked
  if (type === 'file') {
    const body = await getRepositoryFile(access, key)
    const id = index.files.items().find((file) => file.key === key)?.id ?? ''
    return {
      id,
      key,
      text: { title: key, body },
      barredBecause: kind === 'related' ? null : 'Only the related-work report lists files',
      rankIn: (context) => fileRank(context, id),
    }
  }

  if (type === 'entry') {
    const entry = await requireEntry(access.project.id, key)
    const { title, tags, body } = index.textOf(entry)
    const wrongOutput = kind === 'related' ? 'The related-work report lists no entries' : null
    return {
      id: entry.id,
      key: entry.key,
      text: { title, body: `${body}\n${tags.replaceAll('\n', ', ')}` },
      row: { entry, quote: quoterIn(asked)(entry) },
      barredBecause: (await whyNotServed(entry)) ?? wrongOutput,
      rankIn: (context) => entryRank(context, kind, entry),
    }
  }

  const issue = await requireIssue(access.project.id, key)
  const ending = (await endingsOf([issue.id])).get(issue.id)!
  const indexed = index.issues.get(issue.id)
  const bars = {
    'An issue is never related to itself': issue.id === subject.id,
    'This output lists only entries': kind === 'prior-art' || kind === 'check',
    'Opened later, and a brief lists only earlier work':
      kind === 'brief' && indexed && !isEarlier(indexed, subject),
  }
  return {
    id: issue.id,
    key: issue.key,
    text: { title: issue.title, body: `${ownTextOf(issue.body)}\n${issue.labels.join(', ')}` },
    row: { issue: { ...issue, title: issueTitle(issue) }, ending },
    barredBecause: Object.entries(bars).find(([, applies]) => applies)?.[0] ?? null,
    rankIn: (context) => issueRank(context, kind, issue.id),
  }
}

async function whyNotServed(entry: Entry): Promise<string | null> {
  const withReason = (state: string, reason: string | null): string =>
    reason ? `${state}: ${reason}` : state
  if (entry.status === 'merged')
    return `Merged into ${(await requireSurvivor(entry.projectId, entry.key)).key}`
  if (entry.status === 'archived') return withReason('Archived', entry.archiveReason)
  return entry.validity === 'valid' ? null : withReason('Needs verifying', entry.unverifiedReason)
}
