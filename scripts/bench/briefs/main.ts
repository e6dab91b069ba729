// Imports each labelled set's library into a scratch installation, fits the chance, and scores its briefs.
import fs from 'node:fs'
import path from 'node:path'
import { OPERATOR } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import { isServed } from '@/lib/model/entry'
import { createProject } from '@/lib/projects/create-project'
import { embedBacklog } from '@/lib/search/embed-backlog'
import { runImport } from '@/lib/transfer/importing/run-import'
import { diskSource } from '@/lib/transfer/sources/disk-source'
import { readSources } from '@/lib/transfer/sources/read-sources'
import { entryExamples, type Library } from '../chance/entry-examples'
import {
  chanceFor,
  printCalibration,
  printWeights,
  weightsWithout,
  type Example,
} from '../chance/fit'
import { readTracker } from '../corpus'
import { printTable } from '../figures'
import { asEntry, Model, modesOf, type Mode } from '../library'
import { inScratchInstallation } from '../scratch-installation'
import { readHeldOutSets, readOwnSets, type LabelledIssue } from './labelled-sets'
import { entriesOf, MEASURES, scoreBriefs, shareOf, type Outcomes } from './score-briefs'

type Imported = Library & { access: Access }

/** Its issues stand in for the other entries of a large library. */
const CROWD = 'worklog/TheWizardsCode+ContextHub'

const [samples = '', heldOut = '', checkouts = ''] = process.argv.slice(2)

await inScratchInstallation(measure, { CAIRN_PUBLIC_URL: '' })

async function measure(): Promise<void> {
  const libraries: Imported[] = []
  for (const set of readOwnSets()) {
    const { name, library } = set
    const source = [samples, checkouts].map((root) => path.join(root, library)).find(fs.existsSync)
    const access = source && (await projectOf(name, source))
    if (access)
      libraries.push({ ...set, access, entries: (await entriesOf(access)).filter(isServed) })
    else console.log(`Skipping ${name}: ${library} is under neither --samples nor --checkouts.`)
  }
  const crowd = (await readTracker(path.join(samples, CROWD))).issues.map(asEntry)
  for (const mode of modesOf(await Model.load()))
    await report(libraries, await entryExamples(libraries, crowd, mode), mode.name)
}

async function projectOf(name: string, source: string): Promise<Access> {
  const { key } = await createProject(OPERATOR, { key: name.toUpperCase(), name })
  const access = await authorize(OPERATOR, key, 'issue.import')
  await runImport(access, readSources([await diskSource(source)]), { isDryRun: false })
  await embedBacklog(access)
  return access
}

async function report(
  libraries: Imported[],
  examples: Example[],
  mode: Mode['name'],
): Promise<void> {
  const fitted = new Map(
    libraries.map(({ name }) => [name, weightsWithout(name, examples, 'entries', mode)]),
  )
  const held = heldOut ? readHeldOutSets(heldOut) : []
  const kinds: Record<string, (library: Imported) => LabelledIssue[]> = {
    'own issues': ({ issues }) => issues,
    'own prompts': ({ prompts }) => prompts,
    'held out': ({ name }) => held.find((set) => set.name === name)?.issues ?? [],
  }
  const rows = [['Sets', 'Library', ...MEASURES]]
  for (const [kind, issuesOf] of Object.entries(kinds)) {
    const all: Outcomes[] = []
    const rowOf = (name: string, outcomes: Outcomes[]): string[] => [
      kind,
      name,
      ...MEASURES.map((measure) => shareOf(measure, outcomes).toFixed(2)),
    ]
    for (const library of libraries.filter((one) => issuesOf(one).length > 0)) {
      const { name, access } = library
      const own = await scoreBriefs(access, issuesOf(library), mode === 'lexical', fitted.get(name))
      all.push(...own)
      rows.push(rowOf(name, own))
    }
    if (all.length > 0) rows.push(rowOf('all', all))
  }
  printTable(`Briefs, ${mode}, each library by weights fitted without it`, rows)
  printCalibration(
    'Their calibration, on the own sets',
    examples
      .filter(({ isUnchanged }) => isUnchanged)
      .map((one) => ({ ...one, chance: chanceFor(one, fitted.get(one.from)!.entries[mode]) })),
  )
  printWeights(examples, 'entries', mode)
}
