// Asks what applies to real files and real commits' diffs, and scores it as briefs are scored.
import path from 'node:path'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { isServed } from '@/lib/model/entry'
import type { AppliesRequest } from '@/lib/outputs/applying/applies-schemas'
import { findApplying } from '@/lib/outputs/applying/find-applying'
import { nameOf, outcomesOf, shareOf, type Outcomes } from '../briefs/score-briefs'
import { printTable } from '../figures'
import labels from './applying-labels.json'
import { PastLibrary } from './past-library'

type Labelled = Record<string, { helps: string[]; harmless: string[] }>

/** `paths` are files at the commit, and `diffs` are earlier commits. */
type LabelledSet = { commit: string } & Record<Use, Record<Kind, Labelled>>
type Use = (typeof USES)[number]
type Kind = (typeof KINDS)[number]

const USES = ['tuning', 'held out'] as const
const KINDS = ['paths', 'diffs'] as const
const MEASURES = ['precision', 'recall', 'quiet'] as const

export async function printApplying(checkouts: string): Promise<void> {
  const libraries: [PastLibrary, LabelledSet][] = []
  for (const [name, set] of Object.entries<LabelledSet>(labels)) {
    const library = await PastLibrary.open(path.resolve(checkouts, name))
    await library.moveTo(set.commit)
    await checkValidity(library.access)
    libraries.push([library, set])
  }
  const rows: (string | number)[][] = [['Set', 'Asked of', 'Queries', 'Entries given', ...MEASURES]]
  for (const use of USES) {
    for (const kind of KINDS) {
      const outcomes: Outcomes[] = []
      for (const [library, set] of libraries)
        outcomes.push(...(await score(library, set[use][kind], kind)))
      const given = outcomes.flatMap(({ precision }) => precision).length
      const shares = MEASURES.map((measure) => shareOf(measure, outcomes).toFixed(2))
      rows.push([use, kind, outcomes.length, given, ...shares])
    }
  }
  printTable('What applies', rows)
}

async function score(library: PastLibrary, labelled: Labelled, kind: Kind): Promise<Outcomes[]> {
  const served = (await library.entries()).filter(isServed)
  const names = new Map(served.map((entry) => [entry.key, nameOf(entry)]))
  const outcomes: Outcomes[] = []
  for (const [asked, { helps, harmless }] of Object.entries(labelled)) {
    const request: AppliesRequest =
      kind === 'paths' ? { paths: [asked] } : { diff: `${library.git('show', asked)}\n` }
    const { entries } = await findApplying(library.access, request)
    const shown = entries.map(({ id }) => names.get(id)!)
    for (const name of shown.filter((one) => ![...helps, ...harmless].includes(one)))
      console.log(`Noise: ${asked}: ${name}: ${entries[shown.indexOf(name)]!.reason}`)
    // A withheld entry is rightly missing.
    const wanted = helps.filter((name) => [...names.values()].includes(name))
    outcomes.push(outcomesOf(shown, wanted, harmless))
  }
  return outcomes
}
