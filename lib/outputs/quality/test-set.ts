/** How the ranker does on one pair whose answer is known. */
export interface TestCase {
  issue: { key: string; title: string }
  hit: { type: 'entry' | 'issue'; key: string; title: string }
  isRelevant: boolean
  /** Null when it is past the depth that is looked at. */
  position: number | null
  /** The highest threshold at which the output shows it; null if it does at none. */
  showableAt: number | null
  /** What keeps it out, if it is shown at none. */
  obstacle: string
}

export type ShowableHit = TestCase['hit'] & { showableAt: number }

export interface TestSet {
  name: 'duplicates' | 'judged'
  cases: TestCase[]
  /** How many more pairs are known, which this output never ranks. */
  unranked: number
}

interface Figures {
  /** Issues with something relevant to find. */
  questions: number
  withinLimit: number
  withinDepth: number
  shown: number
  irrelevant: number
  irrelevantShown: number
}

/** How far down a ranking a known hit is looked for. */
export function depthFor(limit: number): number {
  return Math.max(10, 2 * limit)
}

export function isShownAt(
  threshold: number,
  { showableAt }: Pick<TestCase, 'showableAt'>,
): boolean {
  return showableAt !== null && showableAt >= threshold
}

/** An issue counts as found when any of its relevant hits is. */
export function figuresAt(threshold: number, cases: TestCase[], limit: number): Figures {
  const issuesWhere = (test: (known: TestCase) => boolean): number =>
    new Set(cases.filter((known) => known.isRelevant && test(known)).map(({ issue }) => issue.key))
      .size
  const within = (count: number): number =>
    issuesWhere(({ position }) => position !== null && position <= count)
  const irrelevant = cases.filter(({ isRelevant }) => !isRelevant)
  return {
    questions: issuesWhere(() => true),
    withinLimit: within(limit),
    withinDepth: within(depthFor(limit)),
    shown: issuesWhere((known) => isShownAt(threshold, known)),
    irrelevant: irrelevant.length,
    irrelevantShown: irrelevant.filter((known) => isShownAt(threshold, known)).length,
  }
}
