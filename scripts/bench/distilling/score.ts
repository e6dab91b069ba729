import { sum } from '@/lib/core/lists'
import { findingsOf } from '@/lib/distill/built-in/built-in-distiller'
import type { ReadMeanings } from '@/lib/distill/built-in/roles/meanings'
import { checkFinding } from '@/lib/distill/check-finding'
import { mainQuotesOf, type Finding } from '@/lib/distill/distiller'
import type { Transcript } from '@/lib/formats/conversations/transcript'
import labels from './labels.json'
import type { Texts } from './texts'

/** A passage is a turn, and a start and an end in its text. The text itself is not ours to keep. */
type Label = { kind: string; passages: number[][] }
export type LabelSet = keyof typeof labels

const LEAST_OVERLAP = 20

export interface Score {
  labelled: number
  proposed: number
  right: number
}

export const byWordsAlone: ReadMeanings = () => Promise.resolve(new Map())

/** A proposal is right if it quotes a labelled passage. A second one for the same finding is wrong. */
export async function scoreOn(
  texts: Texts,
  sets: LabelSet[],
  readMeanings: ReadMeanings,
  isCounted: (transcript: Transcript) => boolean = () => true,
): Promise<Score> {
  const scores: Score[] = []
  for (const [id, labelled] of sets.flatMap((set) => Object.entries<Label[]>(labels[set]))) {
    const transcript = texts.get(id)
    if (!transcript) throw new Error(`The texts have no conversation ${id}.`)
    if (!isCounted(transcript)) continue
    const proposals = await proposalsFrom(transcript, readMeanings)
    const found = proposals.map((finding) =>
      labelled.find((label) => quotes(finding, label, transcript)),
    )
    scores.push({
      labelled: labelled.length,
      proposed: proposals.length,
      right: new Set(found.filter(Boolean)).size,
    })
  }
  const total = (name: keyof Score): number => sum(scores.map((score) => score[name]))
  return { labelled: total('labelled'), proposed: total('proposed'), right: total('right') }
}

/** With an empty library, where whatever passes the screening is proposed, and nothing is archived. */
async function proposalsFrom(
  transcript: Transcript,
  readMeanings: ReadMeanings,
): Promise<Finding[]> {
  const findings = await findingsOf(transcript, readMeanings, new AbortController().signal)
  return findings
    .map((finding) => checkFinding(finding, transcript.turns))
    .flatMap(({ finding, refusal }) => (refusal || finding.isRetraction ? [] : finding))
}

function quotes(finding: Finding, { passages }: Label, { turns }: Transcript): boolean {
  return mainQuotesOf(finding.quotes).some(({ turn, text }) => {
    const from = turns[turn - 1]!.text.indexOf(text)
    return passages.some(
      ([labelledTurn, start, end]) =>
        labelledTurn === turn &&
        Math.min(from + text.length, end!) - Math.max(from, start!) >= LEAST_OVERLAP,
    )
  })
}
