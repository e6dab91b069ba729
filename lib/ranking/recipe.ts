import type { MatchedField } from './explanation'
import type { Candidate, Hit } from './hit'
import type { Field } from './term-counts'
import type { WeightedTerm } from './weigh-query'

/** Something other than shared words that adds to a score. */
export interface Signal {
  name: string
  addTo(scores: Float64Array): void
  valueAt(slot: number): number
  reasonAt(slot: number): string
  /** How far it vouches for a hit, where a distinctive shared word counts 1. */
  evidenceAt(slot: number): number
}

/** Something that multiplies a score. */
export interface Factor<Item> {
  name: string
  /** No item's multiplier is above this, which lets hopeless candidates be passed over. */
  ceiling: number
  /** A closer ceiling for one slot, as a share of that one, where it is cheap to tell. */
  shareAt?(slot: number): number
  multiplier(item: Item): number
  reason(item: Item): string
}

/** A scored candidate, with what is needed to decide whether it is shown. */
export interface Match {
  item: Candidate
  slot: number
  score: number
  /** What all the factors together did to the score. */
  multiplier: number
  /** Counting from 1. */
  position: number
  terms: WeightedTerm[]
  /** How many different words the query has. */
  queryWords: number
  /** How far its words and signals vouch for it, where a distinctive shared word counts 1. */
  evidence(): number
}

export type Verdict = Pick<Hit<never>, 'chance' | 'shortfall' | 'isPossible' | 'isPastHope'>

/** How one kind of thing is ranked. */
export interface Recipe<Item> {
  accept(item: Item): boolean
  /** Scores these alone, which is far quicker than passing over all the others. */
  onlySlots?: number[]
  fieldNames: Record<Field, MatchedField>
  /** The query's own key, if it is one of the documents. */
  ownKey?: string
  matchNearSpellings?: boolean
  /** For comparing like with like, where a score should say what share is the same. */
  ignoresLength?: boolean
  /** In terms: what the query's text is measured against, in place of the documents' average. */
  usualBodyLength?: number
  titleCoverage: number
  signals?: Signal[]
  factors?: Factor<Item>[]
  decide(match: Match): Verdict
}
