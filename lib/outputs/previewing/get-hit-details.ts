import { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import { shortText } from '@/lib/core/validation'
import { getIssue } from '@/lib/issues/get-issue'
import { requireEntry } from '@/lib/knowledge/entries/find-entry'
import { pickContent, type EntryContent } from '@/lib/model/entry'
import { ownTextOf } from '@/lib/model/own-text'
import { getRepositoryFile } from '@/lib/repository/get-repository-file'

export const hitSchema = z.object({
  type: z.enum(['entry', 'issue', 'file']),
  key: shortText('An id', 4096),
})

export type HitDetails =
  | {
      type: 'entry'
      content: EntryContent
      derived: string[]
      confidence: number
      timesApplied: number
    }
  | {
      type: 'issue'
      body: string
      resolution: string
      createdAt: string
      closedAt: string | null
      closingComment: { author: string; body: string } | null
    }
  | { type: 'file'; content: string }

/** What a person needs to judge a hit without leaving the issue. */
export async function getHitDetails(
  access: Access,
  { type, key }: z.infer<typeof hitSchema>,
): Promise<HitDetails> {
  if (type === 'file') return { type, content: await getRepositoryFile(access, key) }
  if (type === 'entry') {
    const entry = await requireEntry(access.project.id, key)
    const { derived, confidence, timesApplied } = entry
    return { type, content: pickContent(entry), derived, confidence, timesApplied }
  }
  const issue = await getIssue(access, key)
  // Comments made after it closed are usually about something else.
  const closing =
    issue.comments.findLast(({ createdAt }) => !issue.closedAt || createdAt <= issue.closedAt) ??
    issue.comments.at(-1)
  return {
    type,
    body: ownTextOf(issue.body),
    resolution: issue.resolution,
    createdAt: issue.createdAt.toISOString(),
    closedAt: issue.closedAt?.toISOString() ?? null,
    closingComment:
      issue.state === 'closed' && closing ? { author: closing.author, body: closing.body } : null,
  }
}
