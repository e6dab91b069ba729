import { analyse } from '../analyse'
import type { History } from '../changes/history'
import type { FileCandidate, IssueCandidate } from '../hit'
import type { Signal } from '../recipe'
import { forEachPosting } from '../term'
import { onlyIn, type Field } from '../term-counts'
import type { IndexedDocument, TextIndex } from '../text-index'

export type FileIndex = TextIndex<FileCandidate>

/** The files, and the past work that tells which of them a fix will touch. */
export interface FileSources {
  files: FileIndex
  issues: TextIndex<IssueCandidate>
  history: History
}

/** One thing in an issue that points at a file. */
export interface Finding {
  slot: number
  /** From 0 to 1. */
  strength: number
  /** What the reason calls it. */
  label: string
}

interface SignalOptions {
  name: string
  weight: number
  /** How far a finding of full strength vouches for a file, where a distinctive word counts 1. */
  evidence: number
  /** Of the one before, what each further finding adds. */
  furtherShare?: number
  /** Given the labels of a file's findings, strongest first. */
  reason(labels: string[]): string
}

/** Each further finding adds half as much, so that a long list of weak ones wins nothing. */
const FURTHER_SHARE = 0.5

export function signalOf(findings: Finding[], options: SignalOptions): Signal {
  const { name, weight, evidence, reason, furtherShare = FURTHER_SHARE } = options
  const found = new Map<number, { amount: number; labels: string[] }>()
  for (const { slot, strength, label } of findings.toSorted((a, b) => b.strength - a.strength)) {
    const file = found.get(slot) ?? { amount: 0, labels: [] }
    if (file.labels.includes(label)) continue
    file.amount += strength * furtherShare ** file.labels.length
    file.labels.push(label)
    found.set(slot, file)
  }
  const amountAt = (slot: number): number => found.get(slot)?.amount ?? 0
  return {
    name,
    addTo(scores) {
      for (const [slot, { amount }] of found) scores[slot]! += weight * amount
    },
    valueAt: (slot) => weight * amountAt(slot),
    reasonAt: (slot) => reason(found.get(slot)!.labels),
    evidenceAt: (slot) => evidence * amountAt(slot),
  }
}

/** The files that may have a word in one field. It spares a pass over all of them. */
export function filesWith(
  index: FileIndex,
  field: Field,
  word: string,
): IndexedDocument<FileCandidate>[] {
  const files: IndexedDocument<FileCandidate>[] = []
  const term = index.term(analyse(word)[0]?.term ?? '')
  if (!term) return files
  forEachPosting(term.postings, (slot, counts) => {
    const file = index.slots[slot]
    if (file && onlyIn(counts, field) !== 0) files.push(file)
  })
  return files
}
