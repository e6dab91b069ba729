import { AppError } from '@/lib/core/app-error'
import { groupBy } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toIssue } from '@/lib/db/records/issue'
import { asJson, type IssueRow, type PublicationRow } from '@/lib/db/rows'
import { trackerOf } from '@/lib/issues/trackers/stored-tracker'
import { reviseIssue } from '@/lib/issues/write-issues'
import { inlineText } from '@/lib/markdown/escape'
import { findSections, withoutSections } from '@/lib/model/sections'
import { spliceSchema } from '@/lib/model/stored-publication'
import type { Write } from '@/lib/projects/write-project'

/** Less than any brief keeps of a title. */
const TITLE_START = 30

/** Deletes the publications that hold an entry, and takes their sections out of every stored text. */
export async function scrubPublications(
  write: Write,
  entryId: string,
  titles: string[],
  createdAt?: { gte: Date; lte: Date },
): Promise<void> {
  const holdsIt = { entries: { some: { entryId } }, createdAt }
  const publications = await db().publication.findMany({ where: holdsIt, include: { issue: true } })
  await requireNoneInTracker(publications)
  await db().publication.deleteMany({ where: holdsIt })

  for (const [issueId, ofIssue] of groupBy(publications, (publication) => publication.issueId)) {
    // Titles find a section that someone has edited by hand.
    const signs = [
      ...ofIssue.map(({ text }) => text),
      ...titles.flatMap((title) => [
        `**${inlineText(title.slice(0, TITLE_START))}`,
        `"${inlineText(title)}"`,
      ]),
    ]
    const scrub = (text: string): string =>
      withoutSections(
        text,
        findSections(text).filter(
          ({ heading, start, end }) =>
            !heading && signs.some((sign) => text.slice(start, end).includes(sign)),
        ),
      )

    // A comment that was read back from a tracker that keeps no markers is all one section.
    const scrubComment = (text: string): string =>
      findSections(text).length === 0 && signs.some((sign) => text.includes(sign))
        ? ''
        : scrub(text)

    const issue = toIssue(ofIssue[0]!.issue)
    await reviseIssue(write, issue, { body: scrub(issue.body) })
    for (const { kind, text } of await db().ownComment.findMany({ where: { issueId } }))
      await db().ownComment.updateMany({
        where: { issueId, kind },
        data: { text: scrubComment(text) },
      })
    for (const other of await db().publication.findMany({ where: { issueId } })) {
      const splice = spliceSchema.parse(other.splice)
      const clean = other.destination === 'comment' ? scrubComment : scrub
      const scrubbed = {
        ...splice,
        before: clean(splice.before),
        after: clean(splice.after),
        replaced: clean(splice.replaced),
      }
      await db().publication.update({ where: { id: other.id }, data: { splice: asJson(scrubbed) } })
    }
  }
}

/** Forgetting such a publication would leave its text in the tracker, with no way to revert it. */
async function requireNoneInTracker(
  publications: (PublicationRow & { issue: IssueRow })[],
): Promise<void> {
  for (const { status, destination, issue } of publications) {
    const isOutside = status === 'live' && destination !== 'copy' && issue.state !== 'deleted'
    const tracker = isOutside && (await trackerOf(issue))
    if (!tracker) continue
    throw new AppError(
      'conflict',
      `It is published in ${tracker.label}, on ${issue.key}. Revert that first, or publish again without it.`,
    )
  }
}
