import { distance } from 'fastest-levenshtein'
import type { Term } from './term'
import type { TextIndex } from './text-index'

/**
 * Indexed words that are one slip of the keyboard away: a letter added, lost, changed or swapped.
 * People rarely get the first letter wrong.
 */
export function nearSpellings(index: TextIndex, text: string, minLength: number): Term[] {
  // In numbers and ids, one character makes all the difference.
  if (text.length < minLength || !/^\p{L}+$/u.test(text)) return []
  return index
    .termsLike(text, (other) => mayBeNear(text, other) && isOneSlip(text, other))
    .sort((a, b) => b.documentCount - a.documentCount || (a.text < b.text ? -1 : 1))
}

/** One slip cannot change both ends of a word, which rules out nearly all at no cost. */
function mayBeNear(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false
  return a.charCodeAt(1) === b.charCodeAt(1) || a.at(-1) === b.at(-1)
}

function isOneSlip(a: string, b: string): boolean {
  const edits = distance(a, b)
  if (edits !== 2 || a.length !== b.length) return edits === 1
  const at = a.split('').findIndex((letter, position) => letter !== b[position])
  return b === a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2)
}
