import { redact, redactInSlices } from '@/lib/core/secrets/redact'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { describeChange, type NewChange } from './describe-change'
import type { HistorySource } from './open-history'
import type { PlannedChange } from './plan-changes'
import { readCommits, readFiles, type Commit } from './read-commits'

/** Asks git for these changes. Secrets go before a text is cut or taken apart, which would hide them. */
export async function readChanges(
  { folder, cutOff, isSubfolder, name }: HistorySource,
  planned: PlannedChange[],
): Promise<NewChange[]> {
  const ids = planned.flatMap(({ commit, branchCommits }) => [commit, ...branchCommits])
  // Where a shallow clone ends, a commit seems to add every file.
  const comparable = planned.filter(({ parent }) => parent ?? !cutOff)
  const [commits, files] = await Promise.all([
    readCommits(folder, ids).then(withoutSecrets),
    readFiles(folder, comparable),
  ])
  const changes: NewChange[] = []
  for await (const change of yieldingToRequests(planned)) {
    if (isSubfolder && !files.has(change.commit)) continue
    const raw = {
      ...change,
      branch: change.branch && redact(change.branch),
      own: commits.get(change.commit)!,
      merged: change.branchCommits.map((id) => commits.get(id)!),
      files: files.get(change.commit) ?? [],
    }
    changes.push(describeChange(raw, name))
  }
  return changes
}

async function withoutSecrets(commits: Map<string, Commit>): Promise<Map<string, Commit>> {
  const list = [...commits.values()]
  const texts = await redactInSlices(
    list.map(({ author, subject, body }) => ({ author, subject, body })),
    new Set(),
  )
  return new Map(list.map((commit, at) => [commit.id, { ...commit, ...texts[at] }]))
}
