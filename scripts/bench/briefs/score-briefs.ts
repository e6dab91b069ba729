import type { Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { buildBrief } from '@/lib/outputs/building/brief'
import { openContext } from '@/lib/outputs/building/open-context'
import { draftSubject } from '@/lib/outputs/building/subject'
import type { ChanceWeights } from '@/lib/ranking/chance/weights'
import { mean } from '../figures'
import type { LabelledIssue } from './labelled-sets'

/** Each is a list of successes and failures, so that sets can be added up. */
export interface Outcomes {
  /** For each entry in a brief: it helps or is harmless. */
  precision: boolean[]
  /** For each entry that helps: it is in the brief. */
  recall: boolean[]
  /** For each issue that nothing helps: its brief has no noise. */
  quiet: boolean[]
  /** For each entry that helps and is in the brief: the brief holds one of its words. */
  says: boolean[]
}

export const MEASURES = ['precision', 'recall', 'quiet', 'says'] as const

/** Builds each issue's brief as it would be served, from a project that holds the set's library. */
export async function scoreBriefs(
  access: Access,
  issues: LabelledIssue[],
  isByWordsAlone: boolean,
  chanceWeights?: ChanceWeights,
): Promise<Outcomes> {
  const names = new Map((await entriesOf(access)).map((entry) => [entry.id, nameOf(entry)]))
  const outcomes: Outcomes = { precision: [], recall: [], quiet: [], says: [] }
  for (const { title, body, helps, harmless } of issues) {
    const subject = { ...draftSubject(`${title}\n${body}`), chanceWeights }
    const { context, readiness } = await openContext(access, subject, { isByWordsAlone })
    if (!isByWordsAlone && readiness.meaning.status !== 'on')
      throw new Error('A brief was not ranked by meaning.')
    const brief = await buildBrief(context)
    const shown = brief.entries.map(({ id }) => names.get(id)!)
    const areRight = shown.map((name) => name in helps || harmless.includes(name))
    outcomes.precision.push(...areRight)
    if (Object.keys(helps).length === 0) outcomes.quiet.push(areRight.every(Boolean))
    for (const [name, words] of Object.entries(helps)) {
      if (![...names.values()].includes(name)) throw new Error(`The library has no entry ${name}.`)
      outcomes.recall.push(shown.includes(name))
      if (shown.includes(name))
        outcomes.says.push(words.some((word) => holds(brief.markdown, word)))
    }
  }
  return outcomes
}

export async function entriesOf({ project }: Access): Promise<Entry[]> {
  const where = { projectId: project.id }
  return (await db().entry.findMany({ where, orderBy: { number: 'asc' } })).map(toEntry)
}

/** As the labels have it. */
export function nameOf({ sourceId, key }: Entry): string {
  return sourceId ?? key
}

export function shareOf(measure: keyof Outcomes, sets: Outcomes[]): number {
  return mean(sets.flatMap((outcomes) => outcomes[measure]))
}

function holds(markdown: string, words: string): boolean {
  const plain = (text: string): string => text.replace(/[\\`]/g, '').toLowerCase()
  return plain(markdown).includes(plain(words))
}
