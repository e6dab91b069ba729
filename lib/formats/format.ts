import type { EntryContent } from '@/lib/entries/entry-model'
import type { IssueContent } from '@/lib/issues/issue-model'

export type JsonObject = Record<string, unknown>

export interface SourceFile {
  /** From the repository's root, with forward slashes. */
  path: string
  /** What the person who gave the file calls it. */
  label: string
  bytes: Uint8Array
}

export interface Place {
  file: string
  line: number
}

export interface Problem extends Place {
  /** An error refuses the whole file; a warning concerns one record. */
  severity: 'error' | 'warning'
  message: string
}

interface BaseRecord {
  place: Place
  sourceId: string | null
  createdAt: Date | null
  updatedAt: Date | null
  /** The source's own form of the record, kept for export. */
  original: JsonObject
}

export interface EntryProvenance {
  sourceIssue: string | null
  sourceTrack: string | null
  learnedFrom: string | null
  source: string | null
  fingerprint: string | null
}

export interface EntryRecord extends BaseRecord {
  /** Only what the source states. What it lacks is derived later, and marked as derived. */
  content: Partial<EntryContent> & Pick<EntryContent, 'kind'>
  provenance: Partial<EntryProvenance>
  /** In hundredths. */
  confidence?: number
  timesApplied?: number
  lastVerified?: Date | null
  archived?: { at: Date | null; reason: string }
  /** The K-number that the source gave it, which is kept if it is free. */
  number?: number
}

export interface CommentRecord {
  sourceId: string
  author: string
  body: string
  createdAt: Date | null
  original: JsonObject
}

/** `parentKey` and `dependencies` hold the source's ids. */
export interface IssueRecord extends BaseRecord {
  content: IssueContent
  closedAt: Date | null
  planPath?: string
  comments: CommentRecord[]
}

export interface Records {
  entries: EntryRecord[]
  issues: IssueRecord[]
}

export interface StoreContents extends Partial<Records> {
  /** For a format that keeps its entries within a cap. */
  collection?: { name: string; cap: number }
}

/** Where readers note what is wrong, so that one bad record never stops the rest. */
export interface ProblemLog {
  warn(place: Place, message: string): void
  /** Reads one file. If `read` throws, the file is refused and the result is undefined. */
  file<Result>(file: SourceFile, read: (text: string) => Result): Result | undefined
  /** Reads one record. If `read` throws, the record is skipped and the result is empty. */
  record<Result>(type: keyof Records, place: Place, read: () => Result): Result[]
}

/** Where a format keeps its files. It knows only paths, so the browser can use it too. */
export interface FormatLayout {
  name: string
  label: string
  /** The store that this path belongs to, or null if the format has no use for the file. */
  storeOf(path: string): string | null
}

export interface Format extends FormatLayout {
  /** For a file given by itself: where such a file belongs, if its content is of this format. */
  placeLooseFile(name: string, text: string): string | null
  /** Reads the files of one store. */
  read(files: SourceFile[], log: ProblemLog): StoreContents
}
