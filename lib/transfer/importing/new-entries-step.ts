import { groupBy } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { formatLabel } from '@/lib/formats/formats'
import { storeArtifacts } from '@/lib/knowledge/artifacts/write-artifacts'
import { contentHash } from '@/lib/knowledge/entries/content-hash'
import { insertEntries, type NewEntry } from '@/lib/knowledge/entries/write-entries'
import type { Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import { findRefusals, insertProposal } from '@/lib/knowledge/proposals/write-proposals'
import type { Write } from '@/lib/projects/write-project'
import type { ImportContext } from './import-context'
import type { Step } from './import-step'
import { archiveOf, doubtOf, needsReview, reportEntry, type CompletedEntry } from './incoming-entry'
import type { IncomingRecord, NewMatch } from './match-records'
import { findTakenRecords, rememberNew } from './source-records'

/** Past this, keeping a source's K-number would make every later id unwieldy. */
const MAX_KEPT_NUMBER = 999_999

type IsDirect = (match: NewMatch<CompletedEntry>) => boolean

/** Stores records as entries or, under review, as proposals. An import never evicts. */
export function newEntriesStep(
  context: ImportContext,
  batch: NewMatch<CompletedEntry>[],
): Step<NewMatch<CompletedEntry>[]> {
  // An archived entry is never served, so there is nothing in it to review.
  const isDirect: IsDirect = (match) =>
    !needsReview(context, match) || match.value.archived !== undefined
  return {
    decide: () => chooseAccepted(context, batch, isDirect),
    apply: (write, accepted) => storeEntries(write, accepted, isDirect),
  }
}

async function chooseAccepted(
  context: ImportContext,
  batch: NewMatch<CompletedEntry>[],
  isDirect: IsDirect,
): Promise<NewMatch<CompletedEntry>[]> {
  const taken = await findTakenRecords(batch)
  const refusals = await findRefusals(
    context.projectId,
    batch.map(({ value }) => contentHash(value.content)),
  )
  const archives = await findArchives(context.projectId, batch)
  return batch.filter((match) => {
    const hash = contentHash(match.value.content)
    const refusal = refusals.get(hash) ?? (match.value.archived ? undefined : archives.get(hash))
    if (refusal) context.warn(match.place, `This entry was not brought back. ${refusal}`)
    const outcome = refusal ? 'skipped' : taken.has(match.recordId) ? 'unchanged' : 'created'
    reportEntry(
      context,
      outcome === 'created' && !isDirect(match) ? 'proposed-new' : outcome,
      match,
    )
    return outcome === 'created'
  })
}

async function storeEntries(
  write: Write,
  accepted: NewMatch<CompletedEntry>[],
  isDirect: IsDirect,
): Promise<void> {
  for (const matches of groupBy(accepted, ({ format, store }) => `${format} ${store}`).values()) {
    const collectionId = await collectionFor(write, matches[0]!.value)
    const direct = matches.filter(isDirect)
    const entries = await insertImported(write, direct, collectionId)
    await rememberNew(
      write,
      direct,
      entries.map(({ id }) => ({ entryId: id })),
    )

    for (const match of matches.filter((candidate) => !direct.includes(candidate))) {
      const { id } = await proposeNewEntry(write, match, collectionId)
      await rememberNew(write, [match], [{ proposalId: id }])
    }
  }
}

export async function insertImported(
  write: Write,
  records: IncomingRecord<CompletedEntry>[],
  collectionId?: string,
): Promise<Entry[]> {
  if (!records[0]) return []
  const drafts = records.map((match): NewEntry => ({
    ...match.value.content,
    ...sourceOf(match),
    ...archiveOf(match.value, write),
    collectionId,
    confidence: match.value.confidence,
    timesApplied: match.value.timesApplied,
    lastVerified: match.value.lastVerified,
    createdAt: match.value.createdAt ?? undefined,
    updatedAt: match.value.updatedAt ?? undefined,
  }))
  const entries = await insertEntries(write, drafts, {
    action: 'imported',
    reason: `From ${formatLabel(records[0].format)}`,
  })
  for (const [at, entry] of entries.entries())
    await storeArtifacts(entry, records[at]!.value.artifacts)
  return entries
}

/** Knowledge that was archived does not come back by another source. */
async function findArchives(
  projectId: string | null,
  batch: NewMatch<CompletedEntry>[],
): Promise<Map<string, string>> {
  if (!projectId) return new Map()
  const titles = batch.map(({ value }) => value.content.title)
  const rows = await db().entry.findMany({
    where: { projectId, status: 'archived', title: { in: titles } },
  })
  return new Map(
    rows.map(toEntry).map((entry) => [contentHash(entry), `It is archived, as ${entry.key}.`]),
  )
}

export function proposeNewEntry(
  write: Write,
  incoming: IncomingRecord<CompletedEntry>,
  collectionId?: string,
): Promise<Proposal> {
  const { content, confidence, timesApplied, createdAt, lastVerified, artifacts } = incoming.value
  const dates = { createdAt: createdAt?.toISOString(), lastVerified: lastVerified?.toISOString() }
  return insertProposal(write, {
    action: 'create',
    origin: 'import',
    targets: [],
    collectionId,
    artifacts,
    draft: { content, confidence, timesApplied, source: sourceOf(incoming), ...dates },
    evidence: {
      text: [`Imported from ${formatLabel(incoming.format)}`, incoming.value.reviewReason]
        .filter(Boolean)
        .join('. '),
      place: incoming.place,
    },
  })
}

function sourceOf({ format, sourceId, value }: IncomingRecord<CompletedEntry>): Partial<NewEntry> {
  const number = (value.number ?? Infinity) <= MAX_KEPT_NUMBER ? value.number : undefined
  return {
    ...value.provenance,
    ...doubtOf(value),
    derived: value.derived,
    sourceFormat: format,
    sourceId,
    number,
  }
}

/** A collection that exists keeps its cap, which a lead may have changed. */
async function collectionFor(
  { projectId, emit }: Write,
  { collection }: CompletedEntry,
): Promise<string | undefined> {
  if (!collection) return undefined
  const known = await db().collection.findUnique({
    where: { projectId_name: { projectId, name: collection.name } },
  })
  if (known) return known.id
  const { id } = await db().collection.create({ data: { projectId, ...collection } })
  emit({ type: 'collection.added', collectionId: id })
  return id
}
