import fs from 'node:fs'
import path from 'node:path'
import { readTracker, type Corpus } from '../corpus'
import { mean } from '../figures'
import { indexOf } from '../library'
import { inScratchInstallation } from '../scratch-installation'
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
  printTables(await inScratchInstallation(() => measure(sets, checkouts)))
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
