import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import { withFittingTitle } from '@/lib/formats/complete-entry'
import type { IssueRecord } from '@/lib/formats/format'
import {
  foldIssueKey,
  stateOf,
  type EditableField,
  type IssueContent,
} from '@/lib/issues/issue-model'
import { toIssue } from '@/lib/issues/stored-issue'
import { insertIssues, reviseIssue, type IssueChanges } from '@/lib/issues/write-issues'
import type { Write } from '@/lib/projects/write-project'
import { carryPublications } from '@/lib/reports/carry-publications'
import type { SourcedStore } from '../sources/read-sources'
import { importAddenda, withEarlierAttachments } from './import-addenda'
import {
  inWrites,
  rememberChange,
  rememberNew,
  type ImportRun,
  type KnownMatch,
  type NewMatch,
  isOvertaken,
} from './import-run'
import type { Outcome } from './import-summary'
import { assignIssueKeys, type IssueKeys } from './issue-keys'
import { identityOf, matchRecords, type Arrival, type Match } from './match-records'
import { withoutReturning } from './returning-issues'
import { markOf } from './same-record'

export async function importIssues(run: ImportRun, stores: SourcedStore[]): Promise<void> {
  const arrivals = stores.flatMap((store) => store.issues.map((record) => arrivalOf(store, record)))
  await importAddenda(run, stores)
  if (arrivals.length === 0) return
  const matches = await withoutReturning(run, await matchRecords(run.projectId, arrivals, run.warn))
  const keys = await assignIssueKeys(run, matches)
  const report = (outcome: Outcome, match: Match<IssueRecord>): void =>
    run.report('issue', outcome, { id: keys.keyOf(match), title: match.value.content.title })

  const fresh: NewMatch<IssueRecord>[] = []
  const changed: KnownMatch<IssueRecord>[] = []
  for (const match of matches) {
    if (match.status === 'new') fresh.push(match)
    else if (match.status === 'superseded') report('skipped', match)
    else if (match.status === 'unchanged') report('unchanged', match)
    else changed.push(match)
  }

  await inWrites(run, fresh, async (batch, write) => {
    const created = new Set(write ? await createIssues(write, batch, keys) : batch)
    for (const match of batch) {
      if (!created.has(match))
        run.warn(match.place, 'Its id was taken while this import ran. Import again.')
      report(created.has(match) ? 'created' : 'skipped', match)
    }
  })
  await inWrites(run, changed, async (batch, write) => {
    for (const match of batch) report(await updateIssue(run, match, keys, write), match)
  })
}

function arrivalOf(
  { format, path, origin }: SourcedStore,
  record: IssueRecord,
): Arrival<IssueRecord> {
  const content = withFittingTitle(record.content)
  const { place, sourceId, createdAt, updatedAt, closedAt, comments, original, attachments } =
    record
  return {
    value: { ...record, content },
    place,
    format,
    store: path,
    identity: identityOf('issue', format, sourceId, content.title),
    sourceId,
    marks: {
      whole: hashOf([content, createdAt, updatedAt, closedAt, comments, original, attachments]),
      title: markOf(content.title),
      body: markOf(content.body),
      createdAt: markOf(createdAt),
      updatedAt: String(updatedAt?.getTime() ?? ''),
      origin: hashOf(origin),
      status: content.status,
      type: content.type,
      labels: hashOf(content.labels),
    },
  }
}

/** Returns those that it created. */
async function createIssues(
  write: Write,
  batch: NewMatch<IssueRecord>[],
  keys: IssueKeys,
): Promise<NewMatch<IssueRecord>[]> {
  const foldedKeyOf = (match: Match<IssueRecord>): string => foldIssueKey(keys.keyOf(match))
  const taken = await db().issue.findMany({
    where: { projectId: write.projectId, foldedKey: { in: batch.map(foldedKeyOf) } },
    select: { foldedKey: true },
  })
  const free = batch.filter(
    (match) => !taken.some(({ foldedKey }) => foldedKey === foldedKeyOf(match)),
  )
  const ids = await insertIssues(
    write,
    free.map((match) => ({
      ...sourcedFields(match, keys),
      key: keys.keyOf(match),
      sourceFormat: match.format,
      sourceId: match.sourceId,
      comments: match.value.comments,
    })),
  )
  await rememberNew(
    write,
    free,
    ids.map((issueId) => ({ issueId })),
  )
  return free
}

/** Takes what the source changed. A field that someone edited in Cairn stays as they left it. */
async function updateIssue(
  run: ImportRun,
  match: KnownMatch<IssueRecord>,
  keys: IssueKeys,
  write: Write | null,
): Promise<Outcome> {
  if (await isOvertaken(match)) return 'unchanged'
  const { known, marks, value, place } = match
  const row = known.targetId && (await db().issue.findUnique({ where: { id: known.targetId } }))
  // Once an issue is synced, its tracker knows better than any file.
  if (!row || row.trackerSource) return 'skipped'
  const issue = toIssue(row)

  const changes: IssueChanges = sourcedFields(match, keys)
  const agreesNow = (field: EditableField): boolean =>
    hashOf(issue[field]) === hashOf(changes[field])
  changes.editedFields = issue.editedFields.filter((field) => !agreesNow(field))
  for (const field of changes.editedFields) {
    delete changes[field]
    if (field === 'status') Object.assign(changes, { closedAt: undefined, resolution: undefined })
    if (marks[field] !== known.marks[field]) {
      const name = field === 'body' ? 'description' : field
      run.warn(
        place,
        `The ${name} of ${issue.key} changed both in its source and in Cairn. Cairn's was kept.`,
      )
    }
  }
  if (marks.body === known.marks.body) delete changes.body
  // A file of changes can hold a closed item without the comment that says how it was closed.
  if (issue.resolution && !changes.resolution && stateOf(value.content.status) === 'closed') {
    Object.assign(changes, { closedAt: undefined, resolution: undefined })
  }

  if (write) {
    if (changes.body !== undefined)
      changes.body = await carryPublications(write, issue.id, changes.body)
    await reviseIssue(write, issue, changes, value.comments)
    const attachments = await withEarlierAttachments(known.id, value.attachments ?? [])
    await rememberChange(write, { ...match, value: { ...value, attachments } })
  }
  return 'updated'
}

function sourcedFields(match: Match<IssueRecord>, keys: IssueKeys): IssueContent & IssueChanges {
  const { content, planPath, createdAt, updatedAt, closedAt } = match.value
  return {
    ...content,
    parentKey: content.parentKey && keys.resolve(match, content.parentKey),
    dependencies: content.dependencies.map((id) => keys.resolve(match, id)),
    planPath,
    createdAt: createdAt ?? undefined,
    updatedAt: updatedAt ?? undefined,
    closedAt,
  }
}
