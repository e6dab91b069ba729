import { db } from '@/lib/db/client'
import { toEntry } from '@/lib/db/records/entry'
import { setMetadata } from '@/lib/knowledge/entries/write-entries'
import type { Write } from '@/lib/projects/write-project'
import { forgetNames } from '@/lib/repository/names/catch-up-on-names'

/**
 * For when the repository goes, or is replaced. What people said of an anchor stays, and so does
 * the drift that withholds an entry: losing the repository does not make it true again.
 */
export async function forgetAnchors(write: Write): Promise<void> {
  const { projectId } = write
  await forgetNames(write)
  await db().anchor.deleteMany({
    where: { projectId, target: null, isRemoved: false, acceptedCommit: null },
  })
  await db().anchor.updateMany({ where: { projectId }, data: { state: 'unknown' } })
  const marked = { projectId, OR: [{ driftLevel: { not: null } }, { hasMissingFiles: true }] }
  for (const entry of (await db().entry.findMany({ where: marked })).map(toEntry)) {
    const drift = entry.drift.filter(({ isReliedOn }) => isReliedOn)
    await setMetadata(write, entry, { drift, missingFiles: [], hasMissingFiles: false })
  }
}
