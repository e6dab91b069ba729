export const RULE_ACTIONS = ['publish', 'distil'] as const
export type RuleAction = (typeof RULE_ACTIONS)[number]

/** In percent. Below the least, a hit is not confident enough even for the queue. */
export const RULE_CHANCE = { least: 60, most: 99, usual: 90 }
/** How many issues a rule is tried on before it is turned on. */
export const TRIAL_ISSUES = 50

export interface Rule {
  action: RuleAction
  /** With neither labels nor types, it is for every issue. */
  labels: string[]
  types: string[]
  /** These two concern only publishing. */
  leastChance: number
  allowsPublic: boolean
}

/** The most that Cairn has to say of an issue. */
export interface Assessment {
  kind: 'related' | 'brief'
  /** That of its best hit, in percent. */
  chance: number
  /** That hit is an earlier issue, so close that it may be the same. */
  isDuplicate: boolean
}

export function isCoveredBy(rule: Rule, issue: { labels: string[]; type: string }): boolean {
  const hasAny = (wanted: string[], own: string[]): boolean =>
    wanted.some((name) => own.some((other) => other.toLowerCase() === name.toLowerCase()))
  const isForAll = rule.labels.length + rule.types.length === 0
  return isForAll || hasAny(rule.labels, issue.labels) || hasAny(rule.types, [issue.type])
}
