import { unique } from '@/lib/core/lists'
import type { ChangeCandidate, IssueCandidate } from '../hit'
import type { Tally } from '../tally'
import type { Template } from '../template'
import { TextIndex, type DocumentText } from '../text-index'
import { KEPT_ID_LENGTH } from './change-candidate'

const SHORT_ID_LENGTH = 7

type Shelves = Map<string, ChangeCandidate[]>

export interface PastWork {
  history: History
  issues: TextIndex<IssueCandidate>
}

export interface LinkedChange {
  change: ChangeCandidate
  /** It says that it fixes the issue, and does not just name it. */
  closes: boolean
}

/** A repository's changes: by their words, by what they are called, by the issues that they name, and by their renames. */
export class History {
  readonly changes: TextIndex<ChangeCandidate>
  private readonly byIssueName: Shelves = new Map()
  private readonly byShortId: Shelves = new Map()
  private readonly byPullRequest: Shelves = new Map()
  private readonly byOldPath: Shelves = new Map()

  constructor(template?: Template) {
    this.changes = new TextIndex(undefined, template)
  }

  set(text: DocumentText | Tally, change: ChangeCandidate): void {
    this.delete(change.id)
    this.changes.set(text, change)
    for (const [shelves, name] of this.shelvesOf(change)) {
      const shelf = shelves.get(name)
      if (shelf) shelf.push(change)
      else shelves.set(name, [change])
    }
  }

  delete(id: string): void {
    const change = this.changes.get(id)
    if (!change) return
    this.changes.delete(id)
    for (const [shelves, name] of this.shelvesOf(change)) {
      const rest = shelves.get(name)!.filter((each) => each !== change)
      if (rest.length > 0) shelves.set(name, rest)
      else shelves.delete(name)
    }
  }

  /** The changes that name an issue, newest first. Work that is not merged comes before all. */
  changesOf({ names }: Pick<IssueCandidate, 'names'>): LinkedChange[] {
    return [...new Set(names.flatMap((name) => this.byIssueName.get(name) ?? []))]
      .sort((a, b) => placeOf(b) - placeOf(a) || b.createdAt - a.createdAt)
      .map((change) => ({ change, closes: change.closes.some((name) => names.includes(name)) }))
  }

  hasChangeOf({ names }: IssueCandidate, accept: (change: ChangeCandidate) => boolean): boolean {
    return names.some((name) => this.byIssueName.get(name)?.some(accept))
  }

  /** The changes that hold a commit whose id starts with these seven or more characters. */
  withCommit(id: string): ChangeCandidate[] {
    const start = id.slice(0, KEPT_ID_LENGTH)
    return (this.byShortId.get(id.slice(0, SHORT_ID_LENGTH)) ?? []).filter(({ commits }) =>
      commits.some((commit) => commit.startsWith(start)),
    )
  }

  withPullRequest(number: number): ChangeCandidate[] {
    return this.byPullRequest.get(String(number)) ?? []
  }

  /** What a change's files are called today. One that was deleted keeps its last name. */
  pathsToday(change: ChangeCandidate): string[] {
    return unique(change.paths.map((path) => this.follow(path, placeOf(change))))
  }

  private follow(path: string, since: number): string {
    const [next] = (this.byOldPath.get(path) ?? [])
      .filter((change) => placeOf(change) > since)
      .sort((a, b) => placeOf(a) - placeOf(b))
    return next ? this.follow(next.renames!.get(path)!, placeOf(next)) : path
  }

  private shelvesOf(change: ChangeCandidate): (readonly [Shelves, string])[] {
    const names = unique([...change.closes, ...change.mentions])
    const oldPaths = change.position === null ? [] : [...(change.renames?.keys() ?? [])]
    const shortIds = unique(change.commits.map((commit) => commit.slice(0, SHORT_ID_LENGTH)))
    return [
      ...shortIds.map((id) => [this.byShortId, id] as const),
      ...(change.pullRequest ? [[this.byPullRequest, String(change.pullRequest)] as const] : []),
      ...names.map((name) => [this.byIssueName, name] as const),
      ...oldPaths.map((path) => [this.byOldPath, path] as const),
    ]
  }
}

function placeOf({ position }: ChangeCandidate): number {
  return position ?? Number.MAX_SAFE_INTEGER
}
