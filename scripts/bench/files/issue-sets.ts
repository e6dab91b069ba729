// Issues whose fix is known: from a file that lists them, or from a tracker and its repository.
import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import type { Query } from '@/lib/ranking/hit'
import type { ProjectIndex } from '@/lib/search/project-index'
import type { CorpusIssue } from '../corpus'

export interface FixedIssue extends Query {
  /** The commit before its fix. */
  commit: string
  /** What the fix changed. */
  files: string[]
}

export interface IssueSet {
  name: string
  fixed: FixedIssue[]
  /** All of the project's issues, if they are known. */
  tracker: CorpusIssue[]
}

const lineSchema = z.object({
  title: z.string(),
  body: z.string(),
  labels: z.array(z.string()).default([]),
  commit: z.string(),
  files: z.array(z.string()),
})

/** The latest are close together, so few files have to be read again between them. */
const ISSUES_OF_A_TRACKER = 200
/** Any ranking finds one file of a larger fix. */
const MAX_FILES = 10

/** Each `NAME.jsonl` in a folder, by that name. */
export function readSets(folder: string): IssueSet[] {
  const files = fs.readdirSync(folder).filter((file) => file.endsWith('.jsonl'))
  return files.map((file) => ({
    name: path.parse(file).name,
    fixed: readSet(path.join(folder, file)),
    tracker: [],
  }))
}

/** The issues that were fixed last. A fix is the first change that names one, after it was opened. */
export function findFixed(issues: CorpusIssue[], index: ProjectIndex): FixedIssue[] {
  const fixed = issues.flatMap((issue) => {
    const fix = index.history.changesOf(index.issues.get(issue.key)!).at(-1)?.change
    const isUsable = fix && fix.createdAt > issue.createdAt && fix.paths.length <= MAX_FILES
    return isUsable && fix.position! > 1 ? [{ issue, fix }] : []
  })
  return fixed
    .sort((a, b) => a.fix.position! - b.fix.position!)
    .slice(-ISSUES_OF_A_TRACKER)
    .map(({ issue, fix }) => ({ ...issue, commit: `${fix.key}^`, files: fix.paths }))
}

function readSet(file: string): FixedIssue[] {
  const lines = fs.readFileSync(file, 'utf8').trim().split('\n')
  return lines.map((line) => ({ ...lineSchema.parse(JSON.parse(line)), type: '', createdAt: 0 }))
}
