// On the first day: the write-ups are imported at the labelled commit, and checked once.
import { sum } from '@/lib/core/lists'
import type { Entry } from '@/lib/db/records/entry'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { printTable, timeOf } from '../figures'
import type { LabelledSet } from './labelled-sets'
import { PastLibrary } from './past-library'

const GROUPS = ['With mechanical evidence', 'Other stale or drifted', 'True'] as const

export async function printScores(sets: LabelledSet[]): Promise<void> {
  const all: Entry[][] = GROUPS.map(() => [])
  const rows: string[][] = []
  for (const set of sets) {
    const library = await PastLibrary.open(set.checkout)
    await library.moveTo(set.commit)
    const times = [await timeOf(() => checkValidity(library.access))]
    times.push(await timeOf(() => checkValidity(library.access)))
    const entries = await library.entries()
    const groups: Entry[][] = GROUPS.map(() => [])
    for (const [file, { label, evidence }] of Object.entries(set.entries)) {
      const at = label === 'true' ? 2 : evidence.some(({ check }) => check !== 'none') ? 0 : 1
      const entry = entries.find(({ source }) => source === file)
      if (!entry) throw new Error(`${file} of ${set.name} was not imported.`)
      for (const each of [groups, all]) each[at]!.push(entry)
      if (at === 0 && !isFlagged(entry)) console.log(`Missed: ${file}: ${namesOf(evidence)}`)
      if (at === 2 && isFlagged(entry)) console.log(`False alarm: ${file}: ${namesOf(entry.drift)}`)
    }
    rows.push([set.name, ...groups.map(cellOf), times.map((ms) => ms.toFixed(0)).join(' / ')])
  }
  printTable('Drift: flagged / withheld / of', [
    ['', ...GROUPS, 'First check / next, ms'],
    ...rows,
    ['All', ...all.map(cellOf), ''],
  ])
}

function isFlagged({ driftLevel }: Entry): boolean {
  return driftLevel === 'drifted'
}

function cellOf(entries: Entry[]): string {
  const withheld = sum(entries.map(({ validity }) => Number(validity === 'unverified')))
  return [entries.filter(isFlagged).length, withheld, entries.length].join(' / ')
}

function namesOf(things: { name: string }[]): string {
  return things.map(({ name }) => name).join(', ')
}
