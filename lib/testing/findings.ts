import { builtInDistiller } from '@/lib/distill/built-in/built-in-distiller'
import { checkFinding, type CheckedFinding } from '@/lib/distill/check-finding'
import type { Transcript } from '@/lib/formats/conversations/transcript'
import type { Files } from './files'
import { readingOf } from './transcripts'

/** What the built-in distiller keeps of a transcript, and why it refuses the rest. */
export async function findingsOfTranscript(transcript: Transcript) {
  const all: CheckedFinding[] = []
  const { signal } = new AbortController()
  for await (const { findings } of builtInDistiller(transcript, { turns: 0, offset: 0 }, signal))
    all.push(...findings.map((found) => checkFinding(found, transcript.turns)))
  return {
    kept: all.flatMap(({ finding, refusal }) => (refusal ? [] : finding)),
    refusals: all.flatMap(({ refusal }) => refusal ?? []),
  }
}

export const findingsIn = (content: Files[string]) =>
  findingsOfTranscript(readingOf(content).stores[0]!.conversations![0]!)
