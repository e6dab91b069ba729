import { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import { hashOf } from '@/lib/core/hash'
import { unique } from '@/lib/core/lists'
import { yieldToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { toEntry, type Entry } from '@/lib/db/records/entry'
import { marksSchema } from '@/lib/db/records/source'
import type { Prisma } from '@/lib/db/rows'
import { changedFields, pickContent, type ContentField } from '@/lib/model/entry'
import { snapshotSchema } from '@/lib/model/stored-entry'
import { defineConsumer } from '@/lib/projects/events/consumer'
import { writeProject } from '@/lib/projects/write-project'
import { deriveAgain, type DerivedContent } from './derive-again'
import { artifactsAsText, reviseEntry } from './write-entries'

const CAUSE = { action: 'derived', reason: 'They did not match its text' } as const
const proposedSchema = z.object({ content: z.object({ guidance: z.string() }).optional() })

/** The entries that had to wait for a proposal, which was then not approved. */
export const renewAfterReview = defineConsumer({
  kind: 'renew-after-review',
  title: 'Mend derived guidance after a review',
  lane: 'quick',
  events: ['proposal.rejected', 'proposal.withdrawn'],
  async handle(access, events) {
    for (const { proposal } of events) {
      const targets = await db().proposalTarget.findMany({ where: { proposalId: proposal.id } })
      await renewDerived(access, { id: { in: targets.map(({ entryId }) => entryId) } })
    }
  },
})

/**
 * Mends entries whose derived fields are older than their text, came from a secret in it, or were
 * derived less well by an earlier release.
 */
export async function renewDerived(
  access: Access,
  among: Prisma.EntryWhereInput = {},
): Promise<void> {
  const where = { ...among, projectId: access.project.id, status: { not: 'merged' } }
  for (const { id } of await db().entry.findMany({ where, select: { id: true } })) {
    await yieldToRequests()
    if (!(await findOutdated(id))) continue
    await writeProject(access, async (write) => {
      const found = await findOutdated(id)
      if (!found) return
      await keepUncurated(found.entry, await reviseEntry(write, found.entry, found.renewed, CAUSE))
    })
  }
}

async function findOutdated(id: string): Promise<{ entry: Entry; renewed: DerivedContent } | null> {
  const row = await db().entry.findUnique({ where: { id } })
  if (!row) return null
  const entry = toEntry(row)
  const unwritten: ContentField[] = (await hasUnwrittenGuidance(entry)) ? ['guidance'] : []
  const fields = unique([...entry.derived, ...unwritten])
  if (fields.length === 0) return null
  const renewed = deriveAgain(entry, fields, await artifactsAsText(entry))
  const changed = changedFields(entry, renewed)
  if (changed.length === 0 && renewed.derived.length === entry.derived.length) return null
  // A new revision would put a waiting proposal out of date, and approving that derives it anyway.
  const proposed = { entryId: id, proposal: { status: 'waiting' } }
  const canWait = changed.every((field) => field === 'guidance')
  return canWait && (await db().proposalTarget.count({ where: proposed })) > 0
    ? null
    : { entry, renewed }
}

/** An earlier release found none in some imports, and did not mark a decision record's as derived. */
async function hasUnwrittenGuidance(entry: Entry): Promise<boolean> {
  const { id: entryId, guidance, body, derived, sourceFormat } = entry
  if (sourceFormat === null || derived.includes('guidance')) return false
  const words = guidance.match(/\p{L}+/gu) ?? []
  const isExcerpt = sourceFormat === 'adr' && words.every((word) => body.includes(word))
  if (guidance !== '' && !isExcerpt) return false
  const revisions = await db().revision.findMany({
    where: { entryId },
    orderBy: { version: 'asc' },
    include: { proposal: { select: { origin: true, draft: true } } },
  })
  const texts = revisions.map(({ snapshot }) => snapshotSchema.parse(snapshot).guidance)
  return revisions.every(({ action, proposal }, at) => {
    if (action === 'imported' || texts[at] === texts[at - 1]) return true
    // An approved import's guidance is its own only if the reviewer left it as it was.
    const proposed = proposal?.origin === 'import' ? proposedSchema.parse(proposal.draft) : {}
    return proposed.content?.guidance === texts[at]
  })
}

/** An import takes an entry that differs from what it brought for one that people have edited. */
async function keepUncurated(before: Entry, after: Entry): Promise<void> {
  for (const record of await db().sourceRecord.findMany({ where: { entryId: before.id } })) {
    const marks = marksSchema.parse(record.marks)
    if (marks.content !== hashOf(pickContent(before))) continue
    const renewed = {
      content: hashOf(pickContent(after)),
      body: marks.body && hashOf(after.body + after.guidance),
    }
    await db().sourceRecord.update({
      where: { id: record.id },
      data: { marks: { ...marks, ...renewed } },
    })
  }
}
