import type { Access } from '@/lib/access/authorize'
import { shorten } from '@/lib/core/wording'
import type { DistillerName } from '@/lib/model/conversation'
import type { Finding } from '../distiller'
import type { Candidate } from './find-candidates'
import { messagesOf } from './propose-lesson'

interface Reading {
  finding: Finding | null
  tokens: number
  failure?: Error
}

/** A long message lists many commits. Its opening tells of the change. */
const MAX_SENT_LENGTH = 3000

/** What a distiller finds in a change. The built-in one has read it already, to rank it. */
export async function readerFor(
  access: Access,
  distiller: DistillerName,
  signal: AbortSignal,
): Promise<(candidate: Candidate) => Promise<Reading>> {
  if (distiller === 'built-in') return ({ finding }) => Promise.resolve({ finding, tokens: 0 })
  // The AI SDK is large, and most installations never use it.
  const distil = await (await import('../model/model-distiller')).modelDistiller(access, 'commit')

  return async (candidate) => {
    const turns = messagesOf(candidate).map(({ text }) => ({
      role: 'user' as const,
      speaker: '',
      text: shorten(text, MAX_SENT_LENGTH),
      isError: false,
    }))
    const transcript = { format: 'notes', title: candidate.change.title, turns } as const
    const reading: Reading = { finding: null, tokens: 0 }
    for await (const step of distil(transcript, { turns: 0, offset: 0 }, signal)) {
      reading.finding ??= step.findings.find(({ isRetraction }) => !isRetraction) ?? null
      reading.tokens += step.usage ? step.usage.inputTokens + step.usage.outputTokens : 0
      reading.failure = step.failure
    }
    return reading
  }
}
