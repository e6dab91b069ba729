import { sharedCache } from '@/lib/core/cache'
import { groupBy, unique } from '@/lib/core/lists'
import { advicePassagesOf, type AdvicePassage } from './advice-passages'
import { isStatedFix, roleNamedBy } from './roles'
import { instructs, isVague, leansBack, repeats, standsAlone, termsOf, type Terms } from './wording'

/** A passage's score is the sum of these, each times a share from 0 to 1. */
const WEIGHTS = {
  advice: 1,
  prevention: 0.9,
  other: 0.5,
  reasons: 0.2,
  problem: -1,
  aside: -Infinity,
  fitsIssue: 1,
  sectionFitsIssue: 0.3,
  ruleFitsIssue: 1,
  isForNamedCase: 0.6,
  opensSection: 0.3,
  namesCode: 0.2,
  instructs: 0.4,
  isScrap: -0.5,
  leansBack: -0.3,
  precedesStatedFix: -0.5,
}
const SCRAP_LENGTH = 50
/** One shared word does not make a rule fit well, even if no other rule has more. */
const RULE_EVIDENCE = 4
const UNNAMED_RULE_FIT = 0.3
/** An issue that has one of these words does not name a section by it. */
const ANY_SUBJECT = /^(?:summary|overview|notes?|details|description|usage|steps|results?|tests?)$/i
const LABEL = /^((?:\S+ ){1,3})— /
const MOST_TEXT = 40_000
/** A list this short is read, scored and quoted as one with the sentence that announces it. */
const SHORT_LIST = 320

export interface Passage extends AdvicePassage {
  leadIn?: Passage
  /** The items that it announces. */
  items: Passage[]
  isShortList: boolean
  /** With its list if that is short, and else with its first item. */
  whole: string
  /** Worked out when first asked for, since deriving guidance needs few of them. */
  terms(): Terms
  /** Of everything under its headings, where a rule's own symptoms often stand. */
  sectionTerms(): Terms
  ruleTerms(): Terms
  /** Whether it says something, by itself or with what it announces. */
  isQuotable: boolean
}

export interface Scored {
  passage: Passage
  score: number
  /** How well it fits the issue, and how well its rule does, where the best is 1. */
  fit: number
  ruleFit: number
  /** The same for its rule, where a word or two in common fall short of 1. */
  ruleEvidence: number
}

/** By the text itself, so that nothing in it can be out of date. */
const passagesByText = sharedCache<Passage[]>('advice-passages', {
  maxSize: 2_000_000,
  sizeCalculation: (_passages, text) => text.length + 1,
})

/** In the order of the text. */
export function passagesIn(wholeText: string): Passage[] {
  const text = wholeText.slice(0, MOST_TEXT)
  const passages = passagesByText.get(text) ?? readPassages(text)
  passagesByText.set(text, passages)
  return passages
}

/** Those that can be quoted, best first. */
export function scorePassages(all: Passage[], issue: Terms): Scored[] {
  const passages = all.filter(({ isQuotable }) => isQuotable)
  const fitsIssue = fitsOf(passages, 'terms', issue)
  const sectionFitsIssue = fitsOf(passages, 'sectionTerms', issue)
  const evidenceOf = fitsOf(passages, 'ruleTerms', issue, RULE_EVIDENCE)
  const ruleFitsIssue = favouringNamed(fitsOf(passages, 'ruleTerms', issue), passages, issue)
  const bestRuleFit = Math.max(0, ...passages.map(ruleFitsIssue))
  const statedAt = passages.findIndex(isStatedFix)
  return passages
    .map((passage, at) => {
      const { whole, role, place, code, block } = passage
      const fit = fitsIssue(passage)
      // What belongs to no rule holds for all of them.
      const ruleFit = passage.rule ? ruleFitsIssue(passage) : bestRuleFit
      const score =
        WEIGHTS[role] +
        WEIGHTS.fitsIssue * fit +
        WEIGHTS.sectionFitsIssue * sectionFitsIssue(passage) +
        WEIGHTS.ruleFitsIssue * ruleFit +
        WEIGHTS.isForNamedCase * Number(isForNamedCase(passage, issue)) +
        WEIGHTS.leansBack * Number(leansBack(whole)) +
        WEIGHTS.precedesStatedFix * Number(role === 'advice' && at < statedAt) +
        WEIGHTS.opensSection / (1 + place) +
        WEIGHTS.namesCode * Number(whole.includes('`') || code !== undefined) +
        WEIGHTS.instructs * Number(instructs(whole)) +
        WEIGHTS.isScrap * Number(block.isRow || (whole.length < SCRAP_LENGTH && !code))
      return { passage, score, fit, ruleFit, ruleEvidence: evidenceOf(passage) }
    })
    .sort((a, b) => b.score - a.score)
}

