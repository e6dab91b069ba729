import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { archiveEntry } from '@/lib/knowledge/entries/archive-entries'
import { toProposal, WITH_TARGETS, type Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import { insertProposal } from '@/lib/knowledge/proposals/write-proposals'
import { recordDecision } from '@/lib/knowledge/review/decide'
import type { ImportContext } from './import-context'
import type { Step } from './import-step'
import type { Misread } from './misread-records'
import { READING } from './same-record'
import { wasCurated } from './source-changes'
import { wasImportedMeanwhile } from './source-records'
import { isVouchedFor } from './standing-changes'

type Removal = { entry: Entry; isProposed: boolean } | { waiting: Proposal } | null

/** Archives what should never have been imported. If people have made it their own, it asks. */
export function misreadStep(context: ImportContext, { known, reason }: Misread): Step<Removal> {
  return {
    async decide() {
      if (await wasImportedMeanwhile({ known })) return null
      const { entry: row, proposal } = await db().sourceRecord.findUniqueOrThrow({
        where: { id: known.id },
        include: { entry: true, proposal: { include: WITH_TARGETS } },
      })
      if (!row) {
        if (proposal?.status !== 'waiting') return null
        context.report('entry', 'updated', { id: null, title: proposal.title })
        return { waiting: toProposal(proposal) }
      }
      const entry = toEntry(row)
      if (entry.status !== 'active') return null
      const isProposed = (await wasCurated(entry, known.marks)) || (await isVouchedFor(entry))
      context.report('entry', isProposed ? 'proposed-change' : 'updated', {
        id: entry.sourceId,
        title: entry.title,
      })
      const outcome = isProposed ? 'Review asks whether to archive it' : 'it is archived'
      context.warn(
        { file: entry.source ?? known.store, line: 1 },
        `${entry.key} was imported by mistake, so ${outcome}. ${reason}.`,
      )
      return { entry, isProposed }
    },

    async apply(write, removal) {
      if (!removal) return
      const where = { id: known.id }
      if ('waiting' in removal) {
        await recordDecision(write, removal.waiting, { status: 'withdrawn', reason })
        await db().sourceRecord.delete({ where })
        return
      }
      const { entry, isProposed } = removal
      if (isProposed) {
        const asking = { action: 'archive', origin: 'import', draft: {} } as const
        await insertProposal(write, { ...asking, targets: [entry], evidence: { text: reason } })
      } else {
        await archiveEntry(write, entry, { cause: 'source', reason })
      }
      // Should its branch be merged, the record arrives as a changed one, and comes back.
      const marks = { ...known.marks, whole: '', reading: READING, takenOut: 'yes' }
      await db().sourceRecord.update({ where, data: { marks } })
    },
  }
}
