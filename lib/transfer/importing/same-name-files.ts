// Trackers give every dump the same name, and number every project's issues from 1. So a file's
// name and ids do not show that it is the one imported before: its rows have to agree with that one's.
import { hashOf } from '@/lib/core/hash'
import { groupBy } from '@/lib/core/lists'
import { DAY_MS } from '@/lib/core/time'
import type { IssueRecord } from '@/lib/formats/format'
import { formatNamed } from '@/lib/formats/formats'
import type { ImportContext } from './import-context'
import type { IncomingRecord, KnownRecords } from './match-records'

type IncomingIssue = IncomingRecord<IssueRecord>

/** Of a file's rows that have the id of a record from an earlier file. */
interface Tally {
  origin: string
  agreeing: number
  differing: IncomingIssue[]
}

/**
 * Gives each file's incoming records the origin of the earlier file that it continues, or one of their own.
 * A file that could be either is refused until someone says, since neither can be undone.
 */
export function tellSameNameFilesApart(
  context: ImportContext,
  incomingRecords: IncomingIssue[],
  known: KnownRecords,
): IncomingIssue[] {
  const files = groupBy(
    incomingRecords,
    ({ format, store, marks }) => `${format} ${store} ${marks.origin}`,
  )
  return [...files.values()].flatMap((rows) => {
    const { isDump, hasCommonNames } = formatNamed(rows[0]!.format)
    return isDump || hasCommonNames ? placeFile(context, rows, tally(rows, known)) : rows
  })
}

function placeFile(
  context: ImportContext,
  rows: IncomingIssue[],
  tallies: Tally[],
): IncomingIssue[] {
  const { format, marks, place } = rows[0]!
  const { isDump } = formatNamed(format)
  const isHere = ({ origin }: Tally): boolean => origin === marks.origin
  // One row of a file that the repository keeps current is more likely rewritten than another's.
  const isKeptCurrent = context.isFromRepository && !isDump
  const isContinued = (other: Tally): boolean =>
    other.agreeing > other.differing.length ||
    (isKeptCurrent && isHere(other) && other.differing.length === 1)
  tallies.sort((a, b) => b.agreeing - a.agreeing || Number(isHere(b)) - Number(isHere(a)))
  const [likeliest] = tallies
  if (!likeliest) return rows
  // A lone record is matched as in any other store.
  const isLone = tallies.every(({ agreeing, differing }) => agreeing + differing.length === 1)
  if (isLone && !isDump && !context.sameIds) return rows

  const ownOrigin = hashOf([marks.origin, rows.map((row) => row.marks.whole)])
  const others = tallies.filter((other) => !isContinued(other)).map(({ origin }) => origin)
  const from = (origin: string, some = rows, unlike = others): IncomingIssue[] => {
    const otherOrigins = new Set(unlike.filter((other) => other !== origin))
    return some.map((row) => ({ ...row, otherOrigins, marks: { ...row.marks, origin } }))
  }
  const continued = tallies.find(isContinued)
  if (continued) {
    const apart = new Set(context.sameIds === 'keep-both' ? continued.differing : [])
    const rest = rows.filter((row) => !apart.has(row))
    return [
      ...from(continued.origin, rest),
      ...from(ownOrigin, [...apart], [...others, continued.origin]),
    ]
  }

  const isSure = likeliest.agreeing === 0 && !isHere(likeliest)
  context.ask({
    type: 'same-ids',
    file: place.file,
    isSure: isSure || context.sameIds !== undefined,
  })
  if (context.sameIds === 'replace') return from(likeliest.origin)
  if (context.sameIds === 'keep-both' || isSure) {
    context.warn(
      place,
      'An earlier file had this name and these ids, but other issues. Both are kept.',
    )
    return from(ownOrigin)
  }
  context.refuse(
    place,
    'An earlier file had this name and these ids, and its issues may be others. Nothing in this one is imported until you say.',
  )
  for (const { sourceId, value } of rows)
    context.report('issue', 'skipped', { id: sourceId, title: value.content.title })
  return []
}

function tally(rows: IncomingIssue[], known: KnownRecords): Tally[] {
  // What several rows share, such as a template, says nothing about any of them.
  const telling = ['title', 'body', 'createdAt'].map((mark) => ({
    mark,
    rowsWith: groupBy(rows, ({ marks }) => marks[mark]),
  }))
  const pairs = rows.flatMap((row) => {
    const { identity, store, marks, value } = row
    const hasTime = Number(value.createdAt) % DAY_MS !== 0
    const own = telling
      .filter(({ mark, rowsWith }) => mark === 'title' || rowsWith.get(marks[mark])!.length === 1)
      .filter(({ mark }) => marks[mark] !== '' && (mark !== 'createdAt' || hasTime))
    return (
      (known.get(identity) ?? [])
        .filter((record) => record.store === store)
        // One that was stored with no title and no text shows nothing either way.
        .filter((record) => record.marks.title || record.marks.body || !marks.title)
        .map((record) => ({
          row,
          origin: record.marks.origin,
          agrees:
            record.marks.whole === marks.whole ||
            own.some(({ mark }) => record.marks[mark] === marks[mark]),
        }))
    )
  })
  return Array.from(
    groupBy(pairs, ({ origin }) => origin),
    ([origin, group]) => {
      const differing = group.filter(({ agrees }) => !agrees).map(({ row }) => row)
      return { origin, agreeing: group.length - differing.length, differing }
    },
  )
}
