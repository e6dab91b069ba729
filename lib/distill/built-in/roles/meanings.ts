import { setTimeout as sleep } from 'node:timers/promises'
import { cosine, toVector } from '@/lib/ranking/vectors'
import { currentEmbedder } from '@/lib/search/embeddings/current-embedder'
import type { Embedder } from '@/lib/search/embeddings/embedder'
import weights from './weights.json' with { type: 'json' }

/** The weights fit one model. It is known by its vector for this text, whatever its name or folder. */
export const PROBE = 'The build fails because the cache is stale.'
const SAME_MODEL = 0.95
/** Enough to load the model. One that is still being downloaded is done without. */
const PATIENCE_MS = 30_000

export type ReadMeanings = (texts: string[], signal: AbortSignal) => Promise<Map<string, Int8Array>>

/** Empty unless the model that the weights fit runs on this machine: a transcript never leaves it. */
export const meaningsOf: ReadMeanings = async (texts, signal) => {
  const embedder = currentEmbedder()
  const meanings = new Map<string, Int8Array>()
  if (!embedder || embedder.host !== null || texts.length === 0) return meanings
  try {
    if (!(await fitsWeights(embedder))) return meanings
    for (const text of texts) {
      signal.throwIfAborted()
      meanings.set(text, (await embedder.embed([text]))[0]!)
    }
  } catch {
    // Settings shows why the model failed, and words alone will do.
    signal.throwIfAborted()
  }
  return meanings
}

async function fitsWeights(embedder: Embedder): Promise<boolean> {
  const [vector] = await Promise.race([
    embedder.embed([PROBE]),
    sleep(PATIENCE_MS, [], { ref: false }),
  ])
  const expected = Int8Array.from(weights.probe.split(' '), Number)
  return vector !== undefined && cosine(toVector(vector), toVector(expected)) >= SAME_MODEL
}
