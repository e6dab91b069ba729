import { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import { shortText } from '@/lib/core/validation'
import { getIssue } from '@/lib/issues/get-issue'
import { requireEntry } from '@/lib/knowledge/entries/find-entry'
import { pickContent, type EntryContent } from '@/lib/model/entry'
import { HIT_TYPES } from '@/lib/model/hit-types'
import { ownTextOf } from '@/lib/model/own-text'
import { getChange } from '@/lib/repository/changes/get-change'
import { getRepositoryFile } from '@/lib/repository/get-repository-file'

export const hitSchema = z.object({
  type: z.enum(HIT_TYPES),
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
  | { type: 'change'; body: string; author: string; paths: string[]; fileCount: number }

/** What a person needs to judge a hit without leaving the issue. */
export async function getHitDetails(
  access: Access,
  { type, key }: z.infer<typeof hitSchema>,
): Promise<HitDetails> {
  if (type === 'file') return { type, content: await getRepositoryFile(access, key) }
  if (type === 'change') {
    const { body, author, files, fileCount } = await getChange(access, key)
    return { type, body, author, paths: files.map(({ path }) => path), fileCount }
  }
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
