// What Cairn needs of an issue tracker. To add one, write a `TrackerProvider` in a folder of its own
// and list it in providers.ts; write a `TrackerStandIn` and list it in lib/testing/stand-ins.ts.
// A provider only translates. Storing, pauses, conflicts, retries, the form and the webhook's route
// are handled around it. "Project" here is the tracker's: a repository, a project or a team.
import type { z } from 'zod'
import type { OutputKind } from '@/lib/model/output-kinds'

export interface TrackerProvider<Settings extends object = object> {
  label: string
  /** Goes before an issue's key when another of Cairn's issues has that key. */
  keyPrefix: string

  /**
   * What an admin enters besides the token. It is stored unencrypted, and parsed again on reading.
   * The command gives `name` (its argument), `url`, `email` and `allowsBacklinks`.
   */
  settingsSchema: z.ZodType<Settings>
  /** The form: a field for each setting, and one named `token`. */
  fields: FormField[]
  /** Throws an `invalid` AppError, with the field at fault, if the settings name no project. */
  locate(settings: Settings): Pick<Connection, 'apiUrl' | 'name'>
  connect(connection: Connection<Settings>): Tracker

  /** The key in an issue's address, key or number; null if it is none, or another project's. */
  keyIn(reference: string, project: Pick<TrackerDetails, 'name' | 'webUrl'>): string | null

  /** It can hide a single issue, which then looks deleted. So a missing issue's text is erased. */
  hidesIssues?: boolean

  /** Of a description or a comment, in characters. */
  maxTextLength: number
  /** For a tracker that counts something other than the Markdown's characters. */
  lengthOf?(markdown: string): number
  textRules(project: Pick<TrackerDetails, 'webUrl'> & { settings: Settings }): TextRules
  marking: Marking
  webhook: Webhook
}

export interface FormField {
  name: string
  label: string
  /** The default is text. Only `token` is a password. */
  type?: 'text' | 'email' | 'password' | 'checkbox'
  placeholder?: string
  hint?: string
  isRequired?: boolean
}

export interface Connection<Settings = object> {
  /** A stored token is used again only for the same address. */
  apiUrl: string
  /** As `describe` last gave it, or else as `locate` did. */
  name: string
  /** As `describe` gave it, to find a project whose name has changed. Null while connecting. */
  source: string | null
  token: string
  settings: Settings
}

/**
 * Each method throws an AppError: `gone` or `not-found` for an issue that was deleted or moved to
 * another project, `rate-limited` (see `rateLimited`), `tracker-refused` for the token or its rights,
 * `invalid` for any other refusal, and `unavailable` when there was no answer or a 5xx, after which a
 * write may or may not have happened. None repeats a request by itself. All text is Markdown.
 */
export interface Tracker {
  /** It is called before every write, on the same object. */
  describe(): Promise<TrackerDetails>
  /** The `authorId` and `author` that comments made with this token have. */
  whoAmI(): Promise<{ id: string; name: string }>
  /**
   * Everything for an empty cursor, and else what has changed since. It may repeat itself. A comment
   * comes with its issue or after it.
   */
  changes(cursor: object): AsyncIterable<Changes>
  /** Of up to 100 issues, those that are still in the project. */
  checkIssues(ids: string[]): Promise<IssueCheck[]>
  /** Throws if the token can no longer read the project's issues, so that none is taken for deleted. */
  checkAccess(): Promise<void>
  /** By its id, or by a key that `keyIn` gave. It must not lag behind a write. */
  getIssue(idOrKey: string): Promise<TrackerIssue>
  /** All of them, oldest first. It must not lag behind a write. */
  listComments(issueId: string): Promise<TrackerComment[]>
  /** It and `editComment` return the comment as later reads will give it. */
  addComment(issueId: string, body: string, mark: Mark): Promise<TrackerComment>
  editComment(comment: TrackerComment, body: string, mark: Mark): Promise<TrackerComment>
  deleteComment(comment: TrackerComment): Promise<void>
  /** Only with `marking.firstLine`, since a section needs markers, and the rest its exact bytes. */
  setDescription?(issueId: string, body: string): Promise<TrackerIssue>
}

export interface TrackerDetails {
  /** Such as owner/name, or a project's key. */
  name: string
  /** Tells it from any other, of any provider, also after it is renamed. */
  source: string
  webUrl: string
  /** People outside the team can read what Cairn writes, so each publishing needs consent. */
  isPublic: boolean
  /** Who can read what Cairn writes, for "Visible to …". Such as "agents, and not to customers". */
  audience: string
}

