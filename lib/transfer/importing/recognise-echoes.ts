// A patch or an export that comes back must not pass for news.
import { hashOf } from '@/lib/core/hash'
import { groupBy, inBatches, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { CONTENT_FIELDS } from '@/lib/entries/entry-model'
import { echoOf } from '@/lib/formats/echo'
import { fieldMark, type FieldMarks } from '@/lib/formats/entry-state'
import { formatNamed } from '@/lib/formats/formats'
import {
  loadWholeEntries,
  putOf,
  versionsOf,
  type SourceVersion,
  type WholeEntry,
} from '../outgoing-entries'
import { marksOfRecord, type Completed } from './entry-arrivals'
import type { NewMatch } from './import-run'
import type { Match } from './match-records'

const RECENTLY_EDITED = 200

/** The marks that a record would have if Cairn had written it, for each recent version. */
export async function echoesOf(
  whole: WholeEntry,
  format: string,
  source?: SourceVersion,
  since?: Date,
): Promise<FieldMarks[]> {
  const writer = formatNamed(format)
  if (!writer.entryWriter) return []
  return (await versionsOf(whole, since)).flatMap((version) => {
    const echo = echoOf(writer, putOf(version, source))
    return echo ? [marksOfRecord(echo)] : []
  })
}

/** The id of the entry that each new record was written from, for those that were. */
export async function findWrittenFrom(
  projectId: string | null,
  matches: Match<Completed>[],
): Promise<Map<Match<Completed>, string>> {
  const found = new Map<Match<Completed>, string>()
  if (!projectId) return found
  for (const inStore of groupBy(matches, ({ format, store }) => `${format} ${store}`).values()) {
    const { format } = inStore[0]!
    const fresh = inStore.filter((match) => match.status === 'new')
    if (fresh.length === 0 || !formatNamed(format).entryWriter) continue

    const present = new Set(inStore.map((match) => 'known' in match && match.known.targetId))
    const candidates = (await findCandidates(projectId, fresh)).filter((id) => !present.has(id))
    const byText = new Map<string, string[]>()
    for (const whole of await loadWholeEntries(projectId, candidates)) {
      const source = whole.records.find((record) => record.format === format)
      for (const mark of (await echoesOf(whole, format, source)).map(textMarkOf))
        byText.set(mark, [...(byText.get(mark) ?? []), whole.entry.id])
    }
    for (const match of fresh) {
      const id = byText.get(textMarkOf(match.marks))?.find((other) => !present.has(other))
      if (!id) continue
      present.add(id)
      found.set(match, id)
    }
  }
  return found
}

async function findCandidates(projectId: string, fresh: NewMatch<Completed>[]): Promise<string[]> {
  const { format, store } = fresh[0]!
  const ids: string[] = []
  for (const batch of inBatches(fresh, 400)) {
    const titles = batch.map(({ value }) => value.content.title)
    const numbers = batch.flatMap(({ value }) => value.number ?? [])
    const rows = await db().entry.findMany({
      where: { projectId, OR: [{ title: { in: titles } }, { number: { in: numbers } }] },
      select: { id: true },
    })
    ids.push(...rows.map(({ id }) => id))
  }
  // A record with no id is known by its title, so a rewritten one looks new.
  const earlier = await db().entry.findMany({
    where: { projectId, sourceRecords: { some: { format, store } } },
    select: { id: true },
  })
  // Its title may have changed since it was written.
  const edited = await db().entry.findMany({
    where: { projectId, version: { gt: 1 } },
    orderBy: { updatedAt: 'desc' },
    take: RECENTLY_EDITED,
    select: { id: true },
  })
  return unique([...ids, ...[...earlier, ...edited].map(({ id }) => id)])
}

function textMarkOf(marks: FieldMarks): string {
  const artifacts = Object.entries(marks).filter(([name]) => name.startsWith('artifact:'))
  return hashOf([
    CONTENT_FIELDS.map((field) => marks[fieldMark(field)]),
    Object.fromEntries(artifacts),
  ])
}
