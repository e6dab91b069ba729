import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { db } from '@/lib/db/client'
import { toIssue } from '@/lib/issues/stored-issue'
import { reviseIssue } from '@/lib/issues/write-issues'
import { recordActivity, writeProject } from '@/lib/projects/write-project'
import type { OutputKind } from './output-kinds'
import { revertSplice, type Splice } from './splice'

/** Puts back what a publication replaced. The rest of the description stays as it is now. */
export function revertPublication(
  access: Access<'issue.publish'>,
  publicationId: string,
): Promise<void> {
  return writeProject(access, async (write) => {
    const publication = await db().publication.findFirst({
      where: { id: publicationId, issue: { projectId: write.projectId } },
      include: { issue: true },
    })
    if (!publication) throw new AppError('not-found', 'There is no such publication.')
    if (publication.status === 'reverted') return
    if (publication.status === 'replaced') {
      throw new AppError('conflict', 'Someone has published again since. Revert that one first.')
    }

    const { issueId, kind } = publication
    const issue = toIssue(publication.issue)
    const body = revertSplice(
      issue.body,
      kind as OutputKind,
      publication.splice as unknown as Splice,
    )
    await reviseIssue(write, issue, { body })
    await db().publication.update({
      where: { id: publication.id },
      data: { status: 'reverted', revertedAt: write.now },
    })

    const previous = await db().publication.findFirst({
      where: { issueId, kind, status: 'replaced' },
      orderBy: { issueVersion: 'desc' },
    })
    if (previous && body.includes(previous.text.trim())) {
      await db().publication.update({ where: { id: previous.id }, data: { status: 'live' } })
    }
    await recordActivity(write, 'issue.reverted', issue.key, kind)
  })
}
