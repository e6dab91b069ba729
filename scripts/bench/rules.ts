import path from 'node:path'
import { readFiles } from '@/lib/formats/read-files'
import { git } from '@/lib/repository/git'
import { printTable } from './figures'
import labels from './rules-labels.json'

/** A label is the line of a proposal, at a commit. The text itself is not ours to keep. */
interface LabelledFile {
  path: string
  worth: number[]
  not: number[]
}

export async function benchRules(checkouts: string): Promise<void> {
  const counts = { files: 0, proposals: 0, worth: 0, unlabelled: 0 }
  for (const { repository, commit, files } of labels) {
    const folder = path.join(checkouts, repository.replace('/', '+'))
    const byPath = new Map<string, LabelledFile>(files.map((file) => [file.path, file]))
    const sources = []
    for (const file of byPath.keys()) {
      const text = await git(folder, ['show', `${commit}:${file}`])
      sources.push({ path: file, label: file, bytes: Buffer.from(text) })
    }
    counts.files += files.length
    for (const { place } of readFiles(sources).stores.flatMap(({ entries }) => entries)) {
      const { worth, not } = byPath.get(place.file)!
      counts.proposals += 1
      if (worth.includes(place.line)) counts.worth += 1
      else if (!not.includes(place.line)) counts.unlabelled += 1
    }
  }
  const { files, proposals, worth, unlabelled } = counts
  printTable('Agents’ rule files', [
    ['Files', 'Proposals', 'Worth approving', 'Share', 'Not labelled'],
    [files, proposals, worth, (worth / proposals).toFixed(2), unlabelled],
  ])
}
