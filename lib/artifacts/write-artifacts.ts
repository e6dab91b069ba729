import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { LIMITS } from '@/lib/core/limits'
import { db } from '@/lib/db/client'
import { requireEntry, requireUnmerged, toEntry, type Entry } from '@/lib/entries/stored-entry'
import { reviseEntry } from '@/lib/entries/write-entries'
import { recordActivity, writeProject, type Write } from '@/lib/projects/write-project'
import { CURRENT, requireArtifact, textOf } from './read-artifacts'

interface NewArtifact {
  key: string
  path: string
  bytes: Uint8Array<ArrayBuffer>
  replaces?: number
}

/** Adds an artifact, or replaces the version named. The old version stays in the history. */
export async function putArtifact(
  access: Access<'entry.write'>,
  { key, path: givenPath, bytes, replaces }: NewArtifact,
): Promise<void> {
  if (bytes.length > LIMITS.artifactBytes)
    throw new AppError('too-large', `An artifact is at most 5 MB, and ${givenPath} is larger.`)
  return writeProject(access, async (write) => {
    const entry = requireUnmerged(await requireEntry(write.projectId, key))
    const path = write.redact(givenPath)
    const siblings = await db().artifact.findMany({
      where: { entryId: entry.id, ...CURRENT },
      omit: { content: true },
    })
    const current = siblings.find((artifact) => artifact.path === path)
    if (current?.addedIn !== replaces) {
      const message = replaces
        ? `Someone changed ${path} since you opened it.`
        : `${entry.key} already has ${path}. Open it to replace it.`
      throw new AppError('conflict', message)
    }
    if (
      siblings.some(
        (other) => other.path.startsWith(`${path}/`) || path.startsWith(`${other.path}/`),
      )
    ) {
      throw new AppError('conflict', `${path} would be both a file and a folder.`)
    }
    if (!current) requireRoom(access, siblings.length + 1)

    const { version } = await record(write, entry, `${current ? 'Changed' : 'Added'} ${path}`)
    if (current)
      await db().artifact.update({ where: { id: current.id }, data: { removedIn: version } })
    const content = withoutSecrets(write, bytes)
    await db().artifact.create({
      data: { entryId: entry.id, path, content, size: content.length, addedIn: version },
    })
  })
}

export function removeArtifact(access: Access<'entry.write'>, id: string): Promise<void> {
  return writeProject(access, async (write) => {
    const { entry, path, removedIn } = await requireArtifact(access, id)
    if (removedIn !== null) return
    const { version } = await record(write, requireUnmerged(toEntry(entry)), `Removed ${path}`)
    await db().artifact.update({ where: { id }, data: { removedIn: version } })
  })
}

/** Makes a removed or replaced version the current one again. */
export function restoreArtifact(access: Access<'entry.write'>, id: string): Promise<void> {
  return writeProject(access, async () => {
    const { entry, entryId, path, content, removedIn } = await requireArtifact(access, id)
    if (removedIn === null) return
    const current = await db().artifact.findFirst({
      where: { entryId, path, ...CURRENT },
      select: { addedIn: true },
    })
    await putArtifact(access, {
      key: toEntry(entry).key,
      path,
      bytes: content,
      replaces: current?.addedIn,
    })
  })
}

export function requireRoom({ project }: Access, count: number): void {
  const limit = project.settings.artifactsPerEntry
  if (count > limit)
    throw new AppError(
      'too-large',
      `An entry holds at most ${limit} artifacts. A lead can raise that in Settings.`,
    )
}

async function record(write: Write, entry: Entry, reason: string): Promise<Entry> {
  await recordActivity(write, 'artifact.changed', entry.key, reason)
  return reviseEntry(write, entry, {}, { action: 'artifact', reason })
}

/** A file with no secret keeps its bytes, whatever its encoding. */
function withoutSecrets(write: Write, bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const text = textOf(bytes)
  const redacted = write.redact(text)
  return redacted === null || redacted === text ? bytes : new TextEncoder().encode(redacted)
}
