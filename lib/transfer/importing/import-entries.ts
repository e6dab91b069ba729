import { db } from '@/lib/db/client'
import type { SourcedStore } from '../sources/read-sources'
import { arrivalOf, reportEntry, type Completed } from './entry-arrivals'
import { importChangedEntry } from './import-changed-entry'
import { importNewEntries } from './import-new-entries'
import {
  inWrites,
  type ImportRun,
  type KnownMatch,
  type NewMatch,
  findTakenRecords,
  rememberNew,
} from './import-run'
import { matchEntries } from './match-entries'

export async function importEntries(run: ImportRun, stores: SourcedStore[]): Promise<void> {
  const arrivals = stores.flatMap((store) =>
    store.entries.map((record) => arrivalOf(run, store, record)),
  )
  const { matches, writtenFrom } = await matchEntries(run.projectId, arrivals, run.warn)
  const returning: NewMatch<Completed>[] = []
  const fresh: NewMatch<Completed>[] = []
  const changed: KnownMatch<Completed>[] = []
  for (const match of matches) {
    const refusal = 'known' in match && !match.known.targetId && (await refusalOf(match))
    if (refusal) run.warn(match.place, `This entry was not brought back. ${refusal}`)

    if (match.status === 'new') (writtenFrom.has(match) ? returning : fresh).push(match)
    else if (refusal || match.status === 'superseded') reportEntry(run, 'skipped', match)
    else if (match.status === 'unchanged') reportEntry(run, 'unchanged', match)
    else changed.push(match)
  }

  await inWrites(run, returning, async (batch, write) => {
    for (const match of batch) reportEntry(run, 'unchanged', match)
    const taken = await findTakenRecords(batch)
    const free = batch.filter(({ recordId }) => !taken.has(recordId))
    if (write)
      await rememberNew(
        write,
        free,
        free.map((match) => ({ entryId: writtenFrom.get(match)! })),
      )
  })
  // Records with a K-number go first, so that no other takes it.
  fresh.sort((a, b) => Number(a.value.number === undefined) - Number(b.value.number === undefined))
  await inWrites(run, fresh, (batch, write) => importNewEntries(run, batch, write))
  await inWrites(run, changed, async (batch, write) => {
    for (const match of batch) reportEntry(run, await importChangedEntry(run, match, write), match)
  })
}

/** Why a known record has no entry, unless it is waiting for review or went into another entry. */
async function refusalOf({ known }: KnownMatch<Completed>): Promise<string | null> {
  if (!known.proposalId) return 'It was purged.'
  const refusal = await db().refusal.findFirst({ where: { proposalId: known.proposalId } })
  return refusal?.reason ?? null
}
