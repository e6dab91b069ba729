import { AppError } from '@/lib/core/app-error'
import type { Project } from '@/lib/model/project'
import { isInside } from './checkout'
import { checkoutOf } from './clone'
import { git } from './git'

/** What git lists for a submodule, in place of its files. */
const SUBMODULE = /^160000 commit (\w+)\t(.*)$/s
const DIFF = ['diff', '--no-renames', '--relative', '--ignore-submodules=none']

/** The project's branch at one moment. Answers are kept, since many entries ask the same. */
export class History {
  private readonly commits = new Map<string, Promise<string | null>>()
  private readonly changes = new Map<string, Promise<Set<string>>>()

  private constructor(
    readonly folder: string,
    readonly head: string,
    /** Every file and folder at the head. */
    private readonly paths: Set<string>,
    /** What git lists for each file, which changes with its contents. */
    readonly blobs: Map<string, string>,
    /** By their paths. Null for one that is not checked out here. */
    private readonly submodules: Map<string, History | null>,
    /** Where the history of a shallow checkout is cut off. */
    readonly oldest: string | null,
  ) {}

  /** Null with no repository, or one with no commit yet. */
  static async open(project: Project): Promise<History | null> {
    const folder = await checkoutOf(project)
    if (!folder) return null
    // A clone is kept at the branch's tip; in someone's checkout, the branch has to be named.
    const branch = project.repositoryUrl ? null : project.repositoryBranch
    const history = await History.at(folder, branch ?? 'HEAD')
    if (!history && branch) throw new AppError('invalid', `The repository has no branch ${branch}.`)
    return history
  }

  private static async at(folder: string, rev: string): Promise<History | null> {
    const head = await resolve(folder, rev)
    if (!head) return null
    const rows = (await git(folder, ['ls-tree', '-r', '-z', head])).split('\0')
    const submodules = new Map<string, History | null>()
    for (const row of rows) {
      const [, commit, path] = SUBMODULE.exec(row) ?? []
      if (!commit || !path) continue
      const isCheckedOut = await isInside(folder, `${path}/.git`)
      const inner = isCheckedOut ? History.at(`${folder}/${path}`, commit).catch(() => null) : null
      submodules.set(path, await inner)
    }
    const blobs = new Map(
      rows.map((row) => [row.slice(row.indexOf('\t') + 1), row.slice(0, row.indexOf('\t'))]),
    )
    const paths = withFolders([...blobs.keys()])
    return new History(folder, head, paths, blobs, submodules, await findCutOff(folder, head))
  }

  /** In a submodule that is not checked out, any file may be there. */
  has(path: string): boolean {
    const inside = this.submoduleOf(path)
    return inside ? (inside.history?.has(inside.path) ?? true) : this.paths.has(path)
  }

  /** Whether a revision may lie beyond what a shallow checkout has. */
  async isCutOff(rev: string): Promise<boolean> {
    return this.oldest !== null && (await this.commitOf(rev)) === null
  }

  /** The commit that a revision is compared from: its own or, if it is cut off, the oldest. */
  async baseOf(rev: string): Promise<string | null> {
    return (await this.commitOf(rev)) ?? this.oldest
  }

  /** The id of a file's or a folder's contents. Null if the commit lacks it. */
  async objectAt(commit: string, path: string): Promise<string | null> {
    const row = await git(this.folder, [
      '--literal-pathspecs',
      'ls-tree',
      '-z',
      commit,
      '--',
      `./${path}`,
    ])
    return /^\d+ \w+ (\w+)/.exec(row)?.[1] ?? null
  }

  /**
   * Whether a path differs between a revision and the head; null if git does not know the revision.
   * For one that is cut off, it goes back as far as it can.
   */
  async differs(rev: string, path: string): Promise<boolean | null> {
    const base = await this.baseOf(rev)
    if (!base) return null
    const seen = await this.narrowed(base, path)
    if (seen.history !== this) return seen.history.differs(seen.base, seen.path)
    if (!this.changes.has(base)) this.changes.set(base, this.changedSince(base))
    return (await this.changes.get(base)!).has(seen.path)
  }

  async diff(rev: string, path: string): Promise<string> {
    const base = await this.baseOf(rev)
    if (!base) return ''
    const seen = await this.narrowed(base, path)
    if (seen.history !== this) return seen.history.diff(seen.base, seen.path)
    // A repository's own settings could name a program to make the diff with.
    const plain = ['--no-ext-diff', '--no-textconv', '--no-color', '--submodule=short']
    const range = [base, this.head, '--', seen.path || '.']
    return git(this.folder, ['--literal-pathspecs', ...DIFF, ...plain, ...range])
  }

  /** A file in a submodule is compared there. Without both commits, the whole submodule stands for it. */
  private async narrowed(
    base: string,
    path: string,
  ): Promise<{ history: History; base: string; path: string }> {
    const inside = this.submoduleOf(path)
    if (!inside) return { history: this, base, path }
    const { root, history } = inside
    const row = history && (await git(this.folder, ['ls-tree', '-z', base, '--', `./${root}`]))
    const commit = row && SUBMODULE.exec(row)?.[1]
    return history && commit && (await history.commitOf(commit))
      ? { history, base: commit, path: inside.path }
      : { history: this, base, path: root }
  }

  private submoduleOf(
    path: string,
  ): { root: string; history: History | null; path: string } | null {
    for (const [root, history] of this.submodules) {
      if (path.startsWith(`${root}/`)) return { root, history, path: path.slice(root.length + 1) }
    }
    return null
  }

  private commitOf(rev: string): Promise<string | null> {
    if (!this.commits.has(rev)) this.commits.set(rev, resolve(this.folder, rev))
    return this.commits.get(rev)!
  }

  private async changedSince(commit: string): Promise<Set<string>> {
    const listing = await git(this.folder, [...DIFF, '--name-only', '-z', commit, this.head])
    return withFolders(listing.split('\0'))
  }
}

/** The commit that a revision names. It is people's text, so git never sees it as an option. */
export async function resolve(folder: string, rev: string): Promise<string | null> {
  if (!/^\w[\w./@+~^-]*$/.test(rev)) return null
  // Prints nothing for an unknown name, and fails only if the repository cannot be read.
  const commit = await git(folder, [
    'rev-list',
    '--max-count=1',
    '--ignore-missing',
    `${rev}^{commit}`,
    '--',
  ])
  return commit.trim() || null
}

async function findCutOff(folder: string, head: string): Promise<string | null> {
  if ((await git(folder, ['rev-parse', '--is-shallow-repository'])).trim() !== 'true') return null
  return (await git(folder, ['rev-list', '--first-parent', '--max-parents=0', head, '--'])).trim()
}

function withFolders(files: string[]): Set<string> {
  const paths = new Set<string>()
  for (const file of files.filter(Boolean)) {
    const segments = file.split('/')
    for (let depth = 0; depth <= segments.length; depth += 1)
      paths.add(segments.slice(0, depth).join('/'))
  }
  return paths
}
