import { db } from '@/lib/db/client'
import { arrivalOf, reportEntry, type Completed } from './entry-arrivals'
import { importChangedEntry } from './import-changed-entry'
import { importNewEntries } from './import-new-entries'
import {
  inWrites,
  type ImportRun,
  type KnownMatch,
  type NewMatch,
  type SourcedStore,
} from './import-run'
import { matchRecords } from './match-records'

export async function importEntries(run: ImportRun, stores: SourcedStore[]): Promise<void> {
  const arrivals = stores.flatMap((store) =>
    store.entries.map((record) => arrivalOf(store, record)),
  )
  const fresh: NewMatch<Completed>[] = []
  const changed: KnownMatch<Completed>[] = []
  for (const match of await matchRecords(run.projectId, arrivals, run.warn)) {
    const refusal = 'known' in match && !match.known.targetId && (await refusalOf(match))
    if (refusal)
      run.warn(match.place, `“${match.value.content.title}” was not brought back. ${refusal}`)

    if (match.status === 'new') fresh.push(match)
    else if (refusal || match.status === 'superseded') reportEntry(run, 'skipped', match)
    else if (match.status === 'unchanged') reportEntry(run, 'unchanged', match)
    else changed.push(match)
  }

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
