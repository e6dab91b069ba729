import { unique } from '@/lib/core/lists'
import type { ChangeCandidate, IssueCandidate } from '../hit'
import type { Tally } from '../tally'
import type { Template } from '../template'
import { TextIndex, type DocumentText } from '../text-index'

type Shelves = Map<string, ChangeCandidate[]>

export interface LinkedChange {
  change: ChangeCandidate
  /** It says that it fixes the issue, and does not just name it. */
  closes: boolean
}

/** A repository's changes: by their words, by the issues that they name, and by their renames. */
export class History {
  readonly changes: TextIndex<ChangeCandidate>
  private readonly byIssueName: Shelves = new Map()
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
    return [
      ...names.map((name) => [this.byIssueName, name] as const),
      ...oldPaths.map((path) => [this.byOldPath, path] as const),
    ]
  }
}

function placeOf({ position }: ChangeCandidate): number {
  return position ?? Number.MAX_SAFE_INTEGER
}
