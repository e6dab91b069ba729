import { db } from '@/lib/db/client'
import { adviceOf } from '@/lib/entries/entry-gist'
import { SERVED } from '@/lib/entries/entry-model'
import { toEntry, type Entry } from '@/lib/entries/stored-entry'
import { shorten } from '@/lib/core/wording'
import { issueTitle, NOT_DELETED, type IssueState } from '@/lib/issues/issue-model'
import {
  byScoreThenKey,
  hitsAmong,
  type Candidate,
  type Hit,
  type Ranking,
} from '@/lib/ranking/hit'
import { isBelowThreshold, thresholdFor } from '@/lib/ranking/relevance'
import { filterMatches } from '@/lib/search/filter-matches'
import type { ListAdjustments } from './adjustments'
import type { HitGroup, HitView, OutputContext } from './output'

/** How many of the hits that were not chosen a preview names. */
const RUNNERS_UP = 3
/** Hits that pass the threshold can be scattered among ones that fail on evidence. */
const MAX_EXAMINED = 200
const LINE_LENGTH = 200

export const EXCLUDED = 'Excluded by hand'

export interface Selection<Item extends Candidate = Candidate> {
  hit: Hit<Item>
  /** Null for a chosen hit. */
  leftOutBecause: string | null
  isPinned?: boolean
}

export interface EntrySelection extends Selection {
  entry: Entry
}

export interface IssueSelection extends Selection {
  issue: {
    key: string
    title: string
    status: string
    state: IssueState
    planPath: string | null
    url: string | null
  }
}

/** Pinned hits, then the best relevant ones up to `cap`, then a few with the reason that they missed. */
export function selectHits<Item extends Candidate>(
  ranking: Ranking<Item>,
  cap: number,
  { pinned, excluded }: ListAdjustments<Item> = { pinned: [], excluded: [] },
): Selection<Item>[] {
  const overLimit = overLimitOf(cap)
  const adjusted = new Set([...pinned, ...excluded].map(({ id }) => id))
  const scored = hitsAmong(ranking, adjusted)
  const hitsOf = (items: Item[]): Hit<Item>[] =>
    items
      .map((item) => scored.find((hit) => hit.item.id === item.id) ?? withoutScore(item))
      .sort(byScoreThenKey)
  const pins = hitsOf(pinned).map((hit, at) => ({
    hit,
    isPinned: true,
    leftOutBecause: at < cap ? null : overLimit,
  }))

  const chosen: Selection<Item>[] = pins.slice(0, cap)
  const missed: Selection<Item>[] = []
  let examined = 0
  for (const hit of ranking) {
    if (adjusted.has(hit.item.id)) continue
    if (hit.shortfall === null && chosen.length < cap) chosen.push({ hit, leftOutBecause: null })
    else if (missed.length < RUNNERS_UP && hit.score > 0)
      missed.push({ hit, leftOutBecause: hit.shortfall ?? overLimit })
    else if (chosen.length === cap || isBelowThreshold(hit) || (examined += 1) > MAX_EXAMINED) break
  }
  const exclusions = hitsOf(excluded).map((hit) => ({ hit, leftOutBecause: EXCLUDED }))
  return [...chosen, ...pins.slice(cap), ...exclusions, ...missed]
}

export function overLimitOf(cap: number): string {
  return `Over the limit of ${cap}`
}

/** For something that is shown although it shares no word with the issue. */
export function withoutScore<Item extends Candidate>(item: Item): Hit<Item> {
  return {
    item,
    score: 0,
    shortfall: null,
    explain: () => ({ score: 0, parts: [], signals: [], factors: [] }),
  }
}

export function isChosen(selection: Selection): boolean {
  return selection.leftOutBecause === null
}

/** The database has the last word, so an entry archived since the index caught up is dropped. */
export async function withEntries(
  selections: Selection[],
  imagined: Entry[] = [],
): Promise<EntrySelection[]> {
  const rows = await db().entry.findMany({ where: { id: { in: idsOf(selections) }, ...SERVED } })
  const entries = new Map([...rows.map(toEntry), ...imagined].map((entry) => [entry.id, entry]))
  return selections.flatMap((selection) => {
    const entry = entries.get(selection.hit.item.id)
    return entry ? [{ ...selection, entry }] : []
  })
}

export async function withIssues(selections: Selection[]): Promise<IssueSelection[]> {
  const rows = await filterMatches(
    selections.map(({ hit }) => hit),
    (ids) =>
      db().issue.findMany({
        where: { id: { in: ids }, ...NOT_DELETED },
        select: {
          id: true,
          key: true,
          title: true,
          status: true,
          state: true,
          planPath: true,
          url: true,
        },
      }),
  )
  const issues = new Map(
    rows.map((row) => [row.id, { ...row, title: issueTitle(row), state: row.state as IssueState }]),
  )
  return selections.flatMap((selection) => {
    const issue = issues.get(selection.hit.item.id)
    return issue ? [{ ...selection, issue }] : []
  })
}

export function viewOf(
  selection: Selection | EntrySelection | IssueSelection,
  note = selection.leftOutBecause ?? (selection.isPinned ? 'Pinned' : null),
): HitView {
  const { key } = selection.hit.item
  const shared = { key, explanation: selection.hit.explain(), note, isChosen: isChosen(selection) }
  if ('entry' in selection) {
    const { title, kind } = selection.entry
    return {
      ...shared,
      type: 'entry',
      title,
      kind,
      line: shorten(adviceOf(selection.entry), LINE_LENGTH),
    }
  }
  if ('issue' in selection) {
    const { title, status, state } = selection.issue
    return { ...shared, type: 'issue', title, status, state }
  }
  return { ...shared, type: 'file', title: key }
}

export function groupOf(
  { index, files, ranker, subject }: OutputContext,
  title: string,
  searched: HitGroup['searched'],
  hits: HitView[],
): HitGroup {
  const { size } = searched === 'files' ? files : index[searched]
  const searchedCount = {
    entries: () => index.entries.items().filter(({ isServed }) => isServed).length,
    issues: () => size - (subject.id ? 1 : 0),
    files: () => size,
  }[searched]()
  return {
    title,
    searched,
    searchedCount,
    threshold: ranker === 'default' ? thresholdFor(searched, size, subject) : null,
    hits,
  }
}

function idsOf(selections: Selection[]): string[] {
  return selections.map(({ hit }) => hit.item.id)
}
