import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { LIMITS } from '@/lib/core/limits'
import { inOrderOf } from '@/lib/core/lists'
import { shorten } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import { CURRENT } from '@/lib/db/records/artifact'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { requireConversation, turnsOf, type StoredTurn } from '@/lib/distill/stored-conversation'
import { requireSurvivor } from '@/lib/knowledge/entries/find-entry'
import { citationsOfEntry } from '@/lib/knowledge/proposals/citations'
import { inlineText } from '@/lib/markdown/escape'
import { driftNote } from '@/lib/model/anchor'
import { isServed, SERVED } from '@/lib/model/entry'
import { oneLineSummaryOf } from '@/lib/model/entry-gist'
import { libraryUrlOf } from '@/lib/outputs/building/open-context'
import { linkedId } from '@/lib/outputs/building/quoted-entries'
import { quoteAsText } from '@/lib/ranking/quoting/quote'
import { quoterFor } from '@/lib/ranking/quoting/quote-advice'
import { openIndex } from '@/lib/search/open-index'
import { searchEntries } from '@/lib/search/search-project'

const LINE_LENGTH = 160
const ADVICE_LENGTH = 260
/** No line is shorter, so no more entries than this allows need be read. */
const LEAST_LINE_TOKENS = 8
const NOTE_TOKENS = 25

/** A merged entry's id leads to its survivor. One that is archived or withheld says so, and no more. */
export async function requireServed({ project }: Access, key: string): Promise<Entry> {
  const entry = await requireSurvivor(project.id, key)
  if (isServed(entry)) return entry
  if (entry.status === 'active')
    throw new AppError(
      'gone',
      `${entry.key} is withheld until someone verifies that it is still true.`,
    )
  const successor =
    entry.successorId && (await db().entry.findUnique({ where: { id: entry.successorId } }))
  throw new AppError(
    'gone',
    `${entry.key} is archived.${successor ? ` ${toEntry(successor).key} supersedes it.` : ''}`,
  )
}

export async function artifactsIn({ id }: Entry): Promise<{ path: string; size: number }[]> {
  const rows = await db().artifact.findMany({
    where: { entryId: id, ...CURRENT },
    select: { path: true, size: true },
  })
  return rows.sort((a, b) => (a.path < b.path ? -1 : 1))
}

export async function readArtifactIn(
  { id, key }: Entry,
  path: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const row = await db().artifact.findFirst({ where: { entryId: id, path, ...CURRENT } })
  if (!row) throw new AppError('not-found', `${key} has no artifact ${path}.`)
  return row.content
}

/** A page of a conversation that the entry cites. No other is given out. */
export async function readCitedTurns(
  entry: Entry,
  { conversation, turn }: { conversation?: string; turn?: number },
): Promise<StoredTurn[]> {
  const citations = await citationsOfEntry(entry.id)
  const cited = citations.find(({ key }) => !conversation || key === conversation.toUpperCase())
  if (!cited)
    throw new AppError('not-found', `${entry.key} cites no ${conversation ?? 'conversation'}.`)
  const first = turn ?? Math.min(...cited.quotes.map((quote) => quote.turn))
  return turnsOf(await requireConversation(entry.projectId, cited.key), {
    skip: Number.isFinite(first) ? first - 1 : 0,
    take: LIMITS.turnsPerPage,
  })
}

export async function searchServed(access: Access, text: string, limit: number): Promise<Entry[]> {
  // A screen settles for a part-built index; an agent must get the whole answer.
  await openIndex(access)
  const { hits } = await searchEntries(access, text)
  const ids = hits.flatMap(({ item }) => (item.isServed ? item.id : [])).slice(0, limit)
  return inOrderOf(ids, await db().entry.findMany({ where: { id: { in: ids }, ...SERVED } })).map(
    toEntry,
  )
}

export interface Summaries {
  markdown: string
  tokens: number
  listed: number
  omitted: number
}

/** A line for each served entry, the most trusted first, for as many as fit. */
export async function listSummaries(
  { project }: Access,
  budget = project.settings.summaryTokens,
): Promise<Summaries> {
  const { tokensIn } = await import('@/lib/core/count-tokens')
  const where = { projectId: project.id, ...SERVED }
  const [total, rows] = await Promise.all([
    db().entry.count({ where }),
    db().entry.findMany({
      where,
      orderBy: [{ confidence: 'desc' }, { timesApplied: 'desc' }, { number: 'asc' }],
      take: Math.ceil(budget / LEAST_LINE_TOKENS),
    }),
  ])
  let room = budget - NOTE_TOKENS
  const lines: string[] = []
  for (const line of rows.map(toEntry).map(summaryLine)) {
    room -= tokensIn(`${line}\n`)
    if (room < 0) break
    lines.push(line)
  }
  const omitted = total - lines.length
  const note = omitted > 0 ? [`\n${omitted} more did not fit. Search to find them.`] : []
  const markdown =
    total === 0 ? 'The library has no entries yet.' : [...lines, ...note].join('\n').trim()
  return { markdown, tokens: tokensIn(markdown), listed: lines.length, omitted }
}

/** Gives an entry's line in the results of a search, with the advice that fits what was asked. */
export function adviceLineFor({ project }: Access, query: string): (entry: Entry) => string {
  const quote = quoterFor({ title: query, body: '' })
  return (entry) => {
    const advice = `${quoteAsText(quote(entry, ADVICE_LENGTH))} ${driftNote(entry.drift)}`
    return lineOf(entry, linkedId(entry, libraryUrlOf(project)), advice.trim())
  }
}

function summaryLine(entry: Entry): string {
  const summary = `${shorten(oneLineSummaryOf(entry), LINE_LENGTH)} ${driftNote(entry.drift)}`
  return lineOf(entry, entry.key, summary.trim())
}

function lineOf({ title, kind }: Entry, id: string, text: string): string {
  return `- **${inlineText(shorten(title, LINE_LENGTH))}** (${id}, ${kind})${text && ` — ${inlineText(text)}`}`
}
