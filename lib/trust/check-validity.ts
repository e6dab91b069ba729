import type { Access } from '@/lib/access/authorize'
import { hashOf } from '@/lib/core/hash'
import { inBatches, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/entries/stored-entry'
import { setStanding, type Standing } from '@/lib/entries/write-entries'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import { History } from '@/lib/repository/history'
import { plainPath } from './fingerprints'
import { dependsOnCode, findStaleness } from './staleness'

export const VALID = { validity: 'valid', unverifiedReason: null, unverifiedBy: null } as const

const COLUMNS = {
  ...{ id: true, version: true, fingerprint: true, conditions: true, files: true, derived: true },
  ...{
    validity: true,
    unverifiedReason: true,
    unverifiedBy: true,
    baseCommit: true,
    isChecked: true,
    missingFiles: true,
  },
} as const

type Checked = Pick<Entry, keyof typeof COLUMNS>

/**
 * Withholds the entries that the code has outgrown. Archived and merged ones are checked too, so
 * that none comes back stale. It writes nothing when nothing has changed.
 */
export async function checkValidity(access: Access): Promise<void> {
  // Dates pass even when the repository cannot be read. Syncing it reports why.
  const history = await History.open(access.project).catch(() => null)
  const entries = (await db().entry.findMany({
    where: { projectId: access.project.id },
    select: COLUMNS,
  })) as Checked[]
  const outdated: { seen: Checked; standing: Partial<Standing> }[] = []
  for (const seen of entries) {
    const standing = await standingOf(seen, history)
    if (hashOf({ ...seen, ...standing }) !== hashOf(seen)) outdated.push({ seen, standing })
  }

  const bySystem = { ...access, actor: { id: 'cairn', name: 'Cairn', isAdmin: false } }
  for (const batch of inBatches(outdated, 100)) {
    await writeProject(bySystem, async (write) => {
      for (const { seen, standing } of batch) {
        // One that someone has changed or reported meanwhile waits for the next check.
        const row = await db().entry.findFirst({
          where: { id: seen.id, version: seen.version, unverifiedBy: seen.unverifiedBy },
        })
        if (!row) continue
        const entry = await setStanding(write, toEntry(row), standing)
        if (entry.validity === row.validity || entry.status !== 'active') continue
        const action = entry.validity === 'valid' ? 'entry.revalidated' : 'entry.withheld'
        await recordActivity(write, action, entry.key, entry.unverifiedReason ?? '')
      }
    })
  }
}

async function standingOf(entry: Checked, history: History | null): Promise<Partial<Standing>> {
  const listedFiles = entry.derived.includes('files') ? [] : entry.files
  const facts = {
    isChecked: history !== null && dependsOnCode(entry),
    baseCommit: entry.conditions.length > 0 ? (entry.baseCommit ?? history?.head ?? null) : null,
    missingFiles: history ? listedFiles.filter((file) => !history.has(plainPath(file))) : [],
  }
  // What a person reported, only a person can clear.
  if (entry.unverifiedBy === 'report') return facts

  const reasons = unique(
    (await findStaleness(entry, history, new Date())).map(({ reason }) => reason),
  )
  if (reasons.length > 0)
    return {
      ...facts,
      validity: 'unverified',
      unverifiedReason: reasons.join(' '),
      unverifiedBy: 'check',
    }
  // Disconnecting the repository proves nothing about what it had shown to be stale.
  return history || !dependsOnCode(entry) ? { ...facts, ...VALID } : facts
}
