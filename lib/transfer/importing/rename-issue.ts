import { db } from '@/lib/db/client'
import type { Issue } from '@/lib/db/records/issue'
import { asJson } from '@/lib/db/rows'
import { identityOf } from '@/lib/distill/recognise-conversation'
import { toConversation } from '@/lib/distill/stored-conversation'
import { rekeyIssue } from '@/lib/issues/rekey-issue'
import { draftSchema } from '@/lib/knowledge/proposals/proposal-model'
import type { Write } from '@/lib/projects/write-project'

/** Gives an issue another key, and with it whatever names the issue by its key. */
export async function renameIssue(write: Write, issue: Issue, key: string): Promise<void> {
  const { projectId } = write
  await rekeyIssue(write, issue, key)

  const thread = { format: 'issue' as const, title: issue.title || issue.key, turns: [] }
  const identityAs = (sourceId: string): string => identityOf({ ...thread, sourceId, issue })
  const rows = await db().conversation.findMany({
    where: { projectId, identity: identityAs(issue.key) },
    include: { proposals: { where: { status: 'waiting' } } },
  })
  for (const { proposals, ...row } of rows) {
    await db().conversation.update({
      where: { id: row.id },
      data: { identity: identityAs(key), issue: asJson({ ...toConversation(row).issue, key }) },
    })
    for (const { id, draft: stored } of proposals) {
      const draft = draftSchema.parse(stored)
      const source = draft.source && { ...draft.source, sourceIssue: key }
      await db().proposal.update({ where: { id }, data: { draft: asJson({ ...draft, source }) } })
    }
  }
}
