export interface StandInIssue {
  /** As the provider gives them. */
  id: string
  key: string
  /** What a person would paste. */
  url: string
}

export interface IssueFields {
  title: string
  /** One paragraph of plain text. */
  body: string
  isClosed: boolean
  labels: string[]
  parent: StandInIssue
}

/**
 * - `error`: a 502. `refusal`: the tracker's own 4xx, which says "Issue is locked".
 * - `limit`: its answer to too many requests, which asks for a pause of five minutes.
 * - `lost answer`: carried out, and then not answered. `lost request`: neither.
 */
export type Mishap = 'error' | 'refusal' | 'limit' | 'lost answer' | 'lost request'

/** What the suite of tracker behaviour and the journey need. Changes are made as a person, at once. */
export interface TrackerStandIn {
  /** What an admin enters: `provider`, `token` and the provider's settings. */
  input: { provider: string; name: string; token: string } & Record<string, string>
  /** The name of the token's owner. */
  account: string
  /** The most that any page holds from now on, of issues or comments. */
  setPageSize(size: number): void

  addIssue(title: string, fields?: Partial<IssueFields>): StandInIssue
  editIssue(issue: StandInIssue, changes: Partial<Omit<IssueFields, 'parent'>>): void
  deleteIssue(issue: StandInIssue): void
  /** To another project, which the token can read. */
  moveIssue(issue: StandInIssue): void
  /** Moves it away and back, so that it has a new key and the same id. Absent if that cannot be. */
  changeKey?(issue: StandInIssue): StandInIssue
  /** Replaces its links, without changing its date. A duplicate is not closed by this. */
  setLinks(
    issue: StandInIssue,
    links: { blockedBy?: StandInIssue[]; duplicateOf?: StandInIssue },
  ): void

  /** Returns its id. */
  addComment(issue: StandInIssue, text: string): string
  /** Adds a paragraph to its end, and keeps its author and its mark. */
  appendToComment(id: string, text: string): void
  deleteComment(id: string): void
  /** Oldest first. `text` is in any form that has its words, such as a document's JSON. */
  commentsOn(issue: StandInIssue): { id: string; text: string }[]

  /** Befalls, once, the next request that `when` accepts. Every request is put to `when`. */
  failNext(mishap: Mishap, when?: (request: { isWrite: boolean }) => boolean): void
  /** While down, it answers everything with a 503. */
  setDown(isDown: boolean): void
  /** Without access, the token is still good, but the project and its issues are not found. */
  setAccess(hasAccess: boolean): void
  /** How many it has answered. */
  counts(): { requests: number; writes: number }

  /** What the tracker would send about the issue as it is now. A `comment` is its latest. */
  webhook(
    event: 'issue' | 'comment' | 'deletion',
    issue: StandInIssue,
    secret: string,
  ): { headers: Record<string, string>; body: string }
  /** The tracker's own export of all issues as they are now, with comments if it has those. */
  exportCsv(): string
  stop(): void
}
