import { createHash } from 'node:crypto'
import { db } from '@/lib/db/client'
import type { Write } from '@/lib/projects/write-project'
import { describeChange, type RawChange } from '@/lib/repository/changes/describe-change'
import { findRevertUpdates } from '@/lib/repository/changes/find-reverts'
import type { ChangedFile, Commit } from '@/lib/repository/changes/read-commits'
import { putChanges } from '@/lib/repository/changes/write-changes'
import { sampleChanges } from './content/changes'
import type { SampleChange } from './content/types'
import type { History } from './history'

/** The sample has no repository, so this stands where git would. The rest is as for any history. */
export async function putSampleChanges(write: Write, history: History): Promise<void> {
  await putChanges(
    write,
    sampleChanges.map((change, at) => describeChange(asGitTells(change, at + 1, history), null)),
  )
  for (const [id, reverted] of await findRevertUpdates(write.projectId))
    await db().change.update({ where: { id }, data: reverted })
}

function asGitTells(change: SampleChange, position: number, { key, dateOf }: History): RawChange {
  const { title, body = '', merged, branch, reverts } = change
  const keyed = (text: string): string => text.replaceAll('DEMO-', `${key}-`)
  const commit = (subject: string, rest = ''): Commit => ({
    id: idOf(subject),
    author: change.by,
    authorEmail: '',
    committerEmail: '',
    committedAt: dateOf(change.on),
    subject: keyed(subject),
    body: keyed(rest),
  })
  const own = merged
    ? commit(
        `Merge pull request #${merged.pullRequest} from shop/${merged.branch}`,
        `${title}\n\n${body}`,
      )
    : commit(title, reverts ? `This reverts commit ${idOf(reverts)}.\n\n${body}` : body)
  const brought = (merged?.commits ?? []).map((subject) => commit(subject))
  return {
    commit: own.id,
    parent: null,
    position: branch ? null : position,
    branch: branch && keyed(branch),
    branchCommits: brought.map(({ id }) => id),
    own,
    merged: brought,
    files: change.files.map(toChangedFile),
  }
}

function idOf(subject: string): string {
  return createHash('sha1').update(subject).digest('hex')
}

function toChangedFile(line: string): ChangedFile {
  const [status, path = '', newPath] = line.split(' ')
  if (newPath) return { action: 'renamed', path: newPath, oldPath: path }
  return { action: status === 'A' ? 'added' : 'modified', path, oldPath: null }
}
