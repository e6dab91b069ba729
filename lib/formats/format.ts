import type { EntryContent } from '@/lib/model/entry'
import type { IssueContent, IssueState } from '@/lib/model/issue'
import type { Transcript } from './conversations/transcript'
import type { Answers, DateOrder, Question } from './questions'

export type JsonObject = Record<string, unknown>

export interface SourceFile {
  /** From the repository's root, with forward slashes. */
  path: string
  /** What the person who gave the file calls it. */
  label: string
  bytes: Uint8Array
  /** Given by itself, and not just found in a folder. If it cannot be recognised, that is an error. */
  isNamed?: boolean
  /** Opened only since its path suggests a format. If it is not of that one, it is passed over. */
  isCandidate?: boolean
}

export interface ArtifactFile {
  path: string
  bytes: Uint8Array<ArrayBuffer>
}

export interface Place {
  file: string
  line: number
}

export interface Problem extends Place {
  /** An error refuses the whole file; a warning concerns one record; `unread` is no fault. */
  severity: 'error' | 'warning' | 'unread'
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
  unverifiedReason?: string
  /** Why it must not be served before someone has read it. */
  reviewReason?: string
  artifacts?: ArtifactFile[]
  /** Read without an index or a folder that may say more, so what it lacks was not taken out. */
  isOutOfContext?: boolean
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
  /** Where the word of its status does not tell it. */
  state?: IssueState
  /** The source's id of the issue that it repeats, in a format that can say so. */
  duplicateOf?: string | null
  /** In a table, the header above its id. */
  idColumn?: string
  /** What its file has no column for, as opposed to an empty one. A stored issue keeps its own. */
  unstated?: (keyof IssueContent | 'createdAt' | 'updatedAt' | 'closedAt')[]
  planPath?: string
  comments: CommentRecord[]
  /** Records about it that Cairn has no place for, kept for export. Later imports add to them. */
  attachments?: JsonObject[]
}

/** What a file of changes adds to an issue that is not itself in the file. */
export interface IssueAddition extends Required<
  Pick<IssueRecord, 'place' | 'comments' | 'attachments'>
> {
  sourceId: string
}

export type ConversationRecord = Transcript & { place: Place }

export interface Records {
  entries: EntryRecord[]
  issues: IssueRecord[]
}

export interface StoreContents extends Partial<Records> {
  issueAdditions?: IssueAddition[]
  conversations?: ConversationRecord[]
  /** For a format that keeps its entries together, perhaps within a cap. */
  collection?: { name: string; cap: number | null }
  /** What the files hold around their records, kept for export. */
  frame?: JsonObject
  /** For a format that passes over most of a file: those that it read, with records or none. */
  pathsRead?: string[]
}

/** Where readers note what is wrong, so that one bad record never stops the rest. */
export interface ProblemLog {
  warn(place: Place, message: string): void
  /** Reads one file. If `read` throws, the file is refused and the result is undefined. */
  file<Result>(file: SourceFile, read: (text: string) => Result): Result | undefined
  /** Reads one record. If `read` throws, the record is skipped and the result is empty. */
  record<Result>(type: keyof Records, place: Place, read: () => Result): Result[]
  /** Notes a date such as 01/02/2026, and returns which way round to read it, if that is known. */
  orderOf(place: Place, date: string): DateOrder | undefined
  /** Notes a date such as 25/12/2026, which settles the others. */
  sawOrder(order: DateOrder): void
  ask(question: Question): void
  answers: Answers
}

/** The store that each path belongs to. Paths that are of no use to the format are absent. */
export type Claims = Map<string, string>

export interface FormatReader {
  /** Stored with every record, and given to `--format`. */
  name: string
  label: string
  /** For people: what it reads, and where. */
  description: string
  /** Where its store usually is. */
  home?: string
  claim(paths: string[]): Claims
  /** A browser does not say what is above a chosen folder. This guesses it from the name. */
  parentOf?(folder: string): string | null
  /** For a file outside any store: where such a file belongs, if its content is of this format. */
  placeLooseFile(name: string, text: string, path?: string): string | null
  /** Whether it placed that file without the marks of its format. Its entries then go to Review. */
  isGuess?(file: SourceFile, text: string): boolean
  /** The store of a file that it placed and does not claim. */
  storeOf?(path: string): string
  /** Whether a file that nothing claims is worth opening, to see if it is of this format. */
  mayHold?(path: string): boolean
  /** For a file that someone may expect it to read. `text` is there if the file was opened. */
  whyUnread?(path: string, text?: string): string | null
  /** Reads the files of one store. */
  read(files: SourceFile[], log: ProblemLog, store: string): StoreContents
  /** For a format whose stores repeat each other: the same stores, with each record in one. */
  withoutCopies?<Store extends Records & { path: string }>(stores: Store[]): Store[]

  holdsOnlyIssues?: boolean
  /** Its file names prove little, so the content decides which format reads a file. */
  hasCommonNames?: boolean
  /** A dump of a tracker, which nobody keeps current, so a repository's check leaves it alone. */
  isDump?: boolean
  /** Its files are documents in their own right, which reports may name. */
  isDocumentation?: boolean
  /** Too mixed to serve unread. */
  isAlwaysReviewed?: boolean
  /** For a file that lives on git refs of its own. A partial version builds on the one before. */
  gitRefs?: { prefix: string; path: string; isPartial(text: string): boolean }
}
