import type { TextRules } from '@/lib/issues/trackers/tracker'
import type { Chance } from '@/lib/model/chance'
import type { ChangeState } from '@/lib/model/change'
import type { EntryKind } from '@/lib/model/entry'
import type { IssueState } from '@/lib/model/issue'
import type { ProjectSettings, Ranker } from '@/lib/model/project-settings'
import type { Adjustments } from '@/lib/model/stored-publication'
import type { Opinions } from '@/lib/outputs/opinions/gather-opinions'
import type { Explanation } from '@/lib/ranking/explanation'
import type { FileCandidate, Query } from '@/lib/ranking/hit'
import type { TextIndex } from '@/lib/ranking/text-index'
import type { ProjectIndex } from '@/lib/search/project-index'

/** The issue that an output is for. */
export interface Subject extends Query, Opinions {
  id: string
  key: string
  parentKey: string | null
  dependencies: string[]
}

export interface OutputContext {
  subject: Subject
  index: ProjectIndex
  files: TextIndex<FileCandidate>
  settings: ProjectSettings
  ranker: Ranker
  libraryUrl: string | null
  adjustments?: Adjustments
  /** For an issue that is synced, whose text its tracker will read. */
  textRules?: TextRules
}

/** A hit as a preview shows it. */
export type HitView = {
  key: string
  title: string
  explanation: Explanation
  /** Null for files and the classic rankers. */
  chance: Chance | null
  /** Why it was shortened or left out, or how it is linked. */
  note: string | null
  /** Whether it is in the text. */
  isChosen: boolean
  /** It is left out as doubtful, and offered as "possibly related". */
  isPossible: boolean
  /** Someone's answer keeps it out, which no pin undoes. */
  isRuledOut: boolean
} & (
  | { type: 'entry'; kind: EntryKind; line: string }
  | { type: 'issue'; status: string; state: IssueState; ending: string; line: string }
  | { type: 'change'; state: ChangeState; line: string }
  | { type: 'file' }
)

export interface HitGroup {
  title: string
  /** What was searched, and how many of those there are, to tell "none" from "no match". */
  searched: 'entries' | 'issues' | 'files' | 'changes'
  searchedCount: number
  /** The least chance that is shown, or for files the least score. The classic rankers have none. */
  threshold: number | null
  hits: HitView[]
}

/** The issues that a text lists, and the changes that it names. */
export interface NamedWork {
  issueIds: string[]
  changes: { commit: string; state: ChangeState }[]
}

export interface Output<Json extends object = object> {
  /** The text that is published; empty when the output's empty form is nothing. */
  markdown: string
  json: Json
  groups: HitGroup[]
  leftOut: HitView[]
  /** The entry revisions that the text draws on. */
  entries: { id: string; version: number }[]
  pastWork?: NamedWork
  alreadyLinked?: HitView[]
  /** The changes that the text names under an issue, and gives no item of their own. */
  fixes?: HitView[]
  tokens?: { used: number; budget: number }
  /** A second text form, for a terminal. */
  plainText?: string
  /** The report with no caps. It can be long, so it is made only when wanted. */
  fullReport?(): Promise<string>
}

export function allHits({
  groups,
  leftOut,
  alreadyLinked = [],
  fixes = [],
}: Pick<Output, 'groups' | 'leftOut' | 'alreadyLinked' | 'fixes'>): HitView[] {
  return [...groups.flatMap(({ hits }) => hits), ...fixes, ...leftOut, ...alreadyLinked]
}
