/** How much each signal counts beside the shared words. `npm run bench -- --only weights` checks them. */
export interface Weights {
  /** For the share of a hit's title that the query has. */
  titleCoverage: number
  /** For closeness in meaning, by the embedding model. */
  meaning: number
  /** For a hit that the query names by its id or path. */
  reference: number
  /** Between issues: what sharing every label adds to the multiplier. */
  labels: number
  /** Between issues: the exponent by which a score falls with the time between them. */
  time: number
}

export const WEIGHTS: Weights = {
  titleCoverage: 0.8,
  meaning: 1.3,
  reference: 0.2,
  labels: 0.3,
  time: 0.19,
}

/** Besides these, changes go by the weights for issues. */
export const CHANGE_WEIGHTS = {
  /** Multiplies the score of the likest issue that a change names. */
  linkedIssue: 2,
  /** For a title that is the query's. */
  sameTitle: 1,
  /** For a change whose commit's id is in the query. */
  commit: 1,
  /** Multipliers. */
  routine: 0.5,
  reverted: 0.8,
}

/** By the names that the inspector shows. `npm run bench -- --only files` fits them. */
export const FILE_WEIGHTS = {
  Definition: 0.49,
  'Stack trace': 0.33,
  Module: 0.07,
  'File name': 0.06,
  'Similar changes': 0.3,
  'Similar issues': 0.12,
  /** These two are exponents. */
  Length: 0.11,
  'Recent activity': 0.11,
}

export type FileWeights = typeof FILE_WEIGHTS
