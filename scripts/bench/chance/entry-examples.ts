// Real libraries come in more sizes than the eight labelled ones, and issues in more lengths. So each
// labelled issue is also asked of parts of its library, of larger ones, and at greater length.
import { inBatches } from '@/lib/core/lists'
import type { Entry } from '@/lib/db/records/entry'
import { take } from '@/lib/ranking/hit'
import { rankEntries } from '@/lib/ranking/rank-entries'
import type { LabelledIssue, LabelledSet } from '../briefs/labelled-sets'
import { nameOf } from '../briefs/score-briefs'
import type { CorpusIssue } from '../corpus'
import { indexOf, type Mode } from '../library'
import { sample, seeded } from '../random'
import { amountsOf, UNIT_WEIGHTS, type Example } from './fit'

export type Library = LabelledSet & { entries: Entry[] }

interface Trial {
  weight: number
  entries: Entry[]
  issues: LabelledIssue[]
  /** Whether the issues are stored in the project, as opposed to being drafts. */
  areStored?: boolean
  isUnchanged?: boolean
}

const HITS_EACH = 10

/** `crowd` is many entries from elsewhere. */
export async function entryExamples(
  libraries: Library[],
  crowd: Entry[],
  mode: Mode,
): Promise<Example[]> {
  const examples: Example[] = []
  for (const library of libraries) {
    const others = libraries.filter((other) => other !== library)
    for (const trial of trialsOf(library, others, crowd))
      examples.push(...(await examplesOf(library, trial, mode)))
  }
  return examples
}

function trialsOf(library: Library, others: Library[], crowd: Entry[]): Trial[] {
  const { entries } = library
  const issues = [...library.issues, ...library.prompts]
  const chatter = library.issues.filter(({ helps }) => Object.keys(helps).length === 0)
  const elsewhere = others.flatMap((other) => other.issues)
  const padded = (own: number, foreign: number): LabelledIssue[] =>
    library.issues.map((issue, at) => {
      const random = seeded(at + 1)
      const all = [issue, ...sample(chatter, own, random), ...sample(elsewhere, foreign, random)]
      return {
        ...issue,
        body: all.map(({ body }) => body).join('\n\n'),
        harmless: all.flatMap(({ harmless }) => harmless),
      }
    })
  return [
    { weight: 0.3, entries, issues, isUnchanged: true },
    { weight: 0.3, entries, issues, areStored: true },
    { weight: 0.15, entries, issues: padded(3, 0) },
    { weight: 0.05, entries, issues: padded(5, 25) },
    { weight: 0.1, entries: [...entries, ...others.flatMap((other) => other.entries)], issues },
    { weight: 0.1, entries: [...entries, ...crowd], issues },
    ...[1, 3, 7].flatMap((size) =>
      inBatches(entries, size).map((part) => ({
        weight: 0.1,
        entries: part,
        issues: issuesFor(part, issues),
      })),
    ),
  ]
}

/** As in every labelled set, about half of the issues have an entry that helps. */
function issuesFor(entries: Entry[], issues: LabelledIssue[]): LabelledIssue[] {
  const helped = issues.filter(({ helps }) => entries.some((entry) => nameOf(entry) in helps))
  const others = issues.filter((issue) => !helped.includes(issue))
  return [...helped, ...sample(others, helped.length, seeded(entries[0]!.number * 7919))]
}

async function examplesOf(library: Library, trial: Trial, mode: Mode): Promise<Example[]> {
  const { weight, isUnchanged } = trial
  const queries = trial.issues.map(({ title, body }, at): CorpusIssue => ({
    key: `query${at}`,
    title,
    body,
    labels: [],
    type: '',
    createdAt: Date.now(),
    chanceWeights: UNIT_WEIGHTS,
  }))
  const index = await indexOf(trial.areStored ? queries : [])
  for (const entry of trial.entries) await index.setEntry({ ...entry, key: entry.id })
  const names = new Map(library.entries.map((entry) => [entry.id, nameOf(entry)]))

  return (await mode.prepare(index, queries)).flatMap((query, at) => {
    const { helps, harmless } = trial.issues[at]!
    return take(rankEntries(index.entries, query), HITS_EACH).flatMap(({ item, chance }) => {
      const name = names.get(item.id) ?? ''
      if (harmless.includes(name) && !(name in helps)) return []
      return {
        from: library.name,
        helps: name in helps,
        weight,
        isUnchanged,
        amounts: amountsOf(chance!),
      }
    })
  })
}
