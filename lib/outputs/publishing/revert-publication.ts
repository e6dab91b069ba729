import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { redact } from '@/lib/core/secrets/redact'
import { db } from '@/lib/db/client'
import type { Issue } from '@/lib/db/records/issue'
import type { Publication } from '@/lib/db/records/publication'
import { isSameText, isWritten } from '@/lib/issues/trackers/comment-text'
import { trackerOf } from '@/lib/issues/trackers/stored-tracker'
import { withTrackerText } from '@/lib/issues/trackers/tracker-text'
import { reviseIssue } from '@/lib/issues/write-issues'
import { findSections, holdsText } from '@/lib/model/sections'
import type { Splice } from '@/lib/model/stored-publication'
import { writeProject, type Write } from '@/lib/projects/write-project'
import { findLeftInTracker, getPublication } from './get-publication'
import { revertSplice } from './splice'

type PublicationOnIssue = Publication & { issue: Issue }

/** Puts back what a publication replaced. The rest of the description stays as it is now. */
export async function revertPublication(
  access: Access<'issue.publish'>,
  publicationId: string,
): Promise<void> {
  const found = await findRevertible(access, publicationId)
  if (found && found.destination !== 'copy') return revertInTracker(access, found)

  await writeProject(access, async (write) => {
    const publication = await findRevertible(access, publicationId)
    if (!publication) return
    const { issue, kind, splice } = publication
    // Once its tracker is connected, Cairn's copy is the tracker's text, which this never changed.
    const body = (await trackerOf(issue)) ? issue.body : revertSplice(issue.body, kind, splice)
    await reviseIssue(write, issue, { body })
    await recordReverting(write, publication, body)
  })
}

async function revertInTracker(access: Access, publication: PublicationOnIssue): Promise<void> {
  const tracker = await trackerOf(publication.issue)
  if (!tracker)
    throw new AppError('invalid', 'It was published to a tracker that is no longer connected.')
  const { replaced, notes } = publication.splice
  if (`${replaced}${notes}`.includes('[REDACTED]'))
    throw new AppError(
      'invalid',
      `The text that it replaced held a secret, which Cairn did not keep. Restore it from the edit history in ${tracker.label}.`,
    )

  await withTrackerText(access, tracker, publication, async (current) => {
    if (!(await findRevertible(access, publication.id))) return
    const { before, after } = publication.splice
    // A try whose answer was lost has done it already.
    const isDone =
      current.text === '' ||
      isWritten(tracker, { found: redact(current.text), text: before, last: after })
    const text = isDone ? current.text && before : revertedText(publication, current.text)
    if (text === null) {
      await writeProject(access, (write) => current.remember(write))
      throw new AppError(
        'conflict',
        `Someone has edited the comment in ${tracker.label}, so it was left as it is. Delete it there, or publish over it.`,
      )
    }
    if (!isDone && !isSameText(text, current.text)) await current.replace(text)
    await writeProject(access, async (write) => {
      await current.remember(write, text)
      await recordReverting(write, publication, text)
    })
  })
}

/** Null if that would take a person's words out of a comment. */
function revertedText(
  { destination, kind, splice }: PublicationOnIssue,
  raw: string,
): string | null {
  if (destination === 'description')
    return revertSplice(withMaskedSection(raw, splice), kind, splice)
  return isSameText(redact(raw), splice.after) ? splice.before : null
}

/** What was published with a secret is read back without it, which must not pass for a person's edit. */
function withMaskedSection(raw: string, { inserted }: Splice): string {
  return findSections(raw).reduceRight((text, { start, end }) => {
    const masked = redact(raw.slice(start, end))
    const isAsPublished = isSameText(masked, inserted.trimStart())
    return isAsPublished ? text.slice(0, start) + masked + text.slice(end) : text
  }, raw)
}

/** Null if it has been reverted already. */
async function findRevertible(access: Access, id: string): Promise<PublicationOnIssue | null> {
  const publication = await getPublication(access, id)
  if (publication.status === 'replaced')
    throw new AppError('conflict', 'Someone has published again since. Revert that one first.')
  return publication.status === 'reverted' ? null : publication
}

async function recordReverting(
  write: Write,
  { id, issue, kind, destination }: PublicationOnIssue,
  text: string,
): Promise<void> {
  await db().publication.update({
    where: { id },
    data: { status: 'reverted', revertedAt: write.now },
  })
  const previous = await db().publication.findFirst({
    where: { issueId: issue.id, kind, destination, status: 'replaced' },
    orderBy: { issueVersion: 'desc' },
  })
  const isBack = previous && holdsText(text, previous.text)
  const uncovered = isBack
    ? previous
    : destination === 'copy' && (await findLeftInTracker({ id: issue.id, body: text }, kind))
  if (uncovered)
    await db().publication.update({ where: { id: uncovered.id }, data: { status: 'live' } })
  write.emit({ type: 'issue.reverted', issue, kind })
}
