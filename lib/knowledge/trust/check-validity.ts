import { isDeepStrictEqual } from 'node:util'
import type { Access } from '@/lib/access/authorize'
import { inBatches } from '@/lib/core/lists'
import { yieldToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { entryColumnsSchema, toEntry, type Entry } from '@/lib/db/records/entry'
import type { Prisma } from '@/lib/db/rows'
import { checkAnchors } from '@/lib/knowledge/anchors/check-anchors'
import { setMetadata, type EntryMetadata } from '@/lib/knowledge/entries/write-entries'
import { shortCommit } from '@/lib/model/change'
import { hasDoubt, needsPerson, type Doubt } from '@/lib/model/doubt'
import { writeProject } from '@/lib/projects/write-project'
import { History } from '@/lib/repository/history'
import { Code } from '@/lib/repository/names/code'
import { recordDoubts } from './doubt-records'
import { dependsOnCode, findStaleness, isWithinReach } from './staleness'

const ENTRIES_PER_READ = 200

const COLUMNS = {
  id: true,
  version: true,
  fingerprint: true,
  conditions: true,
  doubts: true,
  drift: true,
  baseCommit: true,
  isChecked: true,
} as const

const checkedColumnsSchema = entryColumnsSchema.pick({
  conditions: true,
  doubts: true,
  drift: true,
})

/** No other entry can be found stale, or has to be found sound again. */
const TIED: Prisma.EntryWhereInput[] = [
  { fingerprint: { not: null } },
  { NOT: { conditions: { equals: [] } } },
  { driftLevel: 'drifted' },
  { validity: 'unverified' },
  { isChecked: true },
  { baseCommit: { not: null } },
]

type Checked = Pick<Entry, keyof typeof COLUMNS>

/**
 * Withholds the entries that the code has outgrown. Archived and merged ones are checked too, so
 * that none comes back stale. It writes nothing when nothing has changed.
 */
export async function checkValidity(access: Access, among?: Prisma.EntryWhereInput): Promise<void> {
  // Dates pass even when the repository cannot be read. Syncing it reports why.
  const history = await History.open(access.project).catch(() => null)
  const bySystem = { ...access, actor: { id: 'cairn', name: 'Cairn', isAdmin: false } }
  if (history) await checkAnchors(bySystem, history, among)

  const code = history && new Code(access.project.id, history)
  const outdated: { seen: Checked; metadata: Partial<EntryMetadata> }[] = []
  for await (const seen of readEntries({ ...among, projectId: access.project.id, OR: TIED })) {
    const metadata = await metadataOf(seen, code)
    if (!isDeepStrictEqual({ ...seen, ...metadata }, seen)) outdated.push({ seen, metadata })
  }

  for (const batch of inBatches(outdated, 100)) {
    await writeProject(bySystem, async (write) => {
      for (const { seen, metadata } of batch) {
        // One that someone has changed or reported meanwhile waits for the next check.
        const row = await db().entry.findFirst({ where: { id: seen.id, version: seen.version } })
        const before = row && toEntry(row)
        if (!before || !isDeepStrictEqual([before.doubts, before.drift], [seen.doubts, seen.drift]))
          continue
        const entry = await setMetadata(write, before, metadata)
        if (entry.validity === before.validity || entry.status !== 'active')
          write.emit({ type: 'entry.checked', entry })
        else if (entry.validity === 'valid') write.emit({ type: 'entry.revalidated', entry })
        else {
          const doubtRecordId = await recordDoubts(write, entry, entry.doubts)
          write.emit({ type: 'entry.withheld', entry, doubtRecordId })
        }
      }
    })
  }
}

async function* readEntries(where: Prisma.EntryWhereInput): AsyncGenerator<Checked> {
  const rows = await db().entry.findMany({ where, select: { id: true } })
  for (const batch of inBatches(rows, ENTRIES_PER_READ)) {
    const ids = batch.map(({ id }) => id)
    await yieldToRequests()
    for (const row of await db().entry.findMany({ where: { id: { in: ids } }, select: COLUMNS }))
      yield { ...row, ...checkedColumnsSchema.parse(row) }
  }
}

async function metadataOf(entry: Checked, code: Code | null): Promise<Partial<EntryMetadata>> {
  const history = code?.history ?? null
  const facts = {
    isChecked: history !== null && dependsOnCode(entry) && (await isWithinReach(entry, history)),
    baseCommit: entry.conditions.length > 0 ? (entry.baseCommit ?? history?.head ?? null) : null,
  }
  // What a person reported, only a person can clear.
  if (entry.doubts.some(needsPerson)) return facts

  const doubts: Doubt[] = entry.drift
    .filter(({ isReliedOn }) => isReliedOn)
    .map(({ name, commit }) => ({ kind: 'name-gone', name, commit: shortCommit(commit) }))
  for (const { doubt } of await findStaleness(entry, code, new Date()))
    if (!hasDoubt(doubts, doubt)) doubts.push(doubt)
  // Disconnecting the repository proves nothing about what it had shown to be stale.
  const isUnproven = doubts.length === 0 && !history && dependsOnCode(entry)
  return isUnproven ? facts : { ...facts, doubts }
}
