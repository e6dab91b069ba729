type ForEachList<Value> = Record<'entries' | 'issues', Record<'lexical' | 'hybrid', Value>>

/** By the clue's name, in log odds for each unit of its amount. */
export type ClueWeights = Record<string, number>
export type ChanceWeights = ForEachList<ClueWeights>

/** The log odds of a hit whose clues are all 0. */
export const START = 'Starting point'

/** `npm run bench -- --only briefs,similar` fits these, and prints them. */
export const CHANCE_WEIGHTS: ChanceWeights = {
  entries: {
    lexical: {
      [START]: -2.77,
      Score: 6.26,
      'Rare words in common': 3.64,
      'Length of the entry': -0.84,
      'A young library': 1.54,
      'Number of candidates': -0.56,
      'Length of the text': -0.6,
    },
    hybrid: {
      [START]: -2.01,
      Score: 3.58,
      'Rare words in common': 2.85,
      'Length of the entry': -0.88,
      'A young library': 1.26,
      'Number of candidates': -0.5,
      'Length of the text': -0.67,
      'Same subject': 3.24,
      'Against the other entries': 7.48,
    },
  },
  issues: {
    lexical: { [START]: -0.79, Score: 3.79, 'Number of candidates': -0.15 },
    hybrid: { [START]: -2.33, Score: 3.95, 'Number of candidates': -0.19 },
  },
}

/**
 * The lowest chances at which about three in four of the hits shown are right. Words alone give few
 * entries a high chance, so more of what they show is near the threshold, and it has to be higher.
 */
export const USUAL_THRESHOLDS: ForEachList<number> = {
  entries: { lexical: 0.5, hybrid: 0.45 },
  issues: { lexical: 0.3, hybrid: 0.3 },
}
