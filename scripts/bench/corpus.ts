import fs from 'node:fs'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import { groupBy } from '@/lib/core/lists'
import { ownTextOf } from '@/lib/model/own-text'
import type { Query } from '@/lib/ranking/hit'
import { diskSource } from '@/lib/transfer/sources/disk-source'
import { readSources } from '@/lib/transfer/sources/read-sources'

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

/** Any tracker that Cairn can import. It has no known duplicates. */
export async function readTracker(folder: string): Promise<Corpus> {
  const { stores } = readSources([await diskSource(folder)])
  const issues = stores
    .flatMap((store) => store.issues)
    .map(({ sourceId, createdAt, content: { title, body, labels } }): CorpusIssue => ({
      key: sourceId!,
      title,
      body: ownTextOf(body),
      labels,
      type: '',
      createdAt: createdAt!.getTime(),
    }))
  return { name: path.basename(folder), issues, questions: [] }
}
