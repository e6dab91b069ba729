import type { Candidate } from '../hit'
import type { Signal } from '../recipe'
import type { TextIndex } from '../text-index'

const NUMBERED = /(?:(?<![\w&/])#|\b(?:issues?|tickets?|bugs?)[ /:#]{1,2}|\bid=)(\d{1,9})\b/gi
const PREFIXED = /\b[a-z][a-z\d]{0,30}[-_][a-z]{0,30}\d[\w-]{0,40}/gi
/** Code, numbered stack frames and colours have numbers that only look like ids. */
const LOOKALIKES =
  /^ *```[^]*?^ *```|^[ \t>]*#\d+ +(?:\S*[/({]|0x).*|(?:color|background|solid):? *#\d+|: *#\d{3,8}(?=[;}])/gim
const ENTRY_ID = /\bK\d{3,9}\b/g
/** Enough by itself, unless the model finds the two texts wholly unlike. */
const EVIDENCE = 3

/** The ids that a text may mean: "SHOP-12", "#12", "bug 12" or the end of a link. */
export function issueIdsIn(text: string, ownKey = ''): string[] {
  const prefix = /^(.+-)\d+$/.exec(ownKey)?.[1]
  const numbers = Array.from(
    text.replace(LOOKALIKES, '').matchAll(NUMBERED),
    ([, number]) => number!,
  )
  const inOwnTracker = prefix ? numbers.map((number) => `${prefix}${number}`) : numbers
  return [...inOwnTracker, ...(text.match(PREFIXED) ?? [])]
}

export function entryIdsIn(text: string): string[] {
  return text.match(ENTRY_ID) ?? []
}

/** Whoever wrote an id or a path into the query thought it related. */
export function namedInQuery(index: TextIndex<Candidate>, keys: string[], weight: number): Signal {
  const slots = new Set(keys.flatMap((key) => index.named(key)?.slot ?? []))
  return {
    name: 'Reference',
    addTo(scores) {
      for (const slot of slots) scores[slot]! += weight
    },
    valueAt: (slot) => (slots.has(slot) ? weight : 0),
    reasonAt: () => 'the text names it',
    evidenceAt: (slot) => (slots.has(slot) ? EVIDENCE : 0),
  }
}
