import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { z } from 'zod'
import { inBatches } from '@/lib/core/lists'
import type { IndexedFile } from '@/lib/ranking/files/file-candidate'
import { matchablePaths, matchableText } from '@/lib/repository/checkout'
import { withDefinitions } from '@/lib/repository/definitions/read-definitions'

const fixedIssueSchema = z.object({
  title: z.string(),
  body: z.string(),
  labels: z.array(z.string()).default([]),
  /** The commit before its fix. */
  commit: z.string(),
  /** What the fix changed. */
  files: z.array(z.string()),
})

export type FixedIssue = z.infer<typeof fixedIssueSchema>

/** An index that follows a repository from commit to commit. */
export interface Follower {
  setFile(file: IndexedFile): Promise<void> | void
  delete(id: string): void
}

export function readIssues(file: string): FixedIssue[] {
  const lines = fs.readFileSync(file, 'utf8').trim().split('\n')
  return lines.map((line) => fixedIssueSchema.parse(JSON.parse(line)))
}

/** Yields each issue, oldest first, once the followers hold the files of its commit. */
export async function* walkIssues(
  repository: string,
  issues: FixedIssue[],
  followers: Follower[],
): AsyncGenerator<FixedIssue> {
  const git = (args: string[], input?: string): Buffer =>
    execFileSync('git', ['-C', repository, ...args], { input, maxBuffer: 2 ** 30 })
  const dated = issues.map((issue) => ({
    issue,
    time: Number(git(['log', '-1', '--format=%ct', issue.commit])),
  }))
  let held = new Map<string, string>()

  for (const { issue } of dated.sort((a, b) => a.time - b.time)) {
    const blobs = blobsByPath(String(git(['ls-tree', '-rz', issue.commit])))
    const changed = [...blobs].filter(([path, blob]) => held.get(path) !== blob)
    for (const [path, blob] of held)
      if (blobs.get(path) !== blob) for (const follower of followers) follower.delete(path)
    held = blobs

    for (const batch of inBatches(changed, 200)) {
      const ids = batch.map(([, blob]) => `${blob}\n`).join('')
      const files = splitBlobs(git(['cat-file', '--batch'], ids)).flatMap((bytes, at) => {
        const [path] = batch[at]!
        const content = matchableText(bytes)
        return content === null ? [] : [{ id: path, path, content }]
      })
      for (const parsed of files.map(withDefinitions))
        for (const follower of followers) await follower.setFile(await parsed)
    }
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
