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
): Promise<Outcomes[]> {
  const names = new Map((await entriesOf(access)).map((entry) => [entry.id, nameOf(entry)]))
  const outcomes: Outcomes[] = []
  for (const { title, body, helps, harmless } of issues) {
    const subject = { ...draftSubject(`${title}\n${body}`), chanceWeights }
    const { context, readiness } = await openContext(access, subject, { isByWordsAlone })
    if (!isByWordsAlone && readiness.meaning.status !== 'on')
      throw new Error('A brief was not ranked by meaning.')
    const brief = await buildBrief(context)
    const shown = brief.entries.map(({ id }) => names.get(id)!)
    const wanted = Object.keys(helps)
    const unknown = wanted.find((name) => ![...names.values()].includes(name))
    if (unknown) throw new Error(`The library has no entry ${unknown}.`)
    const says = (name: string): boolean => helps[name]!.some((word) => holds(brief.markdown, word))
    outcomes.push({
      ...outcomesOf(shown, wanted, harmless),
      says: wanted.filter((name) => shown.includes(name)).map(says),
    })
  }
  return outcomes
}

/** For one query, whose quotes are not judged. */
export function outcomesOf(shown: string[], helps: string[], harmless: string[]): Outcomes {
  const precision = shown.map((name) => helps.includes(name) || harmless.includes(name))
  return {
    precision,
    recall: helps.map((name) => shown.includes(name)),
    quiet: helps.length === 0 ? [precision.every(Boolean)] : [],
    says: [],
  }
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
