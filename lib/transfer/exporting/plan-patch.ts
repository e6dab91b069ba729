import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { CONTENT_FIELDS, isServed } from '@/lib/entries/entry-model'
import { echoOf } from '@/lib/formats/echo'
import type { JsonObject } from '@/lib/formats/format'
import { formatNamed } from '@/lib/formats/formats'
import type { EntryPut, Format } from '@/lib/formats/writer'
import { marksOfRecord } from '../importing/entry-arrivals'
import { loadWholeEntries, putOf, type WholeEntry } from '../outgoing-entries'
import { labelOf, type PatchChange, type PatchSummary } from './export-model'
import { readRepositoryStores, type RecordInStore, type RepositoryStore } from './repository-stores'

export interface StorePlan {
  store: RepositoryStore
  puts: EntryPut[]
  removals: JsonObject[]
}

export interface PatchPlan extends PatchSummary {
  stores: StorePlan[]
}

interface Step {
  action: PatchChange['action']
  /** Absent for a removal. */
  put?: EntryPut
}

/** What Cairn's curation has changed that the repository lacks; null if there is no repository. */
export async function planPatch({ project }: Access): Promise<PatchPlan | null> {
  const stores = await readRepositoryStores(project)
  if (!stores) return null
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
      const step = stepFor(format, record, whole)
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
  await addEntries(plan, absent)
  return plan
}

function stepFor(
  format: Format,
  { match, original, known }: RecordInStore,
  whole: WholeEntry | undefined,
): Step | null {
  // A known record with no entry was purged, rejected, or merged into another by a reviewer.
  if (!whole) return known ? { action: 'remove' } : null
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

/** Each goes to a store of its own format or collection, else to the largest with no cap. */
async function addEntries(plan: PatchPlan, entries: WholeEntry[]): Promise<void> {
  const collections = await db().collection.findMany({
    where: { id: { in: [...new Set(entries.map(({ entry }) => entry.collectionId))] } },
  })
  const writable = plan.stores
    .filter(
      ({ store }) =>
        store.format.entryWriter &&
        (store.records.length > 0 || store.format.name !== 'markdown' || store.unreadable),
    )
    .sort((a, b) => b.store.records.length - a.store.records.length)
  const markdown = formatNamed('markdown')
  const fallback: StorePlan = writable.find(({ store }) => !store.collection?.cap) ?? {
    store: { format: markdown, path: markdown.home!, files: new Map(), records: [] },
    puts: [],
    removals: [],
  }
  if (!plan.stores.includes(fallback)) plan.stores.push(fallback)

  for (const whole of entries) {
    const { key, title, sourceFormat, collectionId } = whole.entry
    // It belongs in a document that people write, and they have taken it out.
    if (sourceFormat && formatNamed(sourceFormat).isDocumentation) continue
    const collection = collections.find(({ id }) => id === collectionId)?.name
    const { store, puts } =
      writable.find(({ store: { format, path } }) =>
        whole.records.some((record) => record.format === format.name && record.store === path),
      ) ??
      writable.find((target) => target.store.collection?.name === collection) ??
      writable.find((target) => target.store.format.name === sourceFormat) ??
      fallback
    if (store.unreadable) continue
    const put = putOf(
      whole,
      whole.records.find(({ format }) => format === store.format.name),
    )
    puts.push({ ...put, artifacts: put.entry.artifacts, removedArtifacts: [] })
    const wasThere = whole.records.some(
      (record) => record.format === store.format.name && record.store === store.path,
    )
    const detail = wasThere
      ? 'It is no longer in the repository. Archive it to keep it out.'
      : 'New in Cairn'
    plan.changes.push({ action: 'add', key, title, store: store.path, detail })
  }
}
