import type { Access } from '@/lib/access/authorize'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { toIssue } from '@/lib/db/records/issue'
import { foldIssueKey } from '@/lib/model/issue'
import { storedAdjustmentsSchema } from '@/lib/model/stored-publication'
import { subjectOf } from '@/lib/outputs/building/subject'
import { ruledOutFor } from '@/lib/outputs/opinions/judgements'
import { writeProject } from '@/lib/projects/write-project'

/** How a brief and a report started an issue's line before migration 0014. */
const ISSUE_LINE =
  /^- (?:(?:Issue|Track) (`.+?`) — |\*\*\[(.+?)\]\(\S+\)\*\* – |\*\*(.+?)\*\* – )/gm

/** For the publications from before that migration, which have their issues only in their texts. */
export async function storePublishedIssues(access: Access): Promise<void> {
  const projectId = access.project.id
  const where = { projectId, kind: { not: 'prior-art' }, issues: { none: {} } }
  const publications = await db().publication.findMany({ where, select: { id: true, text: true } })
  for await (const { id, text } of yieldingToRequests(publications)) {
    const keys = Array.from(text.matchAll(ISSUE_LINE), ([, ...forms]) =>
      foldIssueKey(forms.join('').replace(/[\\`]/g, '').trim()),
    )
    if (keys.length === 0) continue
    await writeProject(access, async ({ now }) => {
      const row = await db().publication.findFirst({
        where: { ...where, id },
        include: { issue: true },
      })
      if (!row) return
      const issues = await db().issue.findMany({
        where: { projectId, foldedKey: { in: keys } },
        select: { id: true },
      })
      const { pinned } = storedAdjustmentsSchema.parse(row.adjustments)
      const ruledOut = await ruledOutFor(projectId, subjectOf(toIssue(row.issue)), pinned)
      const isOutdated = issues.some((issue) => ruledOut.includes(issue.id))
      await db().publication.update({
        where: { id },
        data: {
          issues: { create: issues.map((issue) => ({ issueId: issue.id })) },
          outdatedAt: row.outdatedAt ?? (isOutdated ? now : null),
        },
      })
    })
  }
}
