import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import {
  artifactMark,
  BLANK_STATE,
  ENTRY_FIELDS,
  differingFields,
  fieldMark,
  marksOf,
  stateOfRecord,
  type EntryField,
  type FieldMarks,
} from '@/lib/formats/entry-state'
import type { ArtifactFile, EntryRecord } from '@/lib/formats/format'
import { textFieldsBut } from '@/lib/formats/writing/fold-text'
import { mergeText } from '@/lib/formats/writing/merge-text'
import { contentAt } from '@/lib/knowledge/entries/find-entry'
import type { EntryChanges } from '@/lib/knowledge/entries/write-entries'
import { artifactsOf, type Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import {
  changedFields,
  CONTENT_FIELDS,
  pickContent,
  withFieldsOf,
  type ContentField,
  type EntryContent,
} from '@/lib/model/entry'
import type { RevisionAction } from '@/lib/model/stored-entry'
import type { WholeEntry } from '../outgoing-entries'
import { doubtOf, type CompletedEntry } from './incoming-entry'
import type { KnownMatch } from './match-records'
import { roundTripsOf, recallRecord } from './written-records'

const CURATING_ACTIONS: RevisionAction[] = [
  'created',
  'edited',
  'restored',
  'reverted',
  'merged',
  'artifact',
]
export const PROVENANCE_FIELDS = [
  'sourceIssue',
  'sourceTrack',
  'learnedFrom',
  'source',
  'fingerprint',
] as const

/** What a source has changed since its last import. Confidence and uses are Cairn's own. */
export interface SourceChanges {
  /** The entry's text with the source's changes in it, and people's other edits kept. */
  content: EntryContent
  derived: ContentField[]
  artifacts: ArtifactFile[]
  hasNewText: boolean
  isNewlyArchived: boolean
  /** Provenance, a later verification, and a new doubt. */
  facts: EntryChanges
  /** Whether someone has changed its text or artifacts in Cairn. */
  wasEdited: boolean
}

/** A proposal of an earlier change that is still `waiting` gets replaced, so its changes count too. */
export async function findSourceChanges(
  whole: WholeEntry,
  match: KnownMatch<CompletedEntry>,
  waiting: Proposal | null,
): Promise<SourceChanges> {
  const { known, marks, value, format } = match
  const { entry, outgoing, records } = whole
  const before = records.find(({ id }) => id === known.id)
  const wasEdited = waiting !== null || (await wasCurated(entry, known.marks))
  // A source can go back to an earlier text on purpose. From elsewhere, that is an earlier export.
  const isCopy = wasEdited && marks.origin !== known.marks.origin
  const roundTrips = await roundTripsOf(
    whole,
    format,
    before,
    isCopy ? undefined : known.importedAt,
  )
  const accounted = [
    known.marks,
    marksOf(outgoing, outgoing.artifacts),
    ...roundTrips.map((readBack) => readBack.marks),
  ]
  const isNews = (mark: string): boolean => accounted.every((other) => other[mark] !== marks[mark])

  const unsaid = hasLostContext(match) ? fieldsFromContext(marks) : []
  // An earlier release marked a decision record's guidance as a part of its file.
  if (format === 'adr') unsaid.push('guidance')
  const fields = differingFields(known.marks, marks).filter(
    (field) => isNews(fieldMark(field)) && !unsaid.includes(field),
  )
  const hasNews =
    CONTENT_FIELDS.some((field) => fields.includes(field)) ||
    value.artifacts.some(({ path }) => isNews(artifactMark(path)))
  const pending = await pendingIn(hasNews ? waiting : null)
  const artifacts = value.artifacts.filter(
    ({ path }) => isNews(artifactMark(path)) || pending.paths.includes(path),
  )
  const textFields = CONTENT_FIELDS.filter(
    (field) => fields.includes(field) || pending.fields.includes(field),
  )

  // What was derived from the old text follows the new.
  const following = wasEdited ? entry.derived : [...entry.derived, ...value.derived]
  const taken = hasNews ? [...textFields, ...following] : []
  // While a proposal waits, the entry lacks a part of the last import, which would pass for an edit.
  const base = before && wasEdited && !waiting ? recallRecord(whole, format, before) : undefined
  const content = withFieldsOf(withEditsKept(value.content, entry, base), taken, entry)
  const state = stateOfRecord(value)
  const provenance = PROVENANCE_FIELDS.filter((field) => fields.includes(field))
  return {
    content,
    derived: CONTENT_FIELDS.filter((field) =>
      (taken.includes(field) ? value : entry).derived.includes(field),
    ),
    artifacts,
    hasNewText: changedFields(entry, content).length + artifacts.length > 0,
    isNewlyArchived:
      state.isArchived && (fields.includes('isArchived') || waiting?.action === 'archive'),
    facts: {
      ...Object.fromEntries(provenance.map((field) => [field, state[field]])),
      ...(Number(state.lastVerified) > Number(entry.lastVerified) && {
        lastVerified: state.lastVerified,
      }),
      ...(fields.includes('unverifiedReason') && doubtOf(value)),
    },
    wasEdited,
  }
}

/** The source's text with people's edits in it, wherever the two have changed different words. */
function withEditsKept(theirs: EntryContent, entry: Entry, base?: EntryRecord): EntryContent {
  const merged = { ...theirs }
  for (const field of textFieldsBut()) {
    const from = base?.content[field]
    if (from && !entry.derived.includes(field))
      merged[field] = mergeText(from, entry[field], theirs[field]) ?? theirs[field]
  }
  return merged
}

/** It stays curated once its source has caught up, since a file can also go back. */
export async function wasCurated(entry: Entry, marks: FieldMarks): Promise<boolean> {
  if (hashOf(pickContent(entry)) !== marks.content) return true
  const byPeople = [
    { revisions: { some: { action: { in: CURATING_ACTIONS } } } },
    { approvedFrom: { some: { origin: 'person' } } },
  ]
  return (await db().entry.count({ where: { id: entry.id, OR: byPeople } })) > 0
}

/** Whether this is a part of a store that was imported whole before. */
export function hasLostContext({ known, marks }: KnownMatch<CompletedEntry>): boolean {
  return marks.context === 'absent' && known.marks.context === 'present'
}

function fieldsFromContext(marks: FieldMarks): EntryField[] {
  const stated = differingFields(marksOf(BLANK_STATE), marks)
  return ['kind', 'source', ...ENTRY_FIELDS.filter((field) => !stated.includes(field))]
}

async function pendingIn(
  proposal: Proposal | null,
): Promise<{ fields: ContentField[]; paths: string[] }> {
  const [target] = proposal?.targets ?? []
  if (!proposal?.draft.content || !target) return { fields: [], paths: [] }
  return {
    fields: changedFields(
      await contentAt(target.entry, target.baseVersion),
      proposal.draft.content,
    ),
    paths: (await artifactsOf(proposal)).map(({ path }) => path),
  }
}
