import type { Block } from './blocks'

/** What a part of a write-up is for. */
export type Role = 'advice' | 'prevention' | 'reasons' | 'other' | 'problem' | 'aside'

/** The first that matches counts. */
const ROLES: [Role, RegExp][] = [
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
    /\b(?:problems?|symptoms?|context|background|causes?|investigation|impact|error|origin|when to (?:apply|use))\b/i,
  ],
]

/** Such as "**Root cause:**" or "❌ WRONG", at the start of a paragraph. */
const LABEL =
  /^[^\p{L}❌✅]*[❌✅]|^\W*Before(?=\W* [-–—] )|^\W*\*\*(?:[^\s*]+ ?){1,3}\*\*|^\W*\p{Lu}\p{L}+(?: \p{L}+)?:(?= |$)/u
const LABEL_LENGTH = 60

export function roleNamedBy(title: string): Role | undefined {
  return ROLES.find(([, words]) => words.test(title))?.[0]
}

export function roleOf({ type, headings, leadIn, lines }: Block): Role {
  const [overList, own] = [leadIn?.lines[0] ?? '', lines[0]!].map((line) =>
    roleNamedBy(LABEL.exec(line.slice(0, LABEL_LENGTH))?.[0] ?? ''),
  )
  const roles = [...headings.map(roleNamedBy), overList, own].filter((role) => role !== undefined)
  // "Fix 1" under "What didn't work" is no advice, and "Error handling" under "Solution" is.
  if (roles.includes('aside')) return 'aside'
  // A paragraph that calls itself the fix, the problem or the benefits is that wherever it stands.
  const labelled = type === 'paragraph' ? own : overList
  return labelled ?? roles[0] ?? 'other'
}

export function isAdvice({ role }: { role: Role }): boolean {
  return role === 'advice' || role === 'prevention'
}
