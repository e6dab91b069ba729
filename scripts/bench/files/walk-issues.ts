import { inBatches } from '@/lib/core/lists'
import type { IndexedFile } from '@/lib/ranking/files/file-candidate'
import { matchablePaths, matchableText } from '@/lib/repository/checkout'
import type { FixedIssue } from './issue-sets'
import { withKeptDefinitions } from './kept-definitions'
import type { PastRepository } from './past-repository'

/** An index that follows a repository's files from commit to commit. */
export interface Follower {
  setFile(file: IndexedFile): Promise<void> | void
  delete(id: string): void
}

/**
 * Yields each issue, oldest first, once the repository's index has the history of its commit, and
 * the followers have the files. An issue whose fix changed none of those is passed over.
 */
export async function* walkIssues(
  repository: PastRepository,
  issues: FixedIssue[],
  followers: Follower[],
): AsyncGenerator<FixedIssue> {
  const dated = issues.map((issue) => ({
    issue,
    time: Number(repository.git(['log', '-1', '--format=%ct', issue.commit])),
  }))
  let held = new Map<string, string>()

  for (const { issue } of dated.sort((a, b) => a.time - b.time)) {
    const blobs = blobsByPath(String(repository.git(['ls-tree', '-rz', issue.commit])))
    if (!issue.files.some((file) => blobs.has(file))) continue
    const changed = [...blobs].filter(([path, blob]) => held.get(path) !== blob)
    for (const [path, blob] of held)
      if (blobs.get(path) !== blob) for (const follower of followers) follower.delete(path)
    held = blobs

    for (const batch of inBatches(changed, 200)) {
      const ids = batch.map(([, blob]) => `${blob}\n`).join('')
      const files = splitBlobs(repository.git(['cat-file', '--batch'], ids)).flatMap(
        (bytes, at) => {
          const [path, blob] = batch[at]!
          const content = matchableText(bytes)
          return content === null ? [] : [withKeptDefinitions({ id: path, path, content }, blob)]
        },
      )
      for (const file of files) for (const follower of followers) await follower.setFile(await file)
    }
    await repository.readHistoryTo(issue.commit)
    yield issue
  }
}

function blobsByPath(listing: string): Map<string, string> {
  const rows = listing.matchAll(/100\d{3} blob (\w+)\t([^\0]+)\0/g)
  const blobs = new Map(Array.from(rows, ([, blob, path]) => [path!, blob!]))
  return new Map(matchablePaths([...blobs.keys()]).map((path) => [path, blobs.get(path)!]))
}

/** Each is a line that ends in its size, its bytes, and a line end. */
function splitBlobs(output: Buffer): Buffer[] {
  const blobs: Buffer[] = []
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1
    const [, , size] = output.toString('utf8', at, start).split(' ')
    blobs.push(output.subarray(start, start + Number(size)))
    at = start + Number(size) + 1
  }
  return blobs
}
