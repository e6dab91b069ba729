import type { Candidate } from './hit'
import { Tally, type DocumentText } from './tally'
import type { Template } from './template'
import { countsAt, forEachPosting, Term } from './term'
import { FIELDS, type Field } from './term-counts'

export type { DocumentText }

export interface IndexedDocument<Item> {
  readonly item: Item
  readonly slot: number
  readonly lengths: Record<Field, number>
}

/** Looking for one slot among a term's postings takes about as long as reading this many. */
const LOOKUP_COST = 8

/** An inverted index of three-field documents. Setting one touches only its terms. */
export class TextIndex<Item extends Candidate = Candidate> {
  /** Goes up with every change, so that figures computed from the index can be cached. */
  revision = 0
  /** Documents by slot. A replaced document leaves a gap until the next compaction. */
  slots: (IndexedDocument<Item> | undefined)[] = []

  /** Each slot's creation date, to be read without fetching its item. */
  dates: number[] = []
  /** Likewise, the length of each of its fields. */
  lengths: Record<Field, number[]> = { title: [], tags: [], body: [] }

  private terms = new Map<string, Term>()
  private termsByInitial = new Map<string, Term[]>()
  private readonly documents = new Map<string, IndexedDocument<Item>>()
  private readonly idsByKey = new Map<string, string>()
  private readonly totalLengths: Record<Field, number> = { title: 0, tags: 0, body: 0 }
  /** Slots that were vacated or filled again, which terms' document counts have to catch up with. */
  private turnover: { slot: number; change: 1 | -1 }[] = []
  private hasUnsaved = false

  constructor(
    /** More text from the team, which tells a small index what is only jargon. */
    readonly background?: TextIndex,
    /** Its wording is left out of every query. */
    readonly template?: Template,
  ) {}

  get size(): number {
    return this.documents.size
  }

  get(id: string): Item | undefined {
    return this.documents.get(id)?.item
  }

  /** By the id that people use, in any letter case. */
  named(key: string): IndexedDocument<Item> | undefined {
    return this.documents.get(this.idsByKey.get(key.toLowerCase()) ?? '')
  }

  items(): Item[] {
    return Array.from(this.documents.values(), (document) => document.item)
  }

  term(text: string): Term | undefined {
    const term = this.terms.get(text)
    return term && this.isInUse(term) ? term : undefined
  }

  /** Every term with the same first letter, in use or not. The list only ever grows. */
  termsStartingAs(text: string): readonly Term[] {
    return this.termsByInitial.get(text.charAt(0)) ?? []
  }

  /** The terms that start like `text` and pass a test. */
  termsLike(text: string, test: (candidate: string) => boolean): Term[] {
    return this.termsStartingAs(text).filter((term) => test(term.text) && this.isInUse(term))
  }

  averageLength(field: Field): number {
    return this.totalLengths[field] / this.size || 1
  }

  /** Does ahead of time the slow part of setting a document with many new terms. */
  expect(terms: string[]): void {
    for (const term of terms) this.termFor(term)
  }

  set(text: DocumentText | Tally, item: Item): void {
    this.delete(item.id)
    const { counts, lengths } = 'counts' in text ? text : Tally.of(text)
    const slot = this.slots.length
    for (const [term, termCounts] of counts) this.termFor(term).add(slot, termCounts)
    this.place({ item, slot, lengths })
  }

  delete(id: string): void {
    const document = this.documents.get(id)
    if (!document) return
    for (const field of FIELDS) this.totalLengths[field] -= document.lengths[field]
    this.slots[document.slot] = undefined
    this.documents.delete(id)
    const key = document.item.key.toLowerCase()
    if (this.idsByKey.get(key) === id) this.idsByKey.delete(key)
    this.turnover.push({ slot: document.slot, change: -1 })
    this.revision += 1
    this.compactIfSparse()
  }

  /** Runs `look`, and then takes back whatever it did to the documents with these ids. */
  withUnsaved<Result>(ids: string[], look: () => Result): Result {
    const originals = ids.flatMap((id) => this.documents.get(id) ?? [])
    this.hasUnsaved = true
    try {
      return look()
    } finally {
      for (const id of ids) this.delete(id)
      // Their postings are still there, so the terms only have to be counted again.
      for (const document of originals) {
        this.place(document)
        this.turnover.push({ slot: document.slot, change: 1 })
      }
      this.hasUnsaved = false
      this.compactIfSparse()
    }
  }

  private place(document: IndexedDocument<Item>): void {
    this.fillSlot(document)
    this.idsByKey.set(document.item.key.toLowerCase(), document.item.id)
    for (const field of FIELDS) this.totalLengths[field] += document.lengths[field]
    this.revision += 1
  }

  private fillSlot(document: IndexedDocument<Item>): void {
    const { slot, item, lengths } = document
    this.slots[slot] = document
    this.dates[slot] = item.createdAt ?? 0
    for (const field of FIELDS) this.lengths[field][slot] = lengths[field]
    this.documents.set(item.id, document)
  }

  /** Documents do not list their terms, so after a deletion a term is counted when next wanted. */
  private isInUse(term: Term): boolean {
    const missed = this.turnover.length - term.countedAt
    if (missed === 0) return term.documentCount > 0
    const { postings } = term
    if (missed * LOOKUP_COST < postings.length / 2) {
      for (const { slot, change } of this.turnover.slice(term.countedAt))
        if (countsAt(postings, slot) !== 0) term.documentCount += change
    } else {
      term.documentCount = 0
      for (let at = 0; at < postings.length; at += 2)
        if (this.slots[postings[at]!]) term.documentCount += 1
    }
    term.countedAt = this.turnover.length
    return term.documentCount > 0
  }

  private termFor(text: string): Term {
    const known = this.terms.get(text)
    if (known) return known
    // A copy, since V8 keeps a whole text alive for as long as a slice of it is.
    const term = new Term(structuredClone(text))
    term.countedAt = this.turnover.length
    this.terms.set(term.text, term)
    const shelf = this.termsByInitial.get(text.charAt(0))
    if (shelf) shelf.push(term)
    else this.termsByInitial.set(text.charAt(0), [term])
    return term
  }

  /** Closes the gaps. It makes new arrays, so a ranking that is being read stays valid. */
  private compactIfSparse(): void {
    if (this.hasUnsaved || this.slots.length <= 2 * this.size + 100) return
    this.revision += 1
    const oldSlots = this.slots
    const oldTerms = this.terms
    const newSlots = new Int32Array(oldSlots.length).fill(-1)
    this.slots = []
    this.dates = []
    this.lengths = { title: [], tags: [], body: [] }
    this.turnover = []
    for (const document of oldSlots) {
      if (!document) continue
      newSlots[document.slot] = this.slots.length
      this.fillSlot({ ...document, slot: this.slots.length })
    }
    this.terms = new Map()
    this.termsByInitial = new Map()
    for (const { text, postings } of oldTerms.values()) {
      forEachPosting(postings, (slot, counts) => {
        if (newSlots[slot]! >= 0) this.termFor(text).add(newSlots[slot]!, counts)
      })
    }
  }
}
