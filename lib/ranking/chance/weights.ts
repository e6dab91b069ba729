/** By the clue's name, in log odds for each unit of its amount. */
export type ClueWeights = Record<string, number>
export type ChanceWeights = Record<
  'entries' | 'issues' | 'changes',
  Record<'lexical' | 'hybrid', ClueWeights>
>

/** The log odds of a hit whose clues are all 0. */
export const START = 'Starting point'

/** Changes have no vectors, so their own clues are the same with a model and without. */
const FOR_CHANGES = { [START]: -2.37, 'Score of its own words': 3.41, 'Words in both titles': 1.8 }

/** `npm run bench -- --only briefs,similar,changes` fits these, and prints them. */
export const CHANCE_WEIGHTS: ChanceWeights = {
  entries: {
    lexical: {
      [START]: -2.72,
      Score: 5.47,
      'Rare words in common': 3.39,
      'Words that it dwells on': 5.2,
      'Length of the entry': -0.89,
      'A young library': 1.54,
      'Number of candidates': -0.59,
      'Length of the text': -0.63,
    },
    hybrid: {
      [START]: -2.05,
      Score: 3.22,
      'Rare words in common': 2.7,
      'Words that it dwells on': 2.75,
      'Length of the entry': -0.86,
      'A young library': 1.29,
      'Number of candidates': -0.51,
      'Length of the text': -0.66,
      'Same subject': 3.45,
      'Against the other entries': 6.96,
    },
  },
  issues: {
    lexical: { [START]: -0.79, Score: 3.79, 'Number of candidates': -0.15 },
    hybrid: { [START]: -2.33, Score: 3.95, 'Number of candidates': -0.19 },
  },
  changes: { lexical: FOR_CHANGES, hybrid: FOR_CHANGES },
}

/**
 * The least chance that is shown, at which at least three hits in four are right. A person skims a
 * report, where a missed duplicate costs more than a wrong line. An agent acts on a brief.
 */
export const USUAL_THRESHOLDS = {
  entries: 0.6,
  issues: { report: 0.2, brief: 0.5 },
  changes: { report: 0.3, brief: 0.6 },
}
