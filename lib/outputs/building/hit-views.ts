import type { Chance } from '@/lib/model/chance'
import { quoteAsText } from '@/lib/ranking/quoting/quote'
import { thresholdFor } from '@/lib/ranking/chance/by-chance'
import { leastScore } from '@/lib/ranking/relevance'
import type { TextIndex } from '@/lib/ranking/text-index'
import { factsOf } from './change-text'
import type { ChangeSelection } from './described-changes'
import type { EndedIssue } from './ended-issues'
import type { HitGroup, HitView, OutputContext, Output } from './output'
import type { QuotedEntry } from './quoted-entries'
import { isChosen, type Selection } from './select-hits'

export function viewOf(
  selection: Selection | QuotedEntry | EndedIssue | ChangeSelection,
  note = selection.leftOutBecause ?? (selection.isPinned ? 'Pinned' : null),
): HitView {
  const { hit } = selection
  const { key } = hit.item
  const shared = {
    key,
    explanation: hit.explain(),
    chance: hit.chance ? (selection.isPinned ? despiteAnswers(hit.chance) : hit.chance) : null,
    note,
    isChosen: isChosen(selection),
    isPossible: Boolean(hit.isPossible) && selection.leftOutBecause === hit.shortfall,
    isRuledOut: Boolean(selection.isRuledOut),
  }
  if ('entry' in selection) {
    const { title, kind } = selection.entry
    return {
      ...shared,
      type: 'entry',
      title,
      kind,
      line: quoteAsText(selection.quote),
    }
  }
  if ('issue' in selection) {
    const { title, status, state } = selection.issue
    const { label, quote } = selection.ending
    return { ...shared, type: 'issue', title, status, state, ending: label, line: quote }
  }
  if ('change' in selection) {
    const { change } = selection
    const { title, state } = change
    return { ...shared, type: 'change', title, state, line: factsOf(change) }
  }
  return { ...shared, type: 'file', title: key }
}

/** A hit stays pinned only against an agent's answer, which then lowers its chance and no more. */
function despiteAnswers({ value, parts }: Chance): Chance {
  return {
    value,
    parts: parts.map((part) =>
      part.rulesOut
        ? { ...part, rulesOut: false, reason: `${part.reason}, but the pin keeps it in` }
        : part,
    ),
  }
}

export function groupOf(
  context: OutputContext,
  title: string,
  searched: HitGroup['searched'],
  hits: HitView[],
  isForBrief = false,
): HitGroup {
  const { index, ranker, subject } = context
  const { size } = indexOf(context, searched)
  const searchedCount = {
    entries: () => index.entries.items().filter(({ isServed }) => isServed).length,
    issues: () => size - (subject.id ? 1 : 0),
    files: () => size,
    changes: () => size,
  }[searched]()
  return {
    title,
    searched,
    searchedCount,
    threshold: ranker === 'default' ? thresholdOf(context, searched, isForBrief) : null,
    hits,
  }
}

export function thresholdOf(
  context: OutputContext,
  searched: HitGroup['searched'],
  isForBrief: boolean,
): number {
  const index = indexOf(context, searched)
  return searched === 'files'
    ? leastScore('files', index.size)
    : thresholdFor(searched, index, { ...context.subject, isForBrief })
}

function indexOf({ index, files }: OutputContext, searched: HitGroup['searched']): TextIndex {
  return { entries: index.entries, issues: index.issues, files, changes: index.history.changes }[
    searched
  ]
}

/** The parts of an output that is one list of entries. */
export function entryListOf(
  context: OutputContext,
  title: string,
  selections: QuotedEntry[],
): Pick<Output, 'groups' | 'leftOut' | 'entries'> {
  const chosen = selections.filter(isChosen)
  const leftOut = selections.filter((selection) => !isChosen(selection))
  return {
    groups: [
      groupOf(
        context,
        title,
        'entries',
        chosen.map((selection) => viewOf(selection)),
      ),
    ],
    leftOut: leftOut.map((selection) => viewOf(selection)),
    entries: chosen.map(({ entry: { id, version } }) => ({ id, version })),
  }
}
