import { distance } from 'fastest-levenshtein'
import { unique } from '@/lib/core/lists'
import type { Term } from './term'
import type { TextIndex } from './text-index'

const LONGEST_END = 4

const sorted = new WeakMap<readonly Term[], { count: number; drawers: Map<string, Term[]> }>()

/**
 * Indexed words that are one slip of the keyboard away: a letter added, lost, changed or swapped.
 * People rarely get the first letter wrong.
 */
export function nearSpellings(index: TextIndex, text: string, minLength: number): Term[] {
  // In numbers and ids, one character makes all the difference.
  if (text.length < minLength || !/^\p{L}+$/u.test(text)) return []
  const drawers = drawersOf(index.termsStartingAs(text))
  const labels = [-1, 0, 1].flatMap((change) => labelsOf(text, text.length + change))
  return unique(labels.flatMap((label) => drawers.get(label) ?? []))
    .filter((term) => isOneSlip(text, term.text) && index.term(term.text))
    .sort((a, b) => b.documentCount - a.documentCount || (a.text < b.text ? -1 : 1))
}

/** One slip cannot change both ends of a word, so a near spelling has one of these in common. */
function labelsOf(text: string, length: number): string[] {
  const endLength = Math.min(Math.floor((length - 1) / 2), LONGEST_END)
  return [
    `${length}<${text.slice(0, endLength)}`,
    `${length}>${text.slice(text.length - endLength)}`,
  ]
}

/** Sorts the terms that have been added since the last time. */
function drawersOf(terms: readonly Term[]): Map<string, Term[]> {
  const { count, drawers } = sorted.get(terms) ?? { count: 0, drawers: new Map<string, Term[]>() }
  for (const term of terms.slice(count)) {
    for (const label of labelsOf(term.text, term.text.length)) {
      if (!drawers.has(label)) drawers.set(label, [])
      drawers.get(label)!.push(term)
    }
  }
  sorted.set(terms, { count: terms.length, drawers })
  return drawers
}

function isOneSlip(a: string, b: string): boolean {
  const edits = distance(a, b)
  if (edits !== 2 || a.length !== b.length) return edits === 1
  const at = a.split('').findIndex((letter, position) => letter !== b[position])
  return b === a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2)
}
