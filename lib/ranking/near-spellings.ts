import { distance } from 'fastest-levenshtein'
import { groupBy } from '@/lib/core/lists'
import type { Term, TextIndex } from './text-index'

/** Indexed words that are one slip of the keyboard away: a letter added, lost, changed or swapped. */
export function nearSpellings(index: TextIndex<unknown>, text: string, minLength: number): Term[] {
  // In numbers and ids, one character makes all the difference.
  if (text.length < minLength || !/^\p{L}+$/u.test(text)) return []
  const near = [-1, 0, 1]
    .flatMap((longerBy) => shelvesOf(index).get(shelfOf(text, longerBy)) ?? [])
    .filter((term) => distance(text, term.text) === 1 || isSwap(text, term.text))
  return near.sort((a, b) => b.documentCount - a.documentCount || (a.text < b.text ? -1 : 1))
}

type Shelves = Map<string, Term[]>
const cache = new WeakMap<TextIndex<unknown>, { revision: number; shelves: Shelves }>()

/** Words by first letter and length. People rarely get the first letter wrong. */
function shelvesOf(index: TextIndex<unknown>): Shelves {
  const cached = cache.get(index)
  if (cached?.revision === index.revision) return cached.shelves
  const shelves = groupBy([...index.words.values()], (term) => shelfOf(term.text, 0))
  cache.set(index, { revision: index.revision, shelves })
  return shelves
}

function shelfOf(text: string, longerBy: number): string {
  return `${text.charAt(0)}${text.length + longerBy}`
}

function isSwap(a: string, b: string): boolean {
  if (a.length !== b.length) return false
  const at = a.split('').findIndex((letter, position) => letter !== b[position])
  return at >= 0 && b === a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2)
}
