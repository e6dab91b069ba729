import type { JsonObject } from '../format'
import type { EntryPut, EntryWriter } from '../writer'
import { editList } from '../writing/edit-list'
import { foldText, textFieldsBut } from '../writing/fold-text'
import { printYaml, readYaml } from '../writing/print-yaml'
import { RecordDraft } from '../writing/record-draft'

export const DEFAULT_CAP = 20

const ADVICE = textFieldsBut('appliesWhen', 'validityScope', 'invalidatedWhen')

export const rashomonWriter: EntryWriter = {
  canMark: () => false,

  edit(store, { puts, removals, frame, comparisons }) {
    const path = store.paths()[0] ?? 'prompt-knowledge.yaml'
    const text = store.text(path)?.replace(/^```\w*\n?/gm, '')
    const file = new RecordDraft(text === undefined ? frame : readYaml(text))
    // An entry that changed its kind moves to the other list.
    const moved = puts.filter((put) => put.isInStore && put.changed.has('kind'))
    const gone = [...removals, ...moved.map(({ original }) => original!)]
    const placed = puts.map((put) => (moved.includes(put) ? { ...put, isInStore: false } : put))

    const metadata = new RecordDraft(file.get('metadata'))
    const isNew = !file.has('metadata')
    const edited = puts.filter(({ changed }) => isNew || changed.size > 0)
    const latest = edited
      .map(({ entry }) => entry.updatedAt.toISOString())
      .sort()
      .at(-1)
    if (latest) metadata.set('last_updated', latest)
    if (isNew || comparisons > 0)
      metadata.set(
        'total_comparisons',
        (Number(metadata.get('total_comparisons')) || 0) + comparisons,
      )

    for (const list of ['patterns', 'anti_patterns']) {
      const before = file.get(list)
      const own = placed.filter((put) => isAntiPattern(put) === (list === 'anti_patterns'))
      const items = editList(
        Array.isArray(before) ? before : [],
        { puts: own, removals: gone },
        writeItem,
      )
      if (items.length > 0 || before !== null) file.put(list, items)
      metadata.set(`${list}_count`, items.length)
    }
    if (!metadata.has('max_entries'))
      metadata.set('max_entries', Math.max(DEFAULT_CAP, isNew ? puts.length : 0))
    file.put('metadata', metadata.record)
    store.setText(path, printYaml(file.record, text))
  },
}

function isAntiPattern({ entry }: EntryPut): boolean {
  return entry.kind === 'anti-pattern'
}

function writeItem(put: EntryPut): JsonObject {
  const { entry, original, changed } = put
  const item = new RecordDraft(original, changed)
  const [advice, other] = isAntiPattern(put)
    ? ['why_bad', 'improvement']
    : ['improvement', 'why_bad']
  const isOnlyGuidance =
    foldText(
      entry,
      ADVICE.filter((field) => field !== 'guidance'),
    ) === ''

  item.follow('title', 'name', entry.title)
  item.follow('appliesWhen', 'what_to_look_for', entry.appliesWhen)
  item.follow('kind', other, null)
  item.follow(
    [...ADVICE, 'kind'],
    item.has('improvement') ? 'improvement' : advice,
    isOnlyGuidance ? entry.guidance : foldText(entry, ADVICE),
  )
  item.follow('learnedFrom', 'learned_from', entry.learnedFrom)
  item.follow('confidence', 'confidence', entry.confidence === null ? null : entry.confidence / 100)
  item.follow('timesApplied', 'times_applied', entry.timesApplied)
  item.follow('source', 'source', entry.source)
  item.follow('fingerprint', 'source_fingerprint', entry.fingerprint)
  item.follow('validityScope', 'validity_scope', entry.validityScope)
  item.follow('lastVerified', 'last_verified', entry.lastVerified?.toISOString())
  item.follow('invalidatedWhen', 'invalidated_when', entry.invalidatedWhen)
  return item.record
}
