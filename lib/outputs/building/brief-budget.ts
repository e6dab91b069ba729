import { atLength, QUOTE_LENGTHS, type BriefItem } from './brief-item'
import { renderBrief, type Brief } from './brief-text'

const LAST_LEVEL = QUOTE_LENGTHS.length - 1
/** The strongest item is shortened so many steps after the weakest. */
const MOST_LAG = 4

interface FittedBrief {
  items: BriefItem[]
  dropped: BriefItem[]
  markdown: string
  tokens: number
}

/**
 * Shortens the items a step at a time, the weakest first and pinned ones last, until the text fits.
 * If their shortest forms do not fit, it drops them in that order.
 */
export async function fitBrief(
  brief: Brief,
  budget: number,
  finish = (markdown: string): string => markdown,
): Promise<FittedBrief> {
  // The tokenizer takes most of a second to load, which only a brief should pay for.
  const { tokensIn } = await import('@/lib/core/count-tokens')
  const weakestFirst = brief.items
    .toReversed()
    .sort(
      (a, b) => Number(a.isPinned ?? 0) - Number(b.isPinned ?? 0) || strengthOf(a) - strengthOf(b),
    )

  const attempt = (dropCount: number, steps: number): FittedBrief => {
    const kept = weakestFirst.slice(dropCount)
    const items = brief.items
      .filter((item) => kept.includes(item))
      .map((item) => {
        const lag = Math.round((MOST_LAG * kept.indexOf(item)) / Math.max(1, kept.length - 1))
        const level = Math.ceil((steps - kept.indexOf(item)) / kept.length) - lag
        return atLength(
          item,
          Math.min(item.length, QUOTE_LENGTHS[Math.max(0, Math.min(level, LAST_LEVEL))]!),
        )
      })
    const markdown = finish(renderBrief({ ...brief, items }))
    return {
      items,
      dropped: weakestFirst.slice(0, dropCount),
      markdown,
      tokens: tokensIn(markdown),
    }
  }

  for (let dropCount = 0; dropCount < weakestFirst.length; dropCount += 1) {
    const mostSteps = (weakestFirst.length - dropCount) * (LAST_LEVEL + MOST_LAG)
    if (attempt(dropCount, mostSteps).tokens > budget) continue
    for (let steps = 0; ; steps += 1) {
      const fitted = attempt(dropCount, steps)
      if (fitted.tokens <= budget) return fitted
    }
  }
  return attempt(weakestFirst.length, 0)
}

function strengthOf({ hit }: BriefItem): number {
  return hit.chance?.value ?? hit.score
}
