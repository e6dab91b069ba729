import { quoteAsText } from '@/lib/ranking/quoting/quote'
import { thresholdFor } from '@/lib/ranking/chance/by-chance'
import { leastScore } from '@/lib/ranking/relevance'
import type { EndedIssue } from './ended-issues'
import type { HitGroup, HitView, OutputContext, Output } from './output'
import type { QuotedEntry } from './quoted-entries'
import { isChosen, type Selection } from './select-hits'

export function viewOf(
  selection: Selection | QuotedEntry | EndedIssue,
  note = selection.leftOutBecause ?? (selection.isPinned ? 'Pinned' : null),
): HitView {
  const { hit } = selection
  const { key } = hit.item
  const shared = {
    key,
    explanation: hit.explain(),
    chance: hit.chance ?? null,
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
  return { ...shared, type: 'file', title: key }
}

export function groupOf(
  context: OutputContext,
  title: string,
  searched: HitGroup['searched'],
  hits: HitView[],
  isForBrief = false,
): HitGroup {
  const { index, files, ranker, subject } = context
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
    threshold: ranker === 'default' ? thresholdOf(context, searched, isForBrief) : null,
    hits,
  }
}

export function thresholdOf(
  { index, files, subject }: OutputContext,
  searched: HitGroup['searched'],
  isForBrief: boolean,
): number {
  return searched === 'files'
    ? leastScore('files', files.size)
    : thresholdFor(searched, index[searched], { ...subject, isForBrief })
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
