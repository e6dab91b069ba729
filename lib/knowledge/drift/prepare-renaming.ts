import { unique } from '@/lib/core/lists'
import type { Entry } from '@/lib/db/records/entry'
import { followText } from '@/lib/knowledge/entries/derive-again'
import {
  BLANK_CONTENT,
  changedFields,
  CONTENT_FIELDS,
  pickContent,
  withFieldsOf,
  type EntryContent,
} from '@/lib/model/entry'
import type { ExplainedDrift } from './explain-drift'
import { replaceNames, type NewName } from './replace-names'

/** An edit that gives an entry today's names. Nothing is saved. */
export interface Renaming {
  before: EntryContent
  after: EntryContent
  reason: string
  /** The names that it leaves outdated. */
  left: string[]
}

const NAMES_IN_A_REASON = 3

/** Null if no name in the entry's fields has a successor. */
export function prepareRenaming(entry: Entry, drift: ExplainedDrift[]): Renaming | null {
  const stated = withFieldsOf(BLANK_CONTENT, entry.derived, entry)
  const names = drift
    .flatMap(({ name, successor, anchor }) =>
      successor && anchor ? { name, successor, isPath: anchor.definition === null } : [],
    )
    .filter((name) => changedFields(stated, renamed(stated, [name])).length > 0)
  if (names.length === 0) return null

  const left = drift
    .filter(({ name, state }) => state !== 'changed' && !names.some((each) => each.name === name))
    .map(({ name }) => name)
  // A member that is gone keeps its type's old name, or it would become one that never existed.
  const members = left.filter((name) => /^\p{Lu}\w*\.[\w?!]+$/u.test(name))
  const after = renamed(entry, [
    ...names,
    ...members.map((name) => ({ name, successor: name, isPath: false })),
  ])
  const edited = withFieldsOf(entry, entry.derived, after)
  // A field that was derived follows the new text, and so stays derived.
  const followed = entry.body ? followText(entry, edited) : edited
  const kept = entry.derived.filter((field) => !changedFields(entry, followed).includes(field))
  const listed = names.slice(0, NAMES_IN_A_REASON).map(({ name }) => name)
  return {
    before: pickContent(entry),
    after: withFieldsOf(after, kept, followed),
    reason: `Updated the names: ${listed.join(', ')}${names.length > listed.length ? ' and more' : ''}`,
    left,
  }
}

function renamed(content: EntryContent, names: NewName[]): EntryContent {
  const fields = CONTENT_FIELDS.filter((field) => field !== 'kind').map((field) => {
    const value = content[field]
    if (typeof value === 'string') return [field, replaceNames(value, names, field === 'snippet')]
    return [field, unique(value.map((line) => replaceNames(line, names)))]
  })
  return { ...pickContent(content), ...Object.fromEntries(fields) }
}
