import type { Access } from '@/lib/access/authorize'
import { isAppError } from '@/lib/core/app-error'
import { redact } from '@/lib/core/secrets/redact'
import { waitAtMost } from '@/lib/core/wait-at-most'
import type { Entry } from '@/lib/db/records/entry'
import type { Query } from '@/lib/ranking/hit'
import { entryPassages } from '@/lib/ranking/passages'
import { toVector, type Meaning, type Vector } from '@/lib/ranking/vectors'
import { embedBacklog } from './embed-backlog'
import { currentEmbedder } from './embeddings/current-embedder'
import type { MeaningState } from './meaning-state'
import type { UnsavedEntry, ProjectIndex } from './project-index'
import type { VectorStore } from './vector-store'

/** A request helps with a backlog up to this size, such as an edit just made. Jobs do the rest. */
const SMALL_BACKLOG = 300

/** What a query means, if that can be had in time. Without it, ranking goes by words alone. */
export async function findMeaning(
  access: Access,
  index: ProjectIndex,
  query: Pick<Query, 'title' | 'body'>,
  patienceMs: number,
): Promise<{ meaning?: Meaning; state: MeaningState }> {
  const { vectors } = index
  if (!vectors) return { state: { status: 'off' } }
  const written = index.passageOf(query)
  if (!written || index.entries.size + index.issues.size === 0) return { state: { status: 'on' } }
  // A draft was never stored, so it still has any secret that was pasted into it.
  const text = vectors.vectorOf(written)
    ? written
    : index.passageOf(redact({ title: query.title, body: query.body }))

  const find = async (): Promise<Meaning | undefined> => {
    const waiting = vectors.countWaiting()
    if (waiting > SMALL_BACKLOG) return undefined
    if (waiting > 0) await embedBacklog(access, { until: Date.now() + patienceMs })
    const baseline = vectors.baseline()
    return baseline === null ? undefined : { baseline, vector: await vectorFor(vectors, text) }
  }
  try {
    const meaning = await waitAtMost(find(), patienceMs)
    return meaning ? { meaning, state: { status: 'on' } } : { state: whyNoMeaning(vectors) }
  } catch (error) {
    if (!isAppError(error, 'unavailable')) throw error
    return { state: { status: 'unavailable', reason: error.message } }
  }
}

/** For many stored issues at once: it computes nothing. */
export function storedMeaning(
  index: ProjectIndex,
  query: Pick<Query, 'title' | 'body'>,
): Meaning | undefined {
  const { vectors } = index
  const baseline = vectors?.baseline() ?? null
  const vector = vectors?.vectorOf(index.passageOf(query))
  return vector && baseline !== null ? { vector, baseline } : undefined
}

/** A stored text's vector, or else one that is computed now and only remembered for a while. */
async function vectorFor(vectors: VectorStore, text: string): Promise<Vector> {
  const known = vectors.vectorOf(text) ?? vectors.drafts.get(text)
  if (known) return known
  const computed = currentEmbedder()!
    .embed([text])
    .then(([values]) => vectors.requireComparable(toVector(values!)))
  computed.catch(() => vectors.drafts.delete(text))
  vectors.drafts.set(text, computed)
  return computed
}

function whyNoMeaning(vectors: VectorStore): MeaningState {
  const reason = currentEmbedder()?.failure
  return reason
    ? { status: 'unavailable', reason }
    : { status: 'indexing', waiting: vectors.countWaiting() }
}

/** Entries that are not stored, with their vectors; undefined if those cannot be had in time. */
export async function embedUnsaved(
  index: ProjectIndex,
  entries: Entry[],
  patienceMs: number,
): Promise<UnsavedEntry[] | undefined> {
  const { vectors } = index
  if (!vectors || vectors.baseline() === null) return undefined
  const embed = async (entry: Entry): Promise<UnsavedEntry> => {
    const texts = entryPassages(redact(index.textOf(entry)))
    const found = await Promise.all(texts.map((text) => vectorFor(vectors, text)))
    return { entry, passages: found.map((vector) => ({ hash: '', vector })) }
  }
  return waitAtMost(Promise.all(entries.map(embed)), patienceMs).catch((error: unknown) => {
    if (!isAppError(error, 'unavailable')) throw error
    return undefined
  })
}
