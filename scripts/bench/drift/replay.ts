// How often a lead is called, who says "still true" to every alarm at once.
import { db } from '@/lib/db/client'
import { ANCHORED } from '@/lib/db/records/anchor'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { verifyEntry } from '@/lib/knowledge/trust/verify-entry'
import { OPERATOR } from '@/lib/access/actor'
import { authorize } from '@/lib/access/authorize'
import { mean, printTable, timeOf } from '../figures'
import type { LabelledSet } from './labelled-sets'
import { PastLibrary } from './past-library'

const COMMITS = 200

export async function printReplay(sets: LabelledSet[]): Promise<void> {
  const rows: (string | number)[][] = []
  for (const set of sets) rows.push([set.name, ...(await replay(set))])
  printTable('Alarms over the last commits', [
    [
      '',
      'Commits',
      'Drifted',
      'Of those, withheld',
      'Hints',
      'Pins on whole files',
      'A check, mean ms',
    ],
    ...rows,
  ])
}

async function replay({ checkout, commit: last }: LabelledSet): Promise<number[]> {
  const library = await PastLibrary.open(checkout)
  const { id: projectId, key: projectKey } = library.access.project
  const lead = await authorize(OPERATOR, projectKey, 'entry.verify')
  const commits = library
    .git('rev-list', '--first-parent', '--reverse', `-n${COMMITS + 1}`, last)
    .split('\n')
  const counts = { drifted: 0, withheld: 0, changed: 0, pins: 0 }
  const times: number[] = []
  // An entry's first check finds what happened before, which is no alarm of the replay.
  const known = new Set<string>()

  for (const [at, commit] of commits.entries()) {
    const changed =
      at > 0
        ? library.git('diff', '--name-only', '--no-renames', commits[at - 1]!, commit).split('\n')
        : []
    const pinned = await db().anchor.findMany({
      where: {
        projectId,
        ...ANCHORED,
        state: { in: ['present', 'changed', 'moved'] },
        path: { in: changed },
      },
    })
    await library.moveTo(commit)
    const ms = await timeOf(() => checkValidity(library.access))
    if (at > 0) times.push(ms)
    for (const { id, key, version, source, driftLevel, validity } of await library.entries()) {
      if (pinned.some(({ entryId, path }) => entryId === id && path !== source)) counts.pins += 1
      if (driftLevel && known.has(id)) {
        counts[driftLevel] += 1
        counts.withheld += Number(validity === 'unverified')
      }
      if (driftLevel) await verifyEntry(lead, { key, baseVersion: version })
      known.add(id)
    }
  }
  return [commits.length - 1, ...Object.values(counts), Math.round(mean(times))]
}
