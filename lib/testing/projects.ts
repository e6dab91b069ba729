import { OPERATOR } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import { createAccount } from '@/lib/access/create-account'
import { setMember } from '@/lib/access/members'
import type { Permission, Role } from '@/lib/access/permissions'
import { createEntry } from '@/lib/entries/create-entry'
import { BLANK_CONTENT, pickContent, type EntryContent } from '@/lib/entries/entry-model'
import type { Entry } from '@/lib/entries/stored-entry'
import { updateEntry } from '@/lib/entries/update-entry'
import type { NewEntry } from '@/lib/entries/write-entries'
import { createProject } from '@/lib/projects/create-project'
import type { OutputKind } from '@/lib/reports/output-kinds'
import { previewOutput } from '@/lib/reports/preview-output'
import { publishPreviewed } from '@/lib/reports/publish-output'
import type { PreviewRequest } from '@/lib/reports/report-schemas'
import { diskSource } from '@/lib/transfer/disk-source'
import { importReading, readSources } from '@/lib/transfer/import-sources'
import { scratchFolder, type Files } from './files'

export type FullAccess = Access<Permission>

export const PASSWORD = 'correct horse battery'

const uniqueSuffix = () => crypto.randomUUID().slice(0, 8)

/** A new project, as the operator, with a folder or some files imported. */
export async function newProject(contents?: string | Files) {
  const { key } = await createProject(OPERATOR, {
    key: `T${uniqueSuffix().toUpperCase()}`,
    name: 'Shop',
  })
  const access = await reopen(key)
  if (contents) await importInto(access, contents)
  return access
}

/** For after a change to the project's own row, such as its settings. */
export async function reopen(key: string) {
  return (await authorize(OPERATOR, key, 'project.read')) as FullAccess
}

export async function importInto(
  access: Access<'issue.import'>,
  contents: string | Files,
  isDryRun = false,
) {
  const source = await diskSource(typeof contents === 'string' ? contents : scratchFolder(contents))
  return importReading(access, readSources([source]), { isDryRun })
}

export async function newMember(access: FullAccess, role: Role, name = `The ${role}`) {
  const email = `${role}-${uniqueSuffix()}@example.com`
  const actor = await createAccount(OPERATOR, { name, email, password: PASSWORD })
  await setMember(access, { email, role })
  return { ...actor, email }
}

export function addEntry(access: FullAccess, fields: Partial<NewEntry>) {
  return createEntry(access, { ...BLANK_CONTENT, title: 'Untitled', ...fields })
}

export function editEntry(access: FullAccess, entry: Entry, changes: Partial<EntryContent>) {
  const content = { ...pickContent(entry), ...changes }
  return updateEntry(access, { key: entry.key, baseVersion: entry.version, content, reason: '' })
}

export function preview(
  access: Access,
  kind: OutputKind,
  issue: string,
  options: Partial<PreviewRequest> = {},
) {
  return previewOutput(access, { issue, kind, notes: 'keep', ...options })
}

export async function publish(
  access: FullAccess,
  kind: OutputKind,
  issue: string,
  options: Partial<PreviewRequest> = {},
) {
  const { change } = await preview(access, kind, issue, options)
  if (!change) throw new Error(`Publishing the ${kind} on ${issue} would change nothing`)
  return (await publishPreviewed(access, {
    issue,
    kind,
    notes: 'keep',
    ...options,
    fingerprint: change.fingerprint,
  }))!
}
