// What git and the hosts write when they merge or squash.

interface Merged {
  branch: string | null
  pullRequest: number | null
  /** The title that the first line gives, where it gives one. */
  title: string | null
  /** What a person added to the line. */
  rest: string
}

const FIRST_LINES = [
  /^(?:Merge pull request|Auto merge of) #(?<number>\d{1,9})(?: (?:from|in \S+ from|-) (?:[^\s/:]+[/:])?(?<branch>[^\s,]+))?/,
  /^Merged in (?<branch>\S+) \(pull request #(?<number>\d{1,9})\)/,
  /^(?:Merged? PR #?|Pull request #)(?<number>\d{1,9}): (?<title>.+)/,
  /^Merge (?:remote(?:-tracking)? branch '[^/']+\/|branch(?:es)? ')(?:origin\/|upstream\/)?(?<branch>[^']+)'/,
  /^Merge (?:origin\/|upstream\/)?(?<branch>\S+) into \S+$/,
  /^Merge (?<branch>[\w.]+[/-]\S+): (?<title>.+)/,
  /^Merge "(?<title>.+)"/,
]
const SQUASHED = /\(#(\d{1,9})\)$/
const MERGE_REQUEST = /^See merge request \S*!(\d{1,9})$/m
const SHARED_BRANCH = /^(?:main|master|trunk|dev|develop|development|next|staging|release\b.*)$/

/** Null for a first line in the author's own words. */
export function readMergeLine(subject: string): Merged | null {
  for (const pattern of FIRST_LINES) {
    const match = pattern.exec(subject)
    if (!match) continue
    const { branch = null, number, title = null } = match.groups!
    const rest = subject.slice(match[0].length).replace(/^(?: of \S+)?(?: into \S+)?/, '')
    return { branch, pullRequest: Number(number) || null, title, rest }
  }
  return null
}

export function pullRequestOf(subject: string, body = ''): number | null {
  const named = SQUASHED.exec(subject) ?? MERGE_REQUEST.exec(body)
  return readMergeLine(subject)?.pullRequest ?? (Number(named?.[1]) || null)
}

export function withoutPullRequest(subject: string): string {
  return subject.replace(SQUASHED, '').trimEnd()
}

/** Whether everybody's work goes through a branch of this name. */
export function isSharedBranch(name: string): boolean {
  return SHARED_BRANCH.test(name)
}
