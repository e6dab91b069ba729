import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { LIMITS, sizeLimit } from '@/lib/core/limits'
import { redactLong } from '@/lib/core/secrets/redact'
import { bytesLike, textIn } from '@/lib/core/secrets/text-in-bytes'
import { db } from '@/lib/db/client'
import { CURRENT } from '@/lib/db/records/artifact'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import type { ArtifactFile } from '@/lib/formats/format'
import { followText } from '@/lib/knowledge/entries/derive-again'
import { requireEntry, requireUnmerged } from '@/lib/knowledge/entries/find-entry'
import { artifactsAsText, reviseEntry } from '@/lib/knowledge/entries/write-entries'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { requireArtifact } from './read-artifacts'
import { requireRoomInStore } from './store-limit'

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
    throw new AppError(
      'too-large',
      `An artifact is at most ${sizeLimit('artifactBytes')}, and ${givenPath} is larger.`,
    )
  const text = textIn(bytes)
  const redacted = await redactLong(text, access.redacted)
  const stored = redacted === text ? bytes : bytesLike(bytes, redacted!)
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
    if (!current) {
      requireRoom(access, siblings.length + 1)
      await requireRoomInStore(entry, siblings.length + 1)
    }

    const file = { path, bytes: stored }
    const revised = await record(write, entry, current ? 'Changed' : 'Added', path, [file])
    await storeArtifacts(revised, [file])
  })
}

export function removeArtifact(access: Access<'entry.write'>, id: string): Promise<void> {
  return writeProject(access, async (write) => {
    const { entry, path, removedIn } = await requireArtifact(access, id)
    if (removedIn !== null) return
    const { version } = await record(write, requireUnmerged(toEntry(entry)), 'Removed', path, [])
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

/** Makes these files part of the revision that was just written. They must be redacted already. */
export async function storeArtifacts(
  { id: entryId, version }: Entry,
  artifacts: ArtifactFile[],
): Promise<void> {
  for (const { path, bytes } of artifacts) {
    await db().artifact.updateMany({
      where: { entryId, path, ...CURRENT },
      data: { removedIn: version },
    })
    await db().artifact.create({
      data: { entryId, path, content: bytes, size: bytes.length, addedIn: version },
    })
  }
}

export function requireRoom({ project }: Access, count: number): void {
  const limit = project.settings.artifactsPerEntry
  if (count > limit)
    throw new AppError(
      'too-large',
      `An entry holds at most ${limit} artifacts. A lead can raise that in Settings.`,
    )
}

/** Writes the revision in which `replacement` takes the place of whatever is at `path`. */
async function record(
  write: Write,
  entry: Entry,
  verb: 'Added' | 'Changed' | 'Removed',
  path: string,
  replacement: ArtifactFile[],
): Promise<Entry> {
  const reason = `${verb} ${path}`
  const before = await artifactsAsText(entry)
  const after = [...before.filter((file) => file.path !== path), ...replacement]
  write.emit({ type: 'artifact.changed', entry, version: entry.version + 1 })
  return reviseEntry(write, entry, followText(entry, entry, { before, after }), {
    action: 'artifact',
    reason,
  })
}
