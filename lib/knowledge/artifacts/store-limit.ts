import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import { sourceTextSchema } from '@/lib/db/records/source'

/** An item of Antigravity's goes back to its store, so it keeps to the limit that the store states. */
export async function requireRoomInStore(entry: Entry, count: number): Promise<void> {
  const { id: entryId, projectId, sourceFormat: format } = entry
  if (format !== 'antigravity') return
  const record = await db().sourceRecord.findFirst({
    where: { entryId, format },
    select: { store: true },
  })
  const store =
    record &&
    (await db().sourceStore.findFirst({ where: { projectId, format, path: record.store } }))
  const { maxArtifactsPerKI: limit } = sourceTextSchema.parse(store?.frame ?? '{}')
  if (typeof limit === 'number' && count > limit)
    throw new AppError(
      'too-large',
      `${entry.key} came from an Antigravity store whose maxArtifactsPerKI is ${limit}.`,
    )
}