/** With one passage put ahead of the best, by a margin. */
export function withFirst(
  ranked: Scored[],
  isFirst: (passage: Passage) => boolean,
  margin = 0,
): Scored[] {
  const first = ranked.find(({ passage }) => isFirst(passage))
  if (!first) return ranked
  const score = ranked[0]!.score + margin
  return [{ ...first, score }, ...ranked.filter((other) => other !== first)]
}

function readPassages(text: string): Passage[] {
  const found = advicePassagesOf(text)
  const termsUnder = <Key>(keyOf: (passage: AdvicePassage) => Key): Map<Key, () => Terms> =>
    new Map(
      Array.from(groupBy(found, keyOf), ([key, passages]) => {
        const texts = passages.flatMap(({ text, example }) => [text, example])
        return [key, lazyTermsOf(key ? [...passages[0]!.headings, ...texts].join('\n') : '')]
      }),
    )
  const sections = termsUnder(({ headings }) => headings)
  const rules = termsUnder(({ rule }) => rule)
  const lists = groupBy(found, ({ leadIn }) => leadIn)
  const passages = new Map<AdvicePassage | undefined, Passage>()
  for (const plain of found) {
    const items = lists.get(plain) ?? []
    const withList = [plain, ...items].map(({ text }) => text).join(' ')
    const isShortList = withList.length <= SHORT_LIST
    const whole = isShortList ? withList : `${plain.text} ${items[0]?.text ?? ''}`.trim()
    const saysSomething = standsAlone(plain.text)
      ? !isVague(whole)
      : items.some(({ role }) => role !== 'aside')
    const passage = {
      ...plain,
      leadIn: passages.get(plain.leadIn),
      items: [],
      isShortList,
      whole,
      terms: lazyTermsOf(whole),
      sectionTerms: sections.get(plain.headings)!,
      ruleTerms: rules.get(plain.rule)!,
      isQuotable: plain.role !== 'aside' && (saysSomething || isOneLine(plain)),
    }
    passage.leadIn?.items.push(passage)
    passages.set(plain, passage)
  }
  return [...passages.values()]
}

function lazyTermsOf(text: string): () => Terms {
  let terms: Terms | undefined
  return () => (terms ??= termsOf(text))
}

/** One line of code can finish its lead-in's sentence. */
export function isOneLine({ code }: AdvicePassage): boolean {
  return code !== undefined && !/[\n`]/.test(code.text)
}

/** A section such as "OpenCode" is the one for an issue that names it, though a longer one shares more words. */
function favouringNamed(
  fitOf: (passage: Passage) => number,
  passages: Passage[],
  issue: Terms,
): (passage: Passage) => number {
  const rules = unique(passages.map(({ rule }) => rule))
  const named = rules.filter((rule) => !ANY_SUBJECT.test(rule) && repeats(termsOf(rule), issue))
  if (named.length === 0) return fitOf
  return (passage) => (named.includes(passage.rule) ? 1 : fitOf(passage) * UNNAMED_RULE_FIT)
}

/** Its heading or its label is a name that the issue has too, as in "Windows — use a job object". */
function isForNamedCase({ text, headings }: Passage, issue: Terms): boolean {
  const names = [headings.length > 1 ? headings.at(-1)! : '', LABEL.exec(text)?.[1] ?? '']
  return names.some(
    (name) => !roleNamedBy(name) && !ANY_SUBJECT.test(name) && repeats(termsOf(name), issue),
  )
}

/** How well that part of each passage fits the wanted words, where the best is 1. A word that few have counts most. */
function fitsOf(
  passages: Passage[],
  which: 'terms' | 'sectionTerms' | 'ruleTerms',
  wanted: Terms,
  leastBest = 1,
): (passage: Passage) => number {
  if (wanted.size === 0) return () => 0
  const parts = unique(passages.map((passage) => passage[which]()))
  const fits = new Map(parts.map((part) => [part, 0]))
  const shared = parts.flatMap((part) =>
    [...part].filter((term) => wanted.has(term)).map((term) => ({ term, part })),
  )
  for (const holders of groupBy(shared, ({ term }) => term).values()) {
    const rarity = Math.log(1 + parts.length / holders.length)
    for (const { part } of holders) fits.set(part, fits.get(part)! + rarity)
  }
  const best = Math.max(leastBest, ...fits.values())
  return (passage) => fits.get(passage[which]())! / best
}
