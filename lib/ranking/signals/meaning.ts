import type { Signal } from '../recipe'
import type { TextIndex } from '../text-index'
import { cosine, type Meaning } from '../vectors'
import { cosinesBySlot, type Embedded } from './vector-table'

/** Above this likeness, meaning vouches for a hit; below it, shared words are probably a pun. */
const NEUTRAL_LIKENESS = 0.2
const EVIDENCE_PER_LIKENESS = 15

interface Scan {
  meaning: Meaning
  revision: number
  likeness: Float32Array
}

/** An issue's three outputs are asked for together, and compare the same vectors. */
const lastScans = new WeakMap<TextIndex, Scan>()

export function closeInMeaning(
  index: TextIndex<Embedded>,
  meaning: Meaning | undefined,
  weight: number,
  onlySlots?: number[],
): Signal[] {
  if (!meaning) return []
  const likeness = onlySlots
    ? likenessAt(index, meaning, onlySlots)
    : likenessBySlot(index, meaning)
  // Texts from one team are somewhat alike whatever they say. Cubing leaves little of that.
  const valueAt = (slot: number): number => weight * cube(likeness[slot]!)
  return [
    {
      name: 'Meaning',
      addTo(scores) {
        for (let slot = 0; slot < scores.length; slot += 1) scores[slot]! += valueAt(slot)
      },
      valueAt,
      reasonAt: (slot) => `${Math.round(100 * likeness[slot]!)}% alike`,
      evidenceAt: (slot) => EVIDENCE_PER_LIKENESS * (likeness[slot]! - NEUTRAL_LIKENESS),
    },
  ]
}

/** For each document's nearest passage: 0 for unrelated text, and 1 for the same, with any model. */
function likenessBySlot(index: TextIndex<Embedded>, meaning: Meaning): Float32Array {
  const { vector, baseline } = meaning
  const last = lastScans.get(index)
  if (last?.meaning.vector === vector && last.revision === index.revision) return last.likeness

  const likeness = cosinesBySlot(index, vector)
  for (let slot = 0; slot < likeness.length; slot += 1)
    likeness[slot] = aboveBaseline(likeness[slot]!, baseline)
  lastScans.set(index, { meaning, revision: index.revision, likeness })
  return likeness
}

function likenessAt(index: TextIndex<Embedded>, meaning: Meaning, slots: number[]): Float32Array {
  const likeness = new Float32Array(index.slots.length)
  for (const slot of slots) {
    const cosines = index.slots[slot]!.item.passages.map(({ vector }) =>
      vector ? cosine(meaning.vector, vector) : 0,
    )
    likeness[slot] = aboveBaseline(Math.fround(Math.max(0, ...cosines)), meaning.baseline)
  }
  return likeness
}

function aboveBaseline(cosine: number, baseline: number): number {
  return Math.max(cosine - baseline, 0) / (1 - baseline)
}

/** Many times quicker than `** 3`. */
function cube(value: number): number {
  return value * value * value
}
