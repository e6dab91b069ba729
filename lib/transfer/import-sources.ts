import type { Access } from '@/lib/access/authorize'
import { refusalFor } from '@/lib/access/permissions'
import { sum } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import type { Place } from '@/lib/formats/format'
import { LAYOUTS } from '@/lib/formats/layouts'
import { readFiles, type Reading as FilesReading, type Store } from '@/lib/formats/read-files'
import { stateOf } from '@/lib/issues/issue-model'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import { describeRedactions, redact } from '@/lib/secrets/redact'
import { importEntries } from './import-entries'
import { importIssues } from './import-issues'
import type { ImportRun, SourcedStore } from './import-run'
import { refusedSource, type ImportSource } from './import-source'
import { describeChanges, noCounts, type ImportSummary } from './import-summary'

const MAX_LISTED_CHANGES = 200

export interface Reading extends FilesReading {
  stores: SourcedStore[]
}

export interface ImportOptions {
  isDryRun: boolean
  isForReview?: boolean
  onProgress?(done: number, total: number): void
}

/** Reads every source. Nothing is stored yet, so a refused file can leave nothing behind. */
export function readSources(sources: ImportSource[]): Reading {
  const readings = sources.map(({ files }) => withoutSecrets(readFiles(files)))
  const formats = Object.values(LAYOUTS).map(({ label }) => label)
  const empty = sources
    .filter(({ files, problems }) => files.length + problems.length === 0)
    .map(({ name }) =>
      refusedSource(name, `Nothing here is in a format that Cairn reads (${formats.join(', ')}).`),
    )
  return {
    // Shallow paths first, so that a repository's own store wins over a copy of it further down.
    stores: readings
      .flatMap(({ stores }, at) =>
        stores.map((store) => ({ ...store, origin: sources[at]!.origin })),
      )
      .sort((a, b) => depthOf(a) - depthOf(b)),
    problems: [...sources, ...empty, ...readings].flatMap(({ problems }) => problems),
    skipped: {
      entries: sum(readings.map(({ skipped }) => skipped.entries)),
      issues: sum(readings.map(({ skipped }) => skipped.issues)),
    },
  }
}

/** Stores what was read. Importing the same again changes nothing, so a broken run can be repeated. */
export async function importReading(
  access: Access<'issue.import'>,
  reading: Reading,
  { isDryRun, isForReview = false, onProgress }: ImportOptions,
): Promise<ImportSummary> {
  const target = {
    projectId: access.project.id,
    projectKey: access.project.key,
    access: isDryRun ? null : access,
    isForReview,
  }
  const summary = await runImport(
    target,
    access.grants['entry.import'] ? reading : withoutEntries(reading),
    onProgress,
  )
  const changes = describeChanges(summary)
  if (!isDryRun && changes)
    await writeProject(access, (write) => recordActivity(write, 'imported', null, changes))
  return summary
}

/** A dry run for a project that does not exist yet. */
export function planFirstImport(projectKey: string, reading: Reading): Promise<ImportSummary> {
  return runImport({ projectId: null, projectKey, access: null, isForReview: false }, reading)
}

async function runImport(
  target: Pick<ImportRun, 'projectId' | 'projectKey' | 'access' | 'isForReview'>,
  { stores, problems, skipped }: Reading,
  onProgress?: ImportOptions['onProgress'],
): Promise<ImportSummary> {
  const summary: ImportSummary = {
    entries: { ...noCounts(), skipped: skipped.entries },
    issues: { ...noCounts(), skipped: skipped.issues },
    conversations: noCounts(),
    problems: [...problems],
    stores: stores.map(countStore),
    changes: [],
  }
  const total = sum(stores.map(({ entries, issues }) => entries.length + issues.length))
  let done = 0

  const run: ImportRun = {
    ...target,
    warn: (place, message) => summary.problems.push({ ...place, severity: 'warning', message }),
    report(type, outcome, record) {
      summary[type === 'entry' ? 'entries' : 'issues'][outcome] += 1
      const isChange = outcome === 'created' || outcome === 'updated'
      if (isChange && summary.changes.length < MAX_LISTED_CHANGES)
        summary.changes.push({ type, outcome, ...record })
      done += 1
      if (done % 250 === 0) onProgress?.(done, total)
    },
  }
  await importEntries(run, stores)
  await importIssues(run, stores)
  summary.problems.sort(
    (a, b) =>
      a.severity.localeCompare(b.severity) || a.file.localeCompare(b.file) || a.line - b.line,
  )
  return summary
}

/** Before records are compared or stored, so that no secret is even hashed. */
function withoutSecrets(reading: FilesReading): FilesReading {
  const problems = redact(reading.problems)
  const clean = <Value extends { place: Place }>(record: Value): Value => {
    const found = new Set<string>()
    const redacted = redact(record, found)
    const message = describeRedactions(found)
    if (message) problems.push({ ...redacted.place, severity: 'warning', message })
    return redacted
  }
  const stores = reading.stores.map((store) => ({
    ...store,
    entries: store.entries.map(clean),
    issues: store.issues.map(clean),
  }))
  return { ...reading, stores, problems }
}

function withoutEntries({ stores, problems, skipped }: Reading): Reading {
  const refused = stores.filter(({ entries }) => entries.length > 0)
  const warnings = refused.map(({ entries }) => ({
    ...entries[0]!.place,
    severity: 'warning' as const,
    message: `${refusalFor('entry.import')} ${counted(entries.length, 'entry was', 'entries were')} skipped.`,
  }))
  return {
    stores: stores.map((store) => ({ ...store, entries: [] })),
    problems: [...problems, ...warnings],
    skipped: {
      ...skipped,
      entries: skipped.entries + sum(refused.map(({ entries }) => entries.length)),
    },
  }
}

function countStore({ format, path, entries, issues }: Store): ImportSummary['stores'][number] {
  const deletedIssues = issues.filter(({ content }) => stateOf(content.status) === 'deleted').length
  return { format, path, entries: entries.length, issues: issues.length, deletedIssues }
}

function depthOf(store: Store): number {
  return store.path.split('/').length
}
