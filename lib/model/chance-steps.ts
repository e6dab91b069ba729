// A chance as people are told it.
import { asPercent, chanceOf, type Chance, type ChancePart } from './chance'

/** In log odds. Below this, a part's factor rounds to 1. */
const NOTICEABLE = Math.log(1.05)

export interface ChanceStep extends ChancePart {
  soFar: number
}

/** The start, and the parts that change something. Each takes in the slight ones after it. */
export function stepsOf({ parts }: Chance): ChanceStep[] {
  const places = parts.flatMap(({ value }, at) =>
    at === 0 || Math.abs(value) >= NOTICEABLE ? [at] : [],
  )
  return places.map((at, step) => ({
    ...parts[at]!,
    soFar: chanceOf(parts.slice(0, places[step + 1])).value,
  }))
}

/** Why a chance is below the threshold. One part is blamed only if the hit would pass without it. */
export function explainShortfall(chance: Chance, threshold: number): string {
  const figures = `Its chance is ${asPercent(chance.value)}, and it needs ${asPercent(threshold)}.`
  const [worst] = chance.parts.slice(1).toSorted((a, b) => a.value - b.value)
  if (!worst || worst.value > -NOTICEABLE) return `${figures} Too little speaks for it.`
  return chanceOf(chance.parts.filter((part) => part !== worst)).value >= threshold
    ? `${figures} What held it back most: ${worst.reason}.`
    : `${figures} Too little speaks for it, and ${worst.reason}.`
}
