import { inBatches } from '@/lib/core/lists'
import { gitWithInput } from '../git'
import type { PlannedChange } from './plan-changes'

export interface Commit {
  id: string
  author: string
  authorEmail: string
  committerEmail: string
  committedAt: Date
  subject: string
  body: string
}

export interface ChangedFile {
  path: string
  action: 'added' | 'modified' | 'deleted' | 'renamed'
  oldPath: string | null
}

const FIELDS = ['%H', '%an', '%ae', '%ce', '%ct', '%s', '%b']
/** The last second of the year 9999. A commit may claim any date. */
const LATEST_SECONDS = 253_402_300_799
const ACTIONS: Record<string, ChangedFile['action']> = { A: 'added', D: 'deleted', R: 'renamed' }

/** This and `readFiles` use git's plumbing, which a repository's settings cannot make run a program. */
export async function readCommits(folder: string, ids: string[]): Promise<Map<string, Commit>> {
  const format = FIELDS.map((field) => `%x00${field}`).join('')
  const listing = await gitWithInput(
    folder,
    ['rev-list', '--no-walk=unsorted', '--encoding=UTF-8', `--format=${format}%x00`, '--stdin'],
    ids,
  )
  const commits = inBatches(listing.split('\0').slice(1), FIELDS.length + 1).map(
    ([id = '', author = '', authorEmail = '', committerEmail = '', time, subject, body]) => ({
      id,
      author,
      authorEmail,
      committerEmail,
      committedAt: new Date(1000 * Math.min(Math.max(Number(time) || 0, 0), LATEST_SECONDS)),
      subject: subject!.trim(),
      body: body!.replaceAll('\r\n', '\n').trim(),
    }),
  )
  return new Map(commits.map((commit) => [commit.id, commit]))
}

/** The files of each change, by its commit. */
export async function readFiles(
  folder: string,
  changes: Pick<PlannedChange, 'commit' | 'parent'>[],
): Promise<Map<string, ChangedFile[]>> {
  const diff = (renames: string): Promise<string> =>
    gitWithInput(
      folder,
      ['diff-tree', '--stdin', '--root', '--relative', '--name-status', '-r', '-z', renames],
      changes.map(({ commit, parent }) => (parent ? `${commit} ${parent}` : commit)),
    )
  // A partial clone lacks the old contents, without which only an unedited file's move shows.
  const listing = await diff('--find-renames').catch(() => diff('--find-renames=100%'))

  const byCommit = new Map<string, ChangedFile[]>()
  const words = listing.split('\0').values()
  const nextPath = (): string => words.next().value!
  let files: ChangedFile[] = []
  for (const word of words) {
    if (/^[A-Z]/.test(word)) {
      const action = ACTIONS[word[0]!] ?? 'modified'
      const oldPath = action === 'renamed' ? nextPath() : null
      files.push({ path: nextPath(), action, oldPath })
    } else if (word) byCommit.set(word, (files = []))
  }
  return byCommit
}
