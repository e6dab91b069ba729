// Which changes have been learned from. The marks are hashes among the refusals, and outlive a purge.
import { hashOf } from '@/lib/core/hash'
import { oneLine } from '@/lib/core/wording'
import { db } from '@/lib/db/client'
import { findRefusals } from '@/lib/knowledge/proposals/write-proposals'
import type { DistillerName } from '@/lib/model/conversation'
import type { ReadChange } from './stored-changes'

/** The built-in distiller may still read what a model found nothing in. */
type Mark = 'proposed' | 'read-by-model'

const REASONS: Record<Mark, string> = {
  proposed: 'This change has been learned from.',
  'read-by-model': 'The language model found nothing new in this change.',
}

export async function isMarked(change: ReadChange, distiller: DistillerName): Promise<boolean> {
  const marks: Mark[] = distiller === 'model' ? ['proposed', 'read-by-model'] : ['proposed']
  const hashes = marks.flatMap((mark) => hashesOf(change, mark))
  return (await findRefusals(change.projectId, hashes)).size > 0
}

export async function markChanges(changes: ReadChange[], mark: Mark): Promise<void> {
  await db().refusal.createMany({
    data: changes.flatMap((change) =>
      hashesOf(change, mark).map((hash) => ({
        projectId: change.projectId,
        hash,
        reason: REASONS[mark],
      })),
    ),
  })
}

/** Rewriting a history changes the ids, and removing a secret changes the message. Either one tells. */
function hashesOf({ commit, title, body }: ReadChange, mark: Mark): string[] {
  const message = oneLine(`${title} ${body}`).replace(/\b[0-9a-f]{7,64}\b/g, '')
  return [hashOf([mark, commit]), hashOf([mark, message])]
}