/** Its text is the tracker's own, secrets and all. */
export interface TrackerIssue {
  /** Never changes. */
  id: string
  /** What people call it, and what the tracker's CSV calls it. Cairn's copy follows when it changes. */
  key: string
  /** If the tracker tells, so that a copy from an older CSV is found. */
  formerKeys?: string[]
  url: string
  title: string
  body: string
  /** In the tracker's own words. */
  status: string
  /** By the status's category. */
  state: 'open' | 'closed'
  type: string
  resolution: string
  labels: string[]
  /** Null also for a parent in another project. */
  parent: { id: string; key: string } | null
  createdAt: Date
  updatedAt: Date
  closedAt: Date | null
}

export interface TrackerComment {
  id: string
  issueId: string
  /** A name to show. */
  author: string
  authorId: string
  body: string
  /**
   * The text in the tracker's own form, such as a document's JSON. A person has edited Cairn's comment
   * if this differs from what the write returned, so it must hold nothing that changes by itself.
   */
  raw: string
  /** Whatever `marking` needs besides the id and the body, such as a property's value. */
  tag?: string
  url: string
  createdAt: Date
  updatedAt: Date
}

/** What no listing of changes tells about an issue, by ids. Links to other projects are left out. */
export interface IssueCheck {
  id: string
  /** All of them. */
  commentIds: string[]
  blockedBy: string[]
  duplicateOf: string | null
}

export interface Changes {
  issues: TrackerIssue[]
  comments: TrackerComment[]
  /** The ids of issues that were listed and are not to be kept, so that a copy goes without waiting its turn. */
  leftOut?: string[]
  /** It has started over, and so may bring old issues that Cairn has not seen. */
  isBacklog?: boolean
  /** To go on from, once these are stored. JSON, without the keys `rounds` and `restUntil`. */
  cursor: object
  /** Set when so few requests are left that the rest should be kept for publishing. */
  restUntil?: Date
}

/** Cairn owns one comment on an issue for each of its projects and kinds of output. */
export interface Mark {
  projectKey: string
  kind: OutputKind
}

/** How Cairn finds its comment again, also when the answer to `addComment` was lost. */
export interface Marking {
  /** Cairn checks the author itself. */
  bears(comment: TrackerComment, mark: Mark): boolean
  /** It bears some mark, perhaps of another Cairn, so nothing is learned from it. */
  bearsAny(comment: TrackerComment): boolean
  /**
   * For a tracker that hides HTML comments and gives back the bytes that it was sent. Such a one can
   * take a section of the description. Any other is sent no HTML comments, and takes only a comment.
   */
  firstLine?(mark: Mark): string
}

/** How to write in a tracker without disturbing anyone. */
export interface TextRules {
  /** Markdown that notifies nobody. Doing it twice changes nothing. */
  suppressMentions(markdown: string): string
  /** The address by which to link to an issue, of any tracker; null if it should not be linked. */
  linkTo(issueUrl: string): string | null
  /**
   * What is left of it in the tracker's format, as Markdown again. The preview shows this, and a write
   * whose answer was lost is known by having the same words. Absent if nothing is lost.
   */
  asShown?(markdown: string): string
}

/** A delivery is only a hint: Cairn reads the issues that it names, so order and repeats do no harm. */
export interface Webhook {
  /** Where in the tracker to add it, and which events to choose, in a sentence or two. */
  instructions: string
  /** Whether Cairn makes the secret, or the tracker does and an admin pastes it. */
  secretFrom: 'cairn' | 'tracker'
  /** See `hasSignature` in webhook-signature.ts. It must not throw. */
  isSigned(delivery: Delivery, secret: string): boolean
  /** Of a signed delivery, whose body is given parsed. It may throw a ZodError. */
  read(
    delivery: { headers: Headers; payload: unknown },
    project: Pick<TrackerDetails, 'name' | 'source' | 'webUrl'>,
  ): Hint
}

export interface Delivery {
  headers: Headers
  body: Buffer
}

export interface Hint {
  /** In the tracker's words, for the list of deliveries. */
  event: string
  /** None for an event that does not matter. */
  issueIds: string[]
  /** They are in another project now, so only those that Cairn holds are read. */
  isElsewhere?: boolean
}
