import type { Chance, ChancePart } from '@/lib/model/chance'
import type { EntryKind, EntryStatus } from '@/lib/model/entry'
import type { Strictness } from '@/lib/model/project-settings'
import type { ChanceWeights } from './chance/weights'
import type { Explanation } from './explanation'
import type { Meaning, Passage } from './vectors'

/** What past work is compared with: a stored issue, less Cairn's own sections, or a draft. */
export interface Query {
  title: string
  body: string
  labels: string[]
  /** Such as "feature" or "integration". */
  type: string
  /** Milliseconds; ages are measured from here. */
  createdAt: number
  /** Its own id, by which "#12" is known to mean SHOP-12. */
  key?: string
  /** Ranking is lexical without it. */
  meaning?: Meaning
  strictness?: Strictness
  /** A brief asks more of a similar issue than a report does. */
  isForBrief?: boolean
  /** What people or a language model have said of candidates for this query, by their ids. */
  opinions?: ReadonlyMap<string, ChancePart[]>
  /** For a benchmark, which scores each library by weights that were fitted without it. */
  chanceWeights?: ChanceWeights
}

export interface Candidate {
  /** The database's id. */
  id: string
  /** What people call it: K001, an issue's id, or a path. Ties break by this. */
  key: string
  createdAt?: number
}

export interface EntryCandidate extends Candidate {
  sourceId: string | null
  kind: EntryKind
  category: string
  keywords: string[]
  files: string[]
  status: EntryStatus
  successorId: string | null
  isServed: boolean
  passages: Passage[]
  createdAt: number
}

export interface IssueCandidate extends Candidate {
  sourceId: string | null
  /** What a commit may call it. */
  names: string[]
  /** In lower case. */
  labels: string[]
  isOpen: boolean
  parentKey: string | null
  dependencies: string[]
  passages: Passage[]
  createdAt: number
}

/** Its key is its commit's full id. */
export interface ChangeCandidate extends Candidate {
  /** From 1, oldest first. Null while it is not merged. */
  position: number | null
  pullRequest: number | null
  /** How its own id starts, and those of the commits that it merged. */
  commits: string[]
  isByBot: boolean
  isBulk: boolean
  isRelease: boolean
  /** All of it was taken back. */
  isReverted: boolean
  /** As they were called just after it. */
  paths: string[]
  /** From each old path to the new. */
  renames: ReadonlyMap<string, string> | null
  /** What may be the ids of the issues that it fixes, and of those that it only names. */
  closes: string[]
  mentions: string[]
  createdAt: number
}

export type FileRole = 'source' | 'test' | 'docs' | 'data'

export interface FileCandidate extends Candidate {
  /** For the classic ranker, which matches substrings; null for a file that it does not read. */
  classicText: string | null
  role: FileRole
  /** In terms; 0 for a file that is too large to read. */
  length: number
  /** The names that it defines, each with the types that have a member of that name. */
  names: ReadonlyMap<string, readonly string[]>
}

export interface Hit<Item extends Candidate> {
  item: Item
  score: number
  /** Files and the classic rankers have none. */
  chance?: Chance
  /** Why it is not relevant enough to show; null when it is. */
  shortfall: string | null
  /** It falls short, but by so little that a person may want it. */
  isPossible?: boolean
  /** No hit after it will be shown. */
  isPastHope?: boolean
  explain(): Explanation
}

/** Hits are produced on demand, best first, since most callers want only a few of thousands. */
export type Ranking<Item extends Candidate> = Iterable<Hit<Item>>

export function take<Item>(items: Iterable<Item>, count: number): Item[] {
  const taken: Item[] = []
  if (count <= 0) return taken
  for (const item of items) {
    if (taken.push(item) === count) break
  }
  return taken
}

/** The hits for these ids. It reads no further than it must. */
export function hitsAmong<Item extends Candidate>(
  ranking: Ranking<Item>,
  ids: ReadonlySet<string>,
): Hit<Item>[] {
  const hits: Hit<Item>[] = []
  if (ids.size === 0) return hits
  for (const hit of ranking) {
    if (ids.has(hit.item.id) && hits.push(hit) === ids.size) break
  }
  return hits
}

const collator = new Intl.Collator('en', { numeric: true })

/** Sums taken in another order differ in their last bits, which is still a tie. */
export const TIE = 1e-9

export function byScoreThenKey(
  a: { score: number; item: Candidate },
  b: { score: number; item: Candidate },
): number {
  const gap = b.score - a.score
  return Math.abs(gap) > TIE ? gap : collator.compare(a.item.key, b.item.key)
}
