// An entry's guidance: deriving it from a write-up, and telling whether it stands alone.
import type { EntryContent } from '@/lib/model/entry'
import type { Weakness } from '@/lib/model/weak-guidance'
import { choosePassages } from './choose-passages'
import { quoteAsText } from './quote'
import { isAdvice, isStatedFix } from './roles'
import { passagesIn, scorePassages, withFirst, type Passage } from './score-passages'
import { instructs, standsAlone } from './wording'

const GUIDANCE_LENGTH = 400
/** A shorter passage is joined by a second. */
const TERSE_LENGTH = 70

/** What a write-up advises, whatever the issue. Empty if no part of it is marked as advice. */
export function guidanceIn(body: string): string {
  const all = passagesIn(body)
  const advice = scorePassages(all, new Set()).filter(({ passage }) => isAdvice(passage))
  // A write-up states its fix first, and goes on to the details.
  const fixes = all.filter(({ role, isQuotable }) => role === 'advice' && isQuotable)
  const opening = fixes.find(isStatedFix) ?? fixes[0]
  const ranked = withFirst(advice, (passage) => passage === opening)
  const line = (most: number): string =>
    quoteAsText(choosePassages(all, ranked, { length: GUIDANCE_LENGTH, most }))
  return line(1).length < TERSE_LENGTH && !line(2).includes('… ') ? line(2) : line(1)
}

/** Why a reader of the entry's guidance would not know what to do; null if they would. */
export function weaknessOf({
  title,
  summary,
  guidance,
  body,
}: Pick<EntryContent, 'title' | 'summary' | 'guidance' | 'body'>): Weakness | null {
  if (guidance.trim() === '') {
    const hasAdvice = advises(title) || advises(summary) || isPlainNote(body) || guidanceIn(body)
    return hasAdvice ? null : 'missing'
  }
  const passages = passagesIn(guidance)
  const last = passages.at(-1)
  if (last && !standsAlone(last.text) && last.example === '') return 'lead-in'
  // Guidance that is only code or a table has no passages, and may well say enough.
  return passages.length === 0 || passages.some(saysSomething) ? null : 'vague'
}

function advises(text: string): boolean {
  return passagesIn(text).some(({ isQuotable, whole }) => isQuotable && instructs(whole))
}

/** A note with no headings is quoted as it is. In a write-up, Cairn would have to guess. */
function isPlainNote(body: string): boolean {
  const passages = passagesIn(body)
  return (
    passages.every(({ headings }) => headings.length === 0) &&
    passages.some(({ isQuotable, role }) => isQuotable && role !== 'problem')
  )
}

function saysSomething({ isQuotable, role, example }: Passage): boolean {
  return isQuotable || role === 'aside' || example !== ''
}
