import type { EntryContent } from '@/lib/model/entry'

/** Sample dates count back from the day that the project is loaded, so that it never looks old. */
type DaysAgo = number

/** Sample history is signed with roles, since the people do not exist. */
export type SampleAuthor = 'Sample lead' | 'Sample reviewer' | 'Sample PM' | 'Sample engineer'

export interface SampleEntry extends Partial<EntryContent> {
  kind: EntryContent['kind']
  title: string
  summary: string
  keywords: string[]
  /** In hundredths. */
  confidence: number
  timesApplied: number
  /** The number of the sample issue that taught this. */
  fromIssue?: number
  author: SampleAuthor
  created: DaysAgo
  /** Later revisions, oldest first. The fields above are the first revision. */
  edits?: { on: DaysAgo; by: SampleAuthor; reason: string; changes: Partial<EntryContent> }[]
  /** `supersededBy` is the title of another sample entry. */
  archived?: { on: DaysAgo; by: SampleAuthor; reason: string; supersededBy?: string }
}

export interface SampleIssue {
  number: number
  title: string
  body: string
  type: 'bug' | 'feature' | 'integration' | 'refactor' | 'chore'
  status: 'open' | 'in-progress' | 'blocked' | 'completed'
  labels: string[]
  created: DaysAgo
  closed?: { on: DaysAgo; resolution: 'Fixed' | 'Shipped' | 'Duplicate' | 'Not planned' }
  parent?: number
  dependsOn?: number[]
  comments?: { on: DaysAgo; by: SampleAuthor; body: string }[]
  /** Outputs that are published when the sample is loaded. */
  publish?: ('brief' | 'related' | 'prior-art')[]
}

export interface SampleFile {
  path: string
  content: string
}

/** A commit, or a merged pull request. In its texts, DEMO stands for the project's key. */
export interface SampleChange {
  on: DaysAgo
  by: SampleAuthor
  title: string
  body?: string
  /** As `git log --name-status` lists them: `M path`, `A path` or `R old new`. */
  files: string[]
  /** It was merged from this branch, which had these commits. */
  merged?: { pullRequest: number; branch: string; commits: string[] }
  /** It is on this branch, which is not merged. */
  branch?: string
  /** The title of the change that it undoes. */
  reverts?: string
}
