import { decisionPartOf } from '@/lib/markdown/decision-parts'
import type { Block } from './blocks'

/** What a part of a write-up is for. */
export type Role = 'advice' | 'prevention' | 'reasons' | 'other' | 'problem' | 'aside'

const TRIES = '(?:attempts?|tries|fix(?:es)?|solutions?|approach(?:es)?|workarounds?|ideas?)'
/** What was tried or weighed, and not kept. "Retry failed jobs" and "Set the options" are not that. */
const NOT_KEPT = new RegExp(
  [
    `\\b(?:attempted|tried|failed|unsuccessful|abandoned|discarded|possible|candidate) ${TRIES}\\b`,
    `\\b${TRIES}\\W+(?:(?:that|which|we|were) )*(?:attempt(?:s|ed)|tried|failed|considered|did ?n.?t \\w+)\\W*$`,
    '^\\W*(?:(?:what|things) (?:\\w+ ){0,2})?(?:tried|attempted|failed)(?: first| so far)?\\W*(?:$|:)',
    '^\\W*(?:first )?attempt(?:s|\\W+\\d+|(?=\\W*$))(?!.*\\b(?:worked|works|success))',
    '^\\W*(?:(?:decision|solution|fix|other|possible) options|options (?:we )?considered)\\b',
    '\\b(?:is|are|was|were) the wrong (?:tool|way|fix|approach|answer)',
  ].join('|'),
  'i',
)
const OPTIONS = /^\W*(?:the )?options\W*$/i
const WARNS = /\bnot to do\b|^\W*(?:\w+ )?anti-?patterns?(?: to avoid)?\W*$/i
const NAMES_FIX = /^\W*(?:the )?(?:solution|fix|decision)\b/i
const NAMES_REMEDY =
  /^\W*(?:(?:do|use) (?:this )?instead|instead|what to do|do\W*$|correct|better)\b|✅/i

/** The first that matches counts. */
const ROLES: [Role, RegExp][] = [
  ['aside', NOT_KEPT],
  [
    'aside',
    /\b(?:did ?n.?t work|not work|failed attempts?|rejected|considered options|alternatives|pros and cons|decision drivers)\b|^\W*(?:related|references|see also|(?:key )?files(?: modified| changed)?\W*$|wrong|bad|incorrect)|^\W*(?:links|sources|environment|before|status|date|deciders|tags|last verified)(?:\W*$| [(<])|❌/i,
  ],
  [
    'prevention',
    /\b(?:prevent(?:ion|ing)|lessons?|takeaways?|learnings?|checklist|best practices|gotchas|principle|how to avoid)\b/i,
  ],
  [
    'reasons',
    /^\W*why\b|\b(?:consequences|rationale|benefits|trade-?offs|verification|testing|examples?)\b/i,
  ],
  [
    'advice',
    /\b(?:solutions?|fix(?:es)?|resolution|guidance|decision|rules?|recommendations?|workaround|correct|mitigations?)\b|✅/i,
  ],
  [
    'problem',
    /\b(?:problems?|symptoms?|context|background|causes?|investigation|detection|diagnosis|impact|error|origin|when to (?:apply|use))\b/i,
  ],
]

/** Such as "**Root cause:**" or "❌ WRONG", at the start of a paragraph. */
const LABEL =
  /^[^\p{L}❌✅]*[❌✅]|^\W*Before(?=\W* [-–—] )|^\W*\*\*(?:[^\s*]+ ?){1,3}\*\*|^\W*\p{Lu}\p{L}+(?: \p{L}+)?:(?= |$)/u
const LABEL_LENGTH = 60

export function roleNamedBy(title: string): Role | undefined {
  const role = ROLES.find(([, words]) => words.test(title))?.[0]
  return role ?? (decisionPartOf(title) === 'decision' ? 'advice' : undefined)
}

export function roleOf({ type, headings, leadIn, lines }: Block): Role {
  const labels = [leadIn?.lines[0] ?? '', lines[0]!].map(
    (line) => LABEL.exec(line.slice(0, LABEL_LENGTH))?.[0] ?? '',
  )
  const [overList, own] = labels.map(roleNamedBy)
  const roles = [...headings.map(roleNamedBy), overList, own].filter((role) => role !== undefined)
  // "Fix 1" under "What didn't work" is no advice, and "Error handling" under "Solution" is.
  if (roles.includes('aside')) return 'aside'
  if (sinceRemedy([...headings, ...labels]).some((title) => WARNS.test(title))) return 'aside'
  // Under "Solution", each of the options is a fix.
  const outermost = headings.find((title) => OPTIONS.test(title) || roleNamedBy(title) === 'advice')
  if (OPTIONS.test(outermost ?? '')) return 'aside'
  // A paragraph that calls itself the fix, the problem or the benefits is that wherever it stands.
  const labelled = type === 'paragraph' ? own : overList
  return labelled ?? roles[0] ?? 'other'
}

/** The titles below the last that says what to do instead, where a warning from above has ended. */
export function sinceRemedy(titles: string[]): string[] {
  const isRemedy = (title: string): boolean => NAMES_FIX.test(title) || NAMES_REMEDY.test(title)
  return titles.slice(Math.max(0, titles.findLastIndex(isRemedy)))
}

/** Under "Solution", as against "Temporary fix" or another heading that only has such a word. */
export function isStatedFix({ role, headings }: { role: Role; headings: string[] }): boolean {
  return role === 'advice' && headings.some((title) => NAMES_FIX.test(title))
}

export function isAdvice({ role }: { role: Role }): boolean {
  return role === 'advice' || role === 'prevention'
}
