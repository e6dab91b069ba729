import { z } from 'zod'
import type { Access } from '@/lib/access/authorize'
import { redactLong } from '@/lib/core/secrets/redact'
import { longText } from '@/lib/core/validation'
import { oneLine, shorten } from '@/lib/core/wording'
import { firstSentence } from '@/lib/markdown/prose'
import { splitDraft } from '@/lib/model/draft-text'
import { createIssue } from './create-issue'

const DERIVED_TITLE_LENGTH = 100

export const createFromDraftSchema = z.object({
  text: longText('A draft').trim().min(1, 'Write a draft first.'),
})

/** Makes an issue of pasted text, and returns its id. */
export async function createFromDraft(
  access: Access<'issue.write'>,
  { text }: z.infer<typeof createFromDraftSchema>,
): Promise<string> {
  // Before the title is cut off, since half of a secret would not be recognised.
  const { title, body } = splitDraft(await redactLong(text, access.redacted))
  return createIssue(access, {
    title: oneLine(title) || shorten(firstSentence(oneLine(body)), DERIVED_TITLE_LENGTH),
    body: body.replace(/^\s*\n/, ''),
    status: 'open',
    type: '',
    labels: [],
  })
}
