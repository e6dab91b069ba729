import { ENTRY_KINDS, type EntryKind } from '@/lib/entries/entry-model'
import type { EntryRecord, Format } from '../format'
import { LAYOUTS } from '../layouts'
import { checkedEntry } from '../reading/checks'
import type { Fields } from '../reading/fields'
import { readLines } from './read-lines'

/** Fields that entries have and issues do not. */
const ENTRY_FIELD = /[{,]\s*"(?:guidance|appliesWhen|confidence|timesApplied)"\s*:/

export const entryLines: Format = {
  ...LAYOUTS.entryLines,
  placeLooseFile(name, text) {
    const looksLikeEntries =
      /knowledge|entries/i.test(name) || ENTRY_FIELD.test(text.slice(0, 10_000))
    return /\.(?:jsonl|ndjson)$/i.test(name) && looksLikeEntries ? name : null
  },
  read: (files, log) => ({ entries: readLines('entries', files, log, readEntry) }),
}

function readEntry(fields: Fields): EntryRecord {
  const isArchived = fields.flag('archived') || /^(?:archived|merged)$/i.test(fields.line('status'))
  return checkedEntry({
    place: fields.place,
    sourceId: fields.id('id'),
    content: {
      kind: kindOf(fields),
      title: fields.line('title', 'name'),
      summary: fields.line('summary'),
      body: fields.text('body', 'content', 'description'),
      appliesWhen: fields.text('appliesWhen'),
      guidance: fields.text('guidance'),
      signature: fields.text('signature'),
      snippet: fields.text('snippet'),
      category: fields.line('category'),
      keywords: fields.list('keywords', 'tags', 'labels'),
      files: fields.list('files'),
      validityScope: fields.text('validityScope'),
      invalidatedWhen: fields.text('invalidatedWhen'),
    },
    provenance: {
      sourceIssue: fields.id('sourceIssue'),
      sourceTrack: fields.id('sourceTrack'),
      learnedFrom: fields.line('learnedFrom') || null,
      source: fields.line('source') || null,
      fingerprint: fields.line('fingerprint') || null,
    },
    confidence: fields.confidence('confidence'),
    timesApplied: fields.count('timesApplied'),
    archived: isArchived
      ? {
          at: fields.date('archivedAt'),
          reason: fields.line('archiveReason') || 'Archived in its source',
        }
      : undefined,
    createdAt: fields.date('createdAt', 'created'),
    updatedAt: fields.date('updatedAt', 'updated'),
    original: fields.record,
  })
}

function kindOf(fields: Fields): EntryKind {
  const stated = fields.line('kind') || 'solution'
  const letters = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '')
  const kind = ENTRY_KINDS.find((known) => letters(known) === letters(stated))
  if (!kind)
    fields.warn(
      `The kind "${stated}" is not one of ${ENTRY_KINDS.join(', ')}. It became a solution.`,
    )
  return kind ?? 'solution'
}
