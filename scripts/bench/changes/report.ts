import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { readTracker, type Corpus, type CorpusIssue } from '../corpus'
import type { Mode } from '../library'
import { printChance, readLabels, type LabelledSet } from './labelled'
import { readPastProject, type PastProject } from './past-project'
import { printRecall } from './recall'
import { printThreshold } from './threshold'

interface Folders {
  checkouts: string
  samples?: string
  files?: string
}

const lineSchema = z.object({
  id: z.string(),
  title: z.string(),
  body: z.string(),
  createdAt: z.coerce.date(),
})

export async function benchChanges(
  corpora: Corpus[],
  modes: Mode[],
  { checkouts, samples, files }: Folders,
): Promise<void> {
  const projects = new Map<string, PastProject>()
  for (const corpus of corpora) {
    const checkout = path.join(checkouts, corpus.name)
    if (!fs.existsSync(checkout)) continue
    projects.set(corpus.name, await readPastProject(checkout, corpus.issues))
    await printRecall(corpus, projects.get(corpus.name)!, modes)
  }
  if (projects.size === 0) throw new Error(`${checkouts} has no repository named as a corpus is.`)
  if (!samples || !files) return console.log('\nThe chance of changes needs --samples and --files.')

  const sets: LabelledSet[] = []
  for (const [name, { issuesIn, asked }] of Object.entries(readLabels())) {
    const tracker =
      issuesIn === 'corpus' || issuesIn === 'files'
        ? corpora.find((corpus) => corpus.name === name)
        : await readTracker(path.join(samples, issuesIn))
    if (!tracker && issuesIn === 'corpus') throw new Error(`Name the corpus ${name} too.`)
    const issues = tracker?.issues ?? readIssues(path.join(files, `${name}.jsonl`))
    sets.push({
      name,
      project:
        projects.get(name) ??
        (await readPastProject(path.join(checkouts, name), tracker?.issues ?? [])),
      asked: asked.map((labels) => ({
        issue: issues.find(({ key }) => key === labels.issue)!,
        labels,
      })),
    })
  }
  printChance(sets)
  printThreshold(sets)
}

function readIssues(file: string): CorpusIssue[] {
  return fs
    .readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => lineSchema.parse(JSON.parse(line)))
    .map(({ id, createdAt, ...text }) => ({
      ...text,
      key: id,
      labels: [],
      type: '',
      createdAt: createdAt.getTime(),
    }))
}
