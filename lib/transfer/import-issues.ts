import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import { withFittingTitle } from '@/lib/formats/complete-entry'
import type { IssueRecord } from '@/lib/formats/format'
import type { Store } from '@/lib/formats/read-files'
import { foldIssueKey, type IssueContent } from '@/lib/issues/issue-model'
import { ownTextHash } from '@/lib/issues/own-text'
import { toIssue, type Issue } from '@/lib/issues/stored-issue'
import { insertIssues, reviseIssue, type IssueChanges } from '@/lib/issues/write-issues'
import type { Write } from '@/lib/projects/write-project'
import { carryPublications } from '@/lib/reports/carry-publications'
import {
  inWrites,
  rememberChange,
  rememberNew,
  type ImportRun,
  type KnownMatch,
  type NewMatch,
} from './import-run'
import type { Outcome } from './import-summary'
import { assignIssueKeys, type IssueKeys } from './issue-keys'
import { identityOf, matchRecords, type Arrival, type Match } from './match-records'

/** The fields that people can also change in Cairn. */
const EDITABLE = ['title', 'body', 'status', 'type', 'labels'] as const
type EditableField = (typeof EDITABLE)[number]

export async function importIssues(run: ImportRun, stores: Store[]): Promise<void> {
  const arrivals = stores.flatMap((store) => store.issues.map((record) => arrivalOf(store, record)))
  if (arrivals.length === 0) return
  const matches = await matchRecords(run.projectId, arrivals, run.warn)
  const keys = await assignIssueKeys(run, matches)
  const report = (outcome: Outcome, match: Match<IssueRecord>): void =>
    run.report('issue', outcome, { id: keys.keyOf(match), title: match.value.content.title })

  const fresh: NewMatch<IssueRecord>[] = []
  const changed: KnownMatch<IssueRecord>[] = []
  for (const match of matches) {
    if (match.status === 'new') fresh.push(match)
    else if (match.status === 'repeated') report('skipped', match)
    else if (match.known.hashes.whole === match.hashes.whole) report('unchanged', match)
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

function arrivalOf({ format, path }: Store, record: IssueRecord): Arrival<IssueRecord> {
  const content = withFittingTitle(record.content)
  const { place, sourceId, createdAt, updatedAt, closedAt, comments, original } = record
  return {
    value: { ...record, content },
    place,
    format,
    store: path,
    identity: identityOf('issue', format, sourceId, content.title),
    sourceId,
    updatedAt,
    hashes: {
      ...editableHashes(content),
      whole: hashOf([content, closedAt, comments, original]),
      createdAt: hashOf(createdAt),
      rawBody: hashOf(content.body),
    },
  }
}

/** A body is compared without Cairn's sections, so that publishing does not count as an edit. */
function editableHashes(issue: IssueContent): Record<EditableField, string> {
  return {
    title: hashOf(issue.title),
    body: ownTextHash({ title: '', body: issue.body }),
    status: hashOf(issue.status),
    type: hashOf(issue.type),
    labels: hashOf(issue.labels),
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
  const { known, hashes, value, place } = match
  const row = known.targetId && (await db().issue.findUnique({ where: { id: known.targetId } }))
  if (!row) return 'skipped'
  const issue = toIssue(row)

  const changes: IssueChanges = sourcedFields(match, keys)
  for (const field of editedFields(issue, match)) {
    delete changes[field]
    if (field === 'status') Object.assign(changes, { closedAt: undefined, resolution: undefined })
    if (hashes[field] !== known.hashes[field]) {
      const name = field === 'body' ? 'description' : field
      run.warn(
        place,
        `The ${name} of ${issue.key} changed both in its source and in Cairn. Cairn's was kept.`,
      )
    }
  }
  if (hashes.rawBody === known.hashes.rawBody) delete changes.body

  if (write) {
    if (changes.body !== undefined)
      changes.body = await carryPublications(write, issue.id, changes.body)
    await reviseIssue(write, issue, changes, value.comments)
    await rememberChange(write, match)
  }
  return 'updated'
}

function editedFields(issue: Issue, { known, hashes }: KnownMatch<IssueRecord>): EditableField[] {
  const current = editableHashes(issue)
  return EDITABLE.filter(
    (field) => current[field] !== known.hashes[field] && current[field] !== hashes[field],
  )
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
