import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { contentHash } from '@/lib/entries/content-hash'
import { CONTENT_FIELDS, isServed } from '@/lib/entries/entry-model'
import { echoOf } from '@/lib/formats/echo'
import type { EntryPut, Format } from '@/lib/formats/writer'
import { findRefusals } from '@/lib/review/write-proposals'
import { marksOfRecord } from '../importing/entry-arrivals'
import { loadWholeEntries, putOf, type WholeEntry } from '../outgoing-entries'
import type { RepositorySource } from '../sources/repository-source'
import { labelOf, type PatchChange } from './export-model'
import type { PatchPlan } from './patch-plan'
import { planAdditions } from './plan-additions'
import { readRepositoryStores, type RecordInStore } from './repository-stores'

interface Step {
  action: PatchChange['action']
  /** Absent for a removal. */
  put?: EntryPut
}

/** What Cairn's curation has changed that the repository lacks. */
export async function planPatch(
  { project }: Access,
  repository: RepositorySource,
): Promise<PatchPlan> {
  const stores = await readRepositoryStores(project, repository)
  const unknown = stores
    .flatMap(({ records }) => records)
    .filter(({ match }) => match.status === 'new')
  const refusals = await findRefusals(
    project.id,
    unknown.map(({ match }) => contentHash(match.value.content)),
  )
  const entries = new Map(
    (await loadWholeEntries(project.id)).map((whole) => [whole.entry.id, whole]),
  )
  const proposals = await db().proposal.findMany({
    where: { projectId: project.id, status: 'waiting' },
    select: { id: true },
  })
  const waiting = new Set<string | null | undefined>(proposals.map(({ id }) => id))
  const plan: PatchPlan = {
    stores: stores.map((store) => ({ store, puts: [], removals: [] })),
    changes: [],
    byHand: [],
  }

  for (const { store, puts, removals } of plan.stores) {
    const { format, path, unreadable } = store
    if (unreadable)
      plan.byHand.push({
        key: null,
        file: unreadable,
        reason: 'Cairn cannot rewrite it, so its store is left alone.',
      })
    for (const record of unreadable ? [] : store.records) {
      if (waiting.has(record.known?.proposalId)) continue
      const whole = entries.get(record.entryId ?? '')
      // A known record with no entry was purged, rejected, or merged into another by a reviewer.
      const isUnwanted = record.known ?? refusals.has(contentHash(record.match.value.content))
      const step: Step | null = whole
        ? stepFor(format, record, whole)
        : isUnwanted
          ? { action: 'remove' }
          : null
      if (!step) continue
      const key = whole?.entry.key ?? null
      if (!format.entryWriter) {
        if (whole)
          plan.byHand.push({
            key,
            file: record.match.place.file,
            reason: `It was ${step.put ? 'edited' : whole.entry.status} in Cairn, which does not write this format.`,
          })
        continue
      }
      if (!step.put && record.match.status === 'changed') {
        const reason =
          'Cairn no longer serves it, but it has changed since, so someone should read it before it goes.'
        plan.byHand.push({ key, file: record.match.place.file, reason })
        continue
      }
      if (step.put) puts.push(step.put)
      else removals.push(record.original)
      plan.changes.push({
        action: step.action,
        key,
        title: (whole?.entry ?? record.match.value.content).title,
        store: path,
        detail: detailOf(step, whole),
      })
    }
  }

  const present = new Set(stores.flatMap(({ records }) => records.map(({ entryId }) => entryId)))
  const absent = [...entries.values()].filter(
    ({ entry }) => isServed(entry) && !present.has(entry.id),
  )
  await planAdditions(plan, absent, repository.prefix)
  return plan
}

function stepFor(
  format: Format,
  { match, original }: RecordInStore,
  whole: WholeEntry,
): Step | null {
  const put = { ...putOf(whole, { original, marks: match.marks }), isInStore: true }

  if (whole.entry.status !== 'active') {
    if (match.value.archived) return null
    if (!format.entryWriter?.canMark('archived', original)) return { action: 'remove' }
    return {
      action: 'archive',
      put: {
        ...put,
        changed: new Set(['isArchived'] as const),
        artifacts: [],
        removedArtifacts: [],
      },
    }
  }
  // The file is ahead of Cairn, until the next check.
  if (match.status === 'changed' || match.status === 'new') return null
  // A doubt is Cairn's own business until someone settles it.
  const changed = new Set(
    [...put.changed].filter((field) => field !== 'unverifiedReason' || isServed(whole.entry)),
  )
  return wouldShow(format, { ...put, changed }, match.marks)
    ? { action: 'update', put: { ...put, changed } }
    : null
}

function detailOf({ action, put }: Step, whole: WholeEntry | undefined): string {
  if (!whole) return 'Rejected, purged, or merged by a reviewer'
  if (action !== 'update' || !put) return whole.outgoing.archiveReason ?? 'Archived'
  const hasArtifacts = put.artifacts.length + put.removedArtifacts.length > 0
  return [...Array.from(put.changed, labelOf), ...(hasArtifacts ? ['Artifacts'] : [])].join(', ')
}

/** A change to something that the format has no place for would leave its files as they are. */
function wouldShow(format: Format, put: EntryPut, marks: Record<string, string>): boolean {
  if (!format.entryWriter)
    return [...CONTENT_FIELDS, 'isArchived' as const].some((field) => put.changed.has(field))
  if (put.removedArtifacts.length > 0) return true
  if (put.changed.size + put.artifacts.length === 0) return false
  const echo = echoOf(format, put)
  return !echo || Object.entries(marksOfRecord(echo)).some(([name, mark]) => marks[name] !== mark)
}
