import type { Signal } from '../recipe'
import type { TextIndex } from '../text-index'
import type { Meaning } from '../vectors'
import { likenessAmong } from './likeness'
import type { Embedded } from './vector-table'

/** Above this likeness, meaning vouches for a hit; below it, shared words are probably a pun. */
const NEUTRAL_LIKENESS = 0.2
const EVIDENCE_PER_LIKENESS = 15

export function closeInMeaning(
  index: TextIndex<Embedded>,
  meaning: Meaning | undefined,
  weight: number,
  onlySlots?: number[],
): Signal[] {
  if (!meaning) return []
  const likeness = likenessAmong(index, meaning, onlySlots).bySlot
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

/** Many times quicker than `** 3`. */
function cube(value: number): number {
  return value * value * value
}
