import { AppError } from '@/lib/core/app-error'
import type { Project } from '@/lib/projects/project-model'
import { checkoutOf } from './clone'
import { git } from './git'

/** The project's branch at one moment. Answers are kept, since many entries ask the same. */
export class History {
  private readonly changes = new Map<string, Promise<Set<string> | null>>()

  private constructor(
    private readonly folder: string,
    readonly head: string,
    /** Every file and folder at the head. */
    private readonly paths: Set<string>,
  ) {}

  /** Null with no repository, or one with no commit yet. */
  static async open(project: Project): Promise<History | null> {
    const folder = await checkoutOf(project)
    if (!folder) return null
    // A clone is kept at the branch's tip; in someone's checkout, the branch has to be named.
    const branch = project.repositoryUrl ? null : project.repositoryBranch
    const head = await resolve(folder, branch ?? 'HEAD')
    if (!head && branch) throw new AppError('invalid', `The repository has no branch ${branch}.`)
    if (!head) return null
    return new History(
      folder,
      head,
      withFolders(await git(folder, ['ls-tree', '-r', '-z', '--name-only', head])),
    )
  }

  has(path: string): boolean {
    return this.paths.has(path)
  }

  /** Whether a path differs between a revision and the head; null if git does not know the revision. */
  async differs(rev: string, path: string): Promise<boolean | null> {
    if (!this.changes.has(rev)) this.changes.set(rev, this.changedSince(rev))
    return (await this.changes.get(rev))?.has(path) ?? null
  }

  async diff(rev: string, path: string): Promise<string> {
    const commit = await resolve(this.folder, rev)
    if (!commit) return ''
    // A repository's own settings could name a program to make the diff with.
    const plain = ['--no-ext-diff', '--no-textconv', '--no-color', '--no-renames', '--relative']
    return git(this.folder, [
      '--literal-pathspecs',
      'diff',
      ...plain,
      commit,
      this.head,
      '--',
      path || '.',
    ])
  }

  private async changedSince(rev: string): Promise<Set<string> | null> {
    const commit = await resolve(this.folder, rev)
    if (!commit) return null
    return withFolders(
      await git(this.folder, [
        'diff',
        '--name-only',
        '--no-renames',
        '--relative',
        '-z',
        commit,
        this.head,
      ]),
    )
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

function withFolders(listing: string): Set<string> {
  const paths = new Set<string>()
  for (const file of listing.split('\0').filter(Boolean)) {
    const segments = file.split('/')
    for (let depth = 0; depth <= segments.length; depth += 1)
      paths.add(segments.slice(0, depth).join('/'))
  }
  return paths
}
