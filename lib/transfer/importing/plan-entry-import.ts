import { db } from '@/lib/db/client'
import type { LeftOut, SourcedStore } from '../sources/read-sources'
import { changedEntryStep } from './changed-entry-step'
import { correctEarlierBullets } from './earlier-bullets'
import type { ImportContext } from './import-context'
import { stepForEach, stepForEachBatch, type Batch } from './import-step'
import { toIncomingEntry, reportEntry, type CompletedEntry } from './incoming-entry'
import { matchEntries } from './match-entries'
import type { KnownMatch, NewMatch } from './match-records'
import { findMisread } from './misread-records'
import { misreadStep } from './misread-step'
import { newEntriesStep } from './new-entries-step'
import { returningEntryStep } from './returning-entry-step'

export async function planEntryImport(
  context: ImportContext,
  stores: SourcedStore[],
  leftOut: LeftOut[] = [],
): Promise<Batch[]> {
  const incomingRecords = stores.flatMap((store) =>
    store.entries.map((record) => toIncomingEntry(context, store, record)),
  )
  const { matches, writtenFrom } = await matchEntries(
    context.projectId,
    incomingRecords,
    context.warn,
  )
  const { rest, batches: corrections } = await correctEarlierBullets(context, stores, matches)
  const returning: NewMatch<CompletedEntry>[] = []
  const fresh: NewMatch<CompletedEntry>[] = []
  const changed: KnownMatch<CompletedEntry>[] = []
  for (const match of rest) {
    const refusal = 'known' in match && !match.known.targetId && (await refusalOf(match))
    if (refusal) context.warn(match.place, `This entry was not brought back. ${refusal}`)

    if (match.status === 'new') (writtenFrom.has(match) ? returning : fresh).push(match)
    else if (refusal || match.status === 'superseded') reportEntry(context, 'skipped', match)
    else if (match.status === 'unchanged') reportEntry(context, 'unchanged', match)
    else changed.push(match)
  }

  // Records with a K-number go first, so that no other takes it.
  fresh.sort((a, b) => Number(a.value.number === undefined) - Number(b.value.number === undefined))
  return [
    ...corrections,
    ...stepForEach(returning, (match) =>
      returningEntryStep(context, match, writtenFrom.get(match)!),
    ),
    ...stepForEachBatch(fresh, (batch) => newEntriesStep(context, batch)),
    ...stepForEach(changed, (match) => changedEntryStep(context, match)),
    ...stepForEach(await findMisread(context.projectId, leftOut, matches), (misread) =>
      misreadStep(context, misread),
    ),
  ]
}

/** Why a known record has no entry, unless it is waiting for review or went into another entry. */
async function refusalOf({ known }: KnownMatch<CompletedEntry>): Promise<string | null> {
  if (!known.proposalId) return 'It was purged.'
  const refusal = await db().refusal.findFirst({ where: { proposalId: known.proposalId } })
  return refusal?.reason ?? null
}
