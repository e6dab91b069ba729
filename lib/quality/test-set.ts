export const SHOWN = 3

/** How the ranker does on one pair whose answer is known. */
export interface TestCase {
  issue: { key: string; title: string }
  hit: { type: 'entry' | 'issue'; key: string; title: string }
  isRelevant: boolean
  /** Null when it is not in the first ten. */
  position: number | null
  /** Its score, if it would be among the three hits shown were there no threshold. */
  showableAt: number | null
}

export interface TestSet {
  name: 'duplicates' | 'judged'
  cases: TestCase[]
}

interface Figures {
  /** Issues with something relevant to find. */
  questions: number
  inTopThree: number
  inTopTen: number
  shown: number
  irrelevant: number
  irrelevantShown: number
}

export function isShownAt(
  threshold: number,
  { showableAt }: Pick<TestCase, 'showableAt'>,
): boolean {
  return showableAt !== null && showableAt >= threshold
}

/** An issue counts as found when any of its relevant hits is. */
export function figuresAt(threshold: number, cases: TestCase[]): Figures {
  const issuesWhere = (test: (known: TestCase) => boolean): number =>
    new Set(cases.filter((known) => known.isRelevant && test(known)).map(({ issue }) => issue.key))
      .size
  const within = (count: number): number =>
    issuesWhere(({ position }) => position !== null && position <= count)
  const irrelevant = cases.filter(({ isRelevant }) => !isRelevant)
  return {
    questions: issuesWhere(() => true),
    inTopThree: within(3),
    inTopTen: within(10),
    shown: issuesWhere((known) => isShownAt(threshold, known)),
    irrelevant: irrelevant.length,
    irrelevantShown: irrelevant.filter((known) => isShownAt(threshold, known)).length,
  }
}
