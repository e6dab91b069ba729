import { oneLine } from '@/lib/core/wording'
import type { JsonObject } from '../format'
import type { EntryPut, StoreEdit } from '../writer'
import { editList } from '../writing/edit-list'
import { foldText, textFieldsBut } from '../writing/fold-text'
import { idGiver, RecordDraft } from '../writing/record-draft'
import { escapePattern, isStandIn, literalOf, standInPattern } from './error-pattern'

const PROBLEM = textFieldsBut('appliesWhen', 'signature', 'guidance', 'snippet')

/** The contents of errors.json with an edit in it. Originals are the errors themselves. */
export function editErrors(contents: unknown, edit: Pick<StoreEdit, 'puts' | 'removals'>): unknown {
  const file = new RecordDraft(contents)
  const listed = Array.isArray(contents) ? contents : file.get('errors')
  const before: unknown[] = Array.isArray(listed) ? listed : []
  const idOf = (error: unknown): string => String(new RecordDraft(error).get('id'))
  const ids = [...before, ...edit.puts.map(({ original }) => original)].map(idOf)
  const highest = ids.reduce(
    (most, id) => Math.max(most, Number(/^err-(\d{1,9})$/.exec(id)?.[1] ?? 0)),
    0,
  )
  const giveId = idGiver(ids, (attempt) => `err-${String(highest + attempt).padStart(3, '0')}`)

  const errors = editList(before, edit, (put) =>
    writeError(put, put.original ?? { id: giveId(null) }),
  )
  if (Array.isArray(contents)) return errors
  file.put('errors', errors)
  return file.record
}

function writeError(
  { entry, original, changed, isInStore }: EntryPut,
  base: JsonObject,
): JsonObject {
  const error = new RecordDraft(base, changed)
  const earlier = error.get('pattern')
  if (changed.has('signature') || (!earlier && !isInStore)) {
    // Someone who edits a regular expression means one.
    const isExpression =
      typeof earlier === 'string' &&
      literalOf(earlier) === null &&
      !isStandIn(earlier) &&
      compiles(entry.signature)
    const pattern = isExpression ? entry.signature : escapePattern(entry.signature)
    error.set('pattern', pattern.trim() ? pattern : standInPattern(entry.title))
  }
  const needsTitle = !entry.derived.includes('title') && entry.title !== oneLine(entry.signature)
  error.follow(
    ['title', 'signature'],
    ['title', 'name'],
    needsTitle || !original ? entry.title : null,
  )
  error.follow('category', 'category', entry.category)
  error.follow('appliesWhen', 'context', entry.appliesWhen)
  error.follow(PROBLEM, ['problem', 'symptom'], foldText(entry, PROBLEM))
  error.follow('guidance', ['solution', 'resolution', 'prevention'], entry.guidance)
  error.follow('snippet', 'code_fix', entry.snippet)
  error.follow('sourceTrack', ['discovered_in', 'track'], entry.sourceTrack)
  if (!original) {
    error.set('occurrences', Math.max(1, entry.timesApplied))
    error.set('last_seen', entry.createdAt.toISOString().slice(0, 10))
  }
  return error.record
}

function compiles(pattern: string): boolean {
  try {
    return new RegExp(pattern).source !== ''
  } catch {
    return false
  }
}
