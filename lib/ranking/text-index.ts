import { analyse, isCommon, isPhrase, phrasesOf } from './analyse'
import { FIELDS, withOccurrence, type Field, type TermCounts } from './term-counts'

export type DocumentText = Record<Field, string>

export interface Term {
  readonly text: string
  readonly isPhrase: boolean
  readonly isCommon: boolean
  documentCount: number
  /** Pairs of a document's slot and its counts, in slot order. Slots may have been vacated. */
  postings: number[]
}

export interface IndexedDocument<Item> {
  readonly item: Item
  readonly slot: number
  readonly lengths: Record<Field, number>
  readonly terms: Term[]
}

interface CountedText {
  counts: Map<string, TermCounts>
  lengths: Record<Field, number>
}

interface IndexOptions {
  /** Phrases more than double an index's size, so indexes of long texts go without them. */
  phrases: boolean
  /** More text from the same team, which tells a small index what is rare and what is jargon. */
  background?: TextIndex<unknown>
}

/** An inverted index of three-field documents. Setting or deleting one touches only its terms. */
export class TextIndex<Item> {
  /** Goes up with every change, so that figures computed from the index can be cached. */
  revision = 0
  /** Documents by slot. A replaced document leaves a gap until the next compaction. */
  slots: (IndexedDocument<Item> | undefined)[] = []
  /** The terms that are not phrases. */
  readonly words = new Map<string, Term>()

  private readonly phrases = new Map<string, Term>()
  private readonly documents = new Map<string, IndexedDocument<Item>>()
  private readonly totalLengths: Record<Field, number> = { title: 0, tags: 0, body: 0 }

  constructor(readonly options: IndexOptions) {}

  get size(): number {
    return this.documents.size
  }

  get(id: string): Item | undefined {
    return this.documents.get(id)?.item
  }

  items(): Item[] {
    return Array.from(this.documents.values(), (document) => document.item)
  }

  term(text: string): Term | undefined {
    return this.termsLike(text).get(text)
  }

  averageLength(field: Field): number {
    return this.totalLengths[field] / this.size || 1
  }

  set(id: string, text: DocumentText, item: Item): void {
    this.put(id, this.countTerms(text), item)
  }

  /** Returns a function that puts a document back as it is now, or deletes it if it is absent. */
  remember(id: string): () => void {
    const document = this.documents.get(id)
    if (!document) return () => this.delete(id)
    const { terms, slot, lengths, item } = document
    const counts = new Map(terms.map((term) => [term.text, countsAt(term.postings, slot)]))
    return () => this.put(id, { counts, lengths }, item)
  }

  private put(id: string, { counts, lengths }: CountedText, item: Item): void {
    this.delete(id)
    const slot = this.slots.length
    const terms = Array.from(counts, ([termText, termCounts]) => {
      const term = this.term(termText) ?? this.addTerm(termText)
      term.documentCount += 1
      term.postings.push(slot, termCounts)
      return term
    })
    const document = { item, slot, lengths, terms }
    this.slots.push(document)
    this.documents.set(id, document)
    for (const field of FIELDS) this.totalLengths[field] += lengths[field]
    this.revision += 1
  }

  delete(id: string): void {
    const document = this.documents.get(id)
    if (!document) return
    for (const term of document.terms) {
      term.documentCount -= 1
      if (term.documentCount === 0) this.termsLike(term.text).delete(term.text)
    }
    for (const field of FIELDS) this.totalLengths[field] -= document.lengths[field]
    this.slots[document.slot] = undefined
    this.documents.delete(id)
    this.revision += 1
    if (this.slots.length > 2 * this.size + 100) this.compact()
  }

  private countTerms(text: DocumentText): CountedText {
    const counts = new Map<string, TermCounts>()
    const lengths = { title: 0, tags: 0, body: 0 }
    for (const field of FIELDS) {
      const tokens = analyse(text[field])
      lengths[field] = tokens.length
      const hasPhrases = this.options.phrases && field !== 'tags'
      for (const { term } of hasPhrases ? tokens.concat(phrasesOf(tokens)) : tokens) {
        counts.set(term, withOccurrence(counts.get(term) ?? 0, field))
      }
    }
    return { counts, lengths }
  }

  private termsLike(text: string): Map<string, Term> {
    return isPhrase(text) ? this.phrases : this.words
  }

  private addTerm(text: string): Term {
    const term = {
      text,
      isPhrase: isPhrase(text),
      isCommon: isCommon(text),
      documentCount: 0,
      postings: [],
    }
    this.termsLike(text).set(text, term)
    return term
  }

  /** Closes the gaps. It makes new arrays, so a ranking that is being read stays valid. */
  private compact(): void {
    const newSlots = new Map<number, number>()
    this.slots = Array.from(this.documents, ([id, document], slot) => {
      newSlots.set(document.slot, slot)
      const moved = { ...document, slot }
      this.documents.set(id, moved)
      return moved
    })
    for (const term of [...this.words.values(), ...this.phrases.values()]) {
      const postings: number[] = []
      forEachPosting(term.postings, (oldSlot, counts) => {
        const slot = newSlots.get(oldSlot)
        if (slot !== undefined) postings.push(slot, counts)
      })
      term.postings = postings
    }
  }
}

export function forEachPosting(
  postings: number[],
  visit: (slot: number, counts: TermCounts) => void,
): void {
  for (let at = 0; at < postings.length; at += 2) visit(postings[at]!, postings[at + 1]!)
}

/** A term's counts in one document, by binary search; 0 when the document lacks it. */
export function countsAt(postings: number[], slot: number): TermCounts {
  let low = 0
  let high = postings.length / 2
  while (low < high) {
    const middle = (low + high) >> 1
    if (postings[2 * middle]! < slot) low = middle + 1
    else high = middle
  }
  return postings[2 * low] === slot ? postings[2 * low + 1]! : 0
}
