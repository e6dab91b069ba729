import fs from 'node:fs'
import path from 'node:path'
import { archiveEntries } from '@/lib/entries/archive-entries'
import { pickContent } from '@/lib/entries/entry-model'
import { asTarget } from '@/lib/entries/stored-entry'
import { isStandIn } from '@/lib/formats/conductor/error-pattern'
import { formatNamed } from '@/lib/formats/formats'
import { connectRepository } from '@/lib/repository/connect-repository'
import { exportProject } from '@/lib/transfer/exporting/export-project'
import { makePatch } from '@/lib/transfer/exporting/make-patch'
import { loadOutgoingIssues } from '@/lib/transfer/exporting/outgoing-issues'
import { saveFiles } from '@/lib/transfer/exporting/save-files'
import { loadWholeEntries } from '@/lib/transfer/outgoing-entries'
import { checkProject } from '@/lib/trust/check-project'
import { commit, git, scratchFolder } from './files'
import { newProject, reopen, type FullAccess } from './projects'

export async function exportToFolder(access: FullAccess, format: string) {
  const folder = scratchFolder()
  const exported = await exportProject(access, format)
  await saveFiles(folder, exported.files)
  return { folder, ...exported }
}

/** All that a round trip has to keep. A date that no source stated is the import's own, so it is left out. */
export async function portableState({ project }: FullAccess, format: string, importedSince: Date) {
  const stated = (date: Date | null) => (date && date < importedSince ? date : null)
  const entries = (await loadWholeEntries(project.id)).map(({ entry, outgoing, records }) => ({
    ...pickContent(entry),
    ...pick(entry, 'sourceId', 'derived', 'status', 'confidence', 'timesApplied', 'lastVerified'),
    ...pick(
      entry,
      'sourceIssue',
      'sourceTrack',
      'learnedFrom',
      'source',
      'fingerprint',
      'validity',
    ),
    dates: [entry.createdAt, entry.updatedAt].map(stated),
    artifacts: outgoing.artifacts.map((file) => [
      file.path,
      Buffer.from(file.bytes).toString('base64'),
    ]),
    // Conductor's errors gain the pattern that they lacked, since a missing one matches everything.
    original: JSON.parse(
      JSON.stringify(records[0]?.original ?? null, (name, value) =>
        name === 'pattern' && typeof value === 'string' && isStandIn(value) ? undefined : value,
      ),
    ),
  }))
  const issues = (await loadOutgoingIssues(project.id, formatNamed(format))).map((issue) => ({
    ...pick(issue, 'key', 'original', 'attachments'),
    ...pick(
      issue.content,
      'title',
      'body',
      'status',
      'type',
      'resolution',
      'labels',
      'parentKey',
      'dependencies',
    ),
    dates: [issue.createdAt, issue.updatedAt, issue.closedAt].map(stated),
    comments: issue.comments
      .map((comment) => ({
        ...pick(comment, 'sourceId', 'author', 'body', 'original'),
        at: stated(comment.createdAt),
      }))
      .sort((a, b) => a.sourceId.localeCompare(b.sourceId)),
  }))
  return {
    entries: entries.sort((a, b) =>
      `${a.sourceId} ${a.title}`.localeCompare(`${b.sourceId} ${b.title}`),
    ),
    issues,
  }
}

export async function projectOn(location: string) {
  const access = await newProject()
  await connectRepository(access, location)
  const connected = await reopen(access.project.key)
  await checkProject(connected)
  return connected
}

/** Applies the project's patch with git, commits, and checks the project again. */
export async function applyPatch(access: FullAccess, checkout: string) {
  const { patch, changes } = await makePatch(access)
  const file = path.join(scratchFolder(), 'cairn.patch')
  fs.writeFileSync(file, patch)
  git(checkout, 'apply', file)
  commit(checkout, {})
  await checkProject(access)
  return { text: Buffer.from(patch).toString(), changes }
}

export async function entriesOf({ project }: FullAccess) {
  return (await loadWholeEntries(project.id)).map(({ entry }) => entry)
}

export async function entryTitled(access: FullAccess, title: string) {
  const entry = (await entriesOf(access)).find((candidate) => candidate.title === title)
  if (!entry) throw new Error(`No entry is titled ${title}`)
  return entry
}

export async function archive(access: FullAccess, title: string) {
  await archiveEntries(access, {
    targets: [asTarget(await entryTitled(access, title))],
    reason: 'Outdated',
  })
}

function pick<Value, Key extends keyof Value>(value: Value, ...keys: Key[]) {
  return Object.fromEntries(keys.map((key) => [key, value[key]])) as Pick<Value, Key>
}
