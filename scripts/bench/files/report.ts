import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { disconnect } from '@/lib/db/client'
import { prepareDatabase } from '@/lib/db/migrate'
import { readTracker, type Corpus } from '../corpus'
import { mean } from '../figures'
import { indexOf } from '../library'
import { readPastProject } from '../changes/past-project'
import { ask, askIssues } from './ask-issues'
import { findFixed, readSets, type IssueSet } from './issue-sets'
import { PastRepository } from './past-repository'
import { printTables, type Measured } from './tables'

interface Folders {
  files: string
  checkouts: string
  samples?: string
}

/** Each set of issues, and each tracker, is asked of the repository of its name in `checkouts`. */
export async function benchFiles(corpora: Corpus[], folders: Folders): Promise<void> {
  const { files, checkouts, samples } = folders
  const sets = readSets(files)
  const worklogs = samples ? fs.readdirSync(path.join(samples, 'worklog')) : []
  const hasCheckout = (name: string): boolean => fs.existsSync(path.join(checkouts, name))
  const trackers = corpora.filter(({ name }) => hasCheckout(name))
  for (const name of worklogs.filter(hasCheckout))
    trackers.push(await readTracker(path.join(samples!, 'worklog', name)))
  for (const { name, issues } of trackers) {
    const { index } = await readPastProject(path.join(checkouts, name), issues)
    sets.push({ name, fixed: findFixed(issues, index), tracker: issues })
  }
  printTables(await withOwnDatabase(() => measure(sets, checkouts)))
}

async function measure(sets: IssueSet[], checkouts: string): Promise<Measured[]> {
  const measured: Measured[] = []
  for (const [at, set] of sets.entries()) {
    const { name, fixed, tracker } = set
    const repository = await PastRepository.open(path.join(checkouts, name), `SET${at}`)
    await indexOf(tracker, repository.index)
    const outcomes = await askIssues(repository, fixed)
    const answered = sets
      .flatMap((other) => (other === set ? [] : other.fixed))
      .map((issue) => ask(repository.index, { ...issue, key: '' }).reported.length > 0)
    measured.push({ name, hasTracker: tracker.length > 0, outcomes, strangers: mean(answered) })
  }
  return measured
}

/** The benchmarks that follow get the environment back. */
async function withOwnDatabase<Result>(work: () => Promise<Result>): Promise<Result> {
  const before = process.env
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cairn-bench-'))
  process.env = {
    ...before,
    CAIRN_DATA_DIR: folder,
    DATABASE_URL: '',
    CAIRN_EMBEDDINGS: '',
    CAIRN_EMBEDDINGS_URL: '',
  }
  try {
    await prepareDatabase()
    return await work()
  } finally {
    await disconnect()
    process.env = before
    fs.rmSync(folder, { recursive: true })
  }
}
