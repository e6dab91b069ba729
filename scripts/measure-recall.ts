import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { gunzipSync } from 'node:zlib'
import { appRoot } from '@/lib/core/app-root'
import { groupBy, sum } from '@/lib/core/lists'
import type { RankedHit } from '@/lib/search/rank-query'

export interface Recall {
  issues: number
  queries: number
  recallAt3: number
  recallAt10: number
  mrrAt10: number
  /** Counting only the hits that pass the threshold. */
  shownRecallAt3: number
}

/** Imports a corpus into a scratch installation, and ranks each linked issue against its past. */
export function measureRecall(folder: string): Recall {
  const corpus = path.join(folder, 'issues.jsonl.gz')
  const issueLines = linesOf(gunzipSync(fs.readFileSync(corpus)).toString())
  const pairs = linesOf(fs.readFileSync(path.join(folder, 'links.tsv'), 'utf8')).slice(1)
  const links = groupBy(
    pairs.map((pair) => pair.split('\t')),
    ([query]) => query,
  )
  const queryLines = issueLines.filter((line) => links.has(String(JSON.parse(line).id)))

  const answers = rank(corpus, queryLines).map(({ id, hits }) => {
    const duplicates = links.get(String(id))!.map(([, duplicate]) => duplicate)
    const positionIn = (list: RankedHit[]): number =>
      list.findIndex((hit) => duplicates.includes(hit.id)) + 1 || Infinity
    return {
      position: positionIn(hits),
      shownPosition: positionIn(hits.filter(({ shown }) => shown)),
    }
  })
  const mean = (score: (answer: (typeof answers)[number]) => number | boolean): number =>
    sum(answers.map((answer) => Number(score(answer)))) / answers.length

  return {
    issues: issueLines.length,
    queries: answers.length,
    recallAt3: mean(({ position }) => position <= 3),
    recallAt10: mean(({ position }) => position <= 10),
    mrrAt10: mean(({ position }) => 1 / position),
    shownRecallAt3: mean(({ shownPosition }) => shownPosition <= 3),
  }
}

function rank(corpus: string, queryLines: string[]): { id: string; hits: RankedHit[] }[] {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'cairn-bench-'))
  const cairn = (...args: string[]): string =>
    execFileSync(process.execPath, [path.join(appRoot(), 'dist', 'cli.mjs'), ...args], {
      env: { ...process.env, CAIRN_DATA_DIR: scratch, DATABASE_URL: '' },
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: Infinity,
    })
  try {
    const queries = path.join(scratch, 'queries.jsonl')
    fs.writeFileSync(queries, queryLines.join('\n'))
    cairn('import', corpus)
    return linesOf(cairn('rank', '--queries', queries, '--against', 'issues')).map((line) =>
      JSON.parse(line),
    )
  } finally {
    fs.rmSync(scratch, { recursive: true })
  }
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/).filter(Boolean)
}
