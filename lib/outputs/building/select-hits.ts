import { likeliestFirst } from '@/lib/ranking/chance/by-chance'
import {
  byScoreThenKey,
  hitsAmong,
  take,
  type Candidate,
  type Hit,
  type Ranking,
} from '@/lib/ranking/hit'
import type { ListAdjustments } from './adjustments'

/** How many of the hits that were not chosen a preview names, and how many that may help. */
const RUNNERS_UP = { usual: 3, possible: 5 }
/** Hits that pass the threshold can be scattered among ones that fail on evidence. */
const MAX_PASSED_OVER = 200

export interface Selection<Item extends Candidate = Candidate> {
  hit: Hit<Item>
  /** Null for a chosen hit. */
  leftOutBecause: string | null
  isPinned?: boolean
  isExcluded?: boolean
  /** It is excluded by an answer, and not by an adjustment. */
  isRuledOut?: boolean
}

/** Pinned hits, then the likeliest up to `cap`, then a few with the reason that they missed. */
export function selectHits<Item extends Candidate>(
  ranking: Ranking<Item>,
  cap: number,
  { pinned, excluded, ruledOut }: ListAdjustments<Item> = { pinned: [], excluded: [] },
): Selection<Item>[] {
  const overLimit = overLimitOf(cap)
  const adjusted = new Set([...pinned, ...excluded].map(({ id }) => id))
  // What is excluded may not be in this ranking at all, and is not worth reading all of it for.
  const searched =
    pinned.length === 0 && excluded.length > 0 ? take(ranking, MAX_PASSED_OVER) : ranking
  const scored = hitsAmong(searched, adjusted)
  const hitsOf = (items: Item[]): Hit<Item>[] =>
    items
      .map((item) => scored.find((hit) => hit.item.id === item.id) ?? withoutScore(item))
      .sort(byScoreThenKey)
  const pins = hitsOf(pinned).map((hit, at) => ({
    hit,
    isPinned: true,
    leftOutBecause: at < cap ? null : overLimit,
  }))

  const chosen: Selection<Item>[] = pins.slice(0, cap)
  const missed: Selection<Item>[] = []
  let passedOver = 0
  for (const hit of likeliestFirst(ranking)) {
    if (adjusted.has(hit.item.id)) continue
    if (hit.shortfall === null && chosen.length < cap) chosen.push({ hit, leftOutBecause: null })
    else if (missed.length < RUNNERS_UP[hit.isPossible ? 'possible' : 'usual'] && hit.score > 0)
      missed.push({ hit, leftOutBecause: hit.shortfall ?? overLimit })
    else if (chosen.length === cap || hit.isPastHope || passedOver === MAX_PASSED_OVER) break
    else passedOver += 1
  }
  const exclusions = hitsOf(excluded).map((hit) => ({
    hit,
    isExcluded: true,
    isRuledOut: ruledOut?.has(hit.item.id),
    leftOutBecause: ruledOut?.get(hit.item.id) ?? 'Excluded by hand',
  }))
  return [...chosen, ...pins.slice(cap), ...exclusions, ...missed]
}

export function overLimitOf(cap: number): string {
  return `Over the limit of ${cap}`
}

/** For something that is shown although it shares no word with the issue. */
export function withoutScore<Item extends Candidate>(item: Item): Hit<Item> {
  return {
    item,
    score: 0,
    shortfall: null,
    explain: () => ({ score: 0, parts: [], signals: [], factors: [] }),
  }
}

export function isChosen(selection: Selection): boolean {
  return selection.leftOutBecause === null
}
