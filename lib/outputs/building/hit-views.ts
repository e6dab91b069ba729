import { shorten } from '@/lib/core/wording'
import { thresholdAt } from '@/lib/model/chance'
import { adviceOf } from '@/lib/model/entry-gist'
import { luckyScore } from '@/lib/ranking/relevance'
import type { BriefItem } from './brief-text'
import type { EntrySelection, IssueSelection } from './load-hits'
import type { HitGroup, HitView, OutputContext, Output } from './output'
import { isChosen, type Selection } from './select-hits'

const LINE_LENGTH = 200

export function viewOf(
  selection: Selection | EntrySelection | IssueSelection | BriefItem,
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
  }
  if ('entry' in selection) {
    const { title, kind } = selection.entry
    return {
      ...shared,
      type: 'entry',
      title,
      kind,
      line: shorten(
        'quotes' in selection ? selection.quotes.full : adviceOf(selection.entry),
        LINE_LENGTH,
      ),
    }
  }
  if ('issue' in selection) {
    const { title, status, state } = selection.issue
    return { ...shared, type: 'issue', title, status, state }
  }
  return { ...shared, type: 'file', title: key }
}

export function groupOf(
  context: OutputContext,
  title: string,
  searched: HitGroup['searched'],
  hits: HitView[],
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
    threshold: ranker === 'default' ? thresholdOf(context, searched) : null,
    hits,
  }
}

export function thresholdOf(
  { files, subject }: OutputContext,
  searched: HitGroup['searched'],
): number {
  return searched === 'files'
    ? luckyScore('files', files.size)
    : thresholdAt(subject.strictness?.[searched])
}

/** The parts of an output that is one list of entries. */
export function entryListOf(
  context: OutputContext,
  title: string,
  selections: EntrySelection[],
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
