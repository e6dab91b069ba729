import fs from 'node:fs'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import { groupBy } from '@/lib/core/lists'
import type { Query } from '@/lib/ranking/hit'

export interface CorpusIssue extends Query {
  key: string
}

export interface Question {
  issue: CorpusIssue
  /** The keys of its earlier duplicates. */
  answers: string[]
}

export interface Corpus {
  name: string
  issues: CorpusIssue[]
  questions: Question[]
}

/** A folder with issues.jsonl.gz, and links.tsv: a header, then a later issue and its duplicate. */
export function readCorpus(folder: string): Corpus {
  const linesOf = (bytes: Buffer): string[] => bytes.toString().split(/\r?\n/).filter(Boolean)
  const read = (name: string): Buffer => fs.readFileSync(path.join(folder, name))
  const issues = linesOf(gunzipSync(read('issues.jsonl.gz'))).map((line): CorpusIssue => {
    const { id, title, body, labels, createdAt } = JSON.parse(line)
    return {
      key: String(id),
      title: title ?? '',
      body: body ?? '',
      labels: labels ?? [],
      type: '',
      createdAt: Date.parse(createdAt),
    }
  })
  const pairs = linesOf(read('links.tsv')).map((line) => line.split('\t'))
  const links = groupBy(pairs.slice(1), ([later]) => later)
  const questions = issues.flatMap((issue) => {
    const answers = links.get(issue.key)?.map(([, earlier]) => earlier!)
    return answers ? [{ issue, answers }] : []
  })
  return { name: path.basename(folder), issues, questions }
}
