import { oneLine, shorten } from '@/lib/core/wording'
import { parseCondition } from '@/lib/model/conditions'
import { ENTRY_KINDS, type EntryKind } from '@/lib/model/entry'
import { isGlob, splitGlobs } from '@/lib/model/globs'
import type { EntryRecord } from '../format'
import type { Fields } from './fields'
import { isObject } from './json'

/** An entry whose fields have Cairn's own names. */
export function readPlainEntry(fields: Fields): EntryRecord {
  const isArchived = fields.flag('archived') || /^(?:archived|merged)$/i.test(fields.line('status'))
  return {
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
      files: filesOf(fields),
      validityScope: fields.text('validityScope'),
      invalidatedWhen: fields.text('invalidatedWhen'),
      conditions: conditionsOf(fields),
    },
    provenance: {
      sourceIssue: fields.id('sourceIssue'),
      sourceTrack: fields.id('sourceTrack'),
      learnedFrom: fields.line('learnedFrom') || null,
      source: fields.line('source') || null,
      fingerprint: fields.lines('fingerprint') || null,
    },
    confidence: fields.confidence('confidence'),
    timesApplied: fields.count('timesApplied'),
    lastVerified: fields.date('lastVerified'),
    unverifiedReason: fields.line('unverified') || undefined,
    archived: isArchived
      ? {
          at: fields.date('archivedAt'),
          reason: fields.line('archiveReason') || 'Archived in its source',
        }
      : undefined,
    createdAt: fields.date('createdAt', 'created', 'date'),
    updatedAt: fields.date('updatedAt', 'updated'),
    original: fields.record,
  }
}

/** Agents' rule files have other names for them, and a comma there may be inside a glob's braces. */
function filesOf(fields: Fields): string[] {
  const names = ['files', 'paths', 'globs', 'applyTo']
  const value = fields.value(...names)
  return typeof value === 'string' && isGlob(value) ? splitGlobs(value) : fields.list(...names)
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

function conditionsOf(fields: Fields): string[] {
  // YAML reads the unquoted item `- removed: db` as a map.
  const lines = [fields.value('conditions') ?? []]
    .flat()
    .flatMap((item: unknown) =>
      isObject(item)
        ? Object.entries(item).map(([type, value]) => `${type}: ${String(value)}`)
        : String(item).split('\n'),
    )
  return lines.map(oneLine).filter((line) => {
    if (line === '' || parseCondition(line)) return line !== ''
    fields.warn(`Cairn cannot check the condition "${shorten(line, 60)}", so it was left out.`)
    return false
  })
}
