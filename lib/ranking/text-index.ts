import { analyse } from './analyse'
import type { Candidate } from './hit'
import { forEachPosting, Term } from './term'
import { FIELDS, withOccurrence, type Field, type TermCounts } from './term-counts'

export type DocumentText = Record<Field, string>

export interface IndexedDocument<Item> {
  readonly item: Item
  readonly slot: number
  readonly lengths: Record<Field, number>
}

/** An inverted index of three-field documents. Setting one touches only its terms. */
export class TextIndex<Item extends Candidate = Candidate> {
  /** Goes up with every change, so that figures computed from the index can be cached. */
  revision = 0
  /** Documents by slot. A replaced document leaves a gap until the next compaction. */
  slots: (IndexedDocument<Item> | undefined)[] = []

  /** Each slot's creation date, to be read without fetching its item. */
  dates: number[] = []

  private terms = new Map<string, Term>()
  private termsByInitial = new Map<string, Term[]>()
  private readonly documents = new Map<string, IndexedDocument<Item>>()
  private readonly idsByKey = new Map<string, string>()
  private readonly totalLengths: Record<Field, number> = { title: 0, tags: 0, body: 0 }
  /** Goes up when terms' document counts can no longer be trusted. */
  private countsRevision = 0
  private isImagining = false

  /** `background` is more text from the team, which tells a small index what is only jargon. */
  constructor(readonly background?: TextIndex) {}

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

  /** The terms that start like `text` and pass a test. */
  termsLike(text: string, test: (candidate: string) => boolean): Term[] {
    const terms = this.termsByInitial.get(text.charAt(0)) ?? []
    return terms.filter((term) => test(term.text) && this.isInUse(term))
  }

  averageLength(field: Field): number {
    return this.totalLengths[field] / this.size || 1
  }

  set(text: DocumentText, item: Item): void {
    this.delete(item.id)
    const counts = new Map<string, TermCounts>()
    const lengths = { title: 0, tags: 0, body: 0 }
    for (const field of FIELDS) {
      const tokens = analyse(text[field])
      lengths[field] = tokens.length
      for (const { term } of tokens) counts.set(term, withOccurrence(counts.get(term) ?? 0, field))
    }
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
    this.countsRevision += 1
    this.revision += 1
    this.compactIfSparse()
  }

  /** Runs `look`, and then takes back whatever it did to the documents with these ids. */
  imagining<Result>(ids: string[], look: () => Result): Result {
    const originals = ids.flatMap((id) => this.documents.get(id) ?? [])
    this.isImagining = true
    try {
      return look()
    } finally {
      for (const id of ids) this.delete(id)
      // Their postings are still there, so the terms only have to be counted again.
      for (const document of originals) this.place(document)
      this.countsRevision += 1
      this.isImagining = false
      this.compactIfSparse()
    }
  }

  private place(document: IndexedDocument<Item>): void {
    this.slots[document.slot] = document
    this.dates[document.slot] = document.item.createdAt ?? 0
    this.documents.set(document.item.id, document)
    this.idsByKey.set(document.item.key.toLowerCase(), document.item.id)
    for (const field of FIELDS) this.totalLengths[field] += document.lengths[field]
    this.revision += 1
  }

  /** Documents do not list their terms, so after a deletion a term is counted when next wanted. */
  private isInUse(term: Term): boolean {
    if (term.countedAt !== this.countsRevision) {
      let count = 0
      forEachPosting(term.postings, (slot) => (count += this.slots[slot] ? 1 : 0))
      term.documentCount = count
      term.countedAt = this.countsRevision
    }
    return term.documentCount > 0
  }

  private termFor(text: string): Term {
    const known = this.terms.get(text)
    if (known) return known
    // A copy, since V8 keeps a whole text alive for as long as a slice of it is.
    const term = new Term(structuredClone(text))
    term.countedAt = this.countsRevision
    this.terms.set(term.text, term)
    const shelf = this.termsByInitial.get(text.charAt(0))
    if (shelf) shelf.push(term)
    else this.termsByInitial.set(text.charAt(0), [term])
    return term
  }

  /** Closes the gaps. It makes new arrays, so a ranking that is being read stays valid. */
  private compactIfSparse(): void {
    if (this.isImagining || this.slots.length <= 2 * this.size + 100) return
    this.revision += 1
    const [oldSlots, oldTerms] = [this.slots, this.terms]
    const newSlots = new Int32Array(oldSlots.length).fill(-1)
    this.slots = []
    for (const document of oldSlots) {
      if (!document) continue
      const moved = { ...document, slot: this.slots.length }
      newSlots[document.slot] = moved.slot
      this.slots.push(moved)
      this.documents.set(moved.item.id, moved)
    }
    this.dates = this.slots.map((document) => document?.item.createdAt ?? 0)
    this.terms = new Map()
    this.termsByInitial = new Map()
    for (const { text, postings } of oldTerms.values()) {
      forEachPosting(postings, (slot, counts) => {
        if (newSlots[slot]! >= 0) this.termFor(text).add(newSlots[slot]!, counts)
      })
    }
  }
}
