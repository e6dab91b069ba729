// The checks that every finding passes, whichever distiller made it, before the library is asked.
import { oneLine } from '@/lib/core/wording'
import type { Turn } from '@/lib/formats/conversations/transcript'
import { formatConfidence } from '@/lib/model/confidence'
import type { Quote } from '@/lib/model/stored-conversation'
import { CONFIDENCE_BY_SUPPORT, mainQuotesOf, type Finding } from './distiller'
import { isGeneric } from './subject-terms'

const LEAST_CONFIDENCE = 30
/** A word or two is in any transcript, and shows nothing. */
const LEAST_QUOTE_LENGTH = 12

const FLAWS = {
  generic: 'It is general advice, with nothing of this project in it.',
  'one-off': 'It is unlikely to come up again.',
  'off-topic': 'It is about everyday life, and not about the project.',
  refuted: 'The conversation goes on to show that this fix did not work.',
  'taken-back': 'The conversation goes on to take this back.',
}

export type CheckedFinding = { finding: Finding; refusal: string | null }

/** Returns the finding with its quotes as the transcript has them, and why it goes no further. */
export function checkFinding(given: Finding, turns: Pick<Turn, 'text'>[]): CheckedFinding {
  const quotes = given.quotes.flatMap((quote) => locate(quote, turns) ?? [])
  const finding = { ...given, quotes }
  const isQuoted = mainQuotesOf(quotes).some(({ text }) => text.length >= LEAST_QUOTE_LENGTH)
  if (quotes.length < given.quotes.length || !isQuoted)
    return { finding, refusal: 'Refused: the evidence that it quotes is not in the transcript.' }
  return { finding, refusal: flawOf(finding) }
}

function flawOf({ flaw, support, content, isRetraction }: Finding): string | null {
  if (flaw) return FLAWS[flaw]
  const confidence = CONFIDENCE_BY_SUPPORT[support]
  if (confidence < LEAST_CONFIDENCE)
    return `Nothing confirms it: its confidence is ${formatConfidence(confidence)}, below ${formatConfidence(LEAST_CONFIDENCE)}.`
  const { title, summary = '', guidance = '', body = '' } = content
  return !isRetraction && isGeneric([title, summary, guidance, body].join(' '))
    ? FLAWS.generic
    : null
}

/** Spacing may differ, and a model may misnumber the turn. The words may not. */
function locate(quote: Quote, turns: Pick<Turn, 'text'>[]): Quote | undefined {
  if (quote.text.trim() === '') return undefined
  const escaped = oneLine(quote.text).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  const pattern = new RegExp(escaped.replaceAll(' ', '\\s+'))
  const isStated = pattern.test(turns[quote.turn - 1]?.text ?? '')
  const at = isStated ? quote.turn - 1 : turns.findIndex(({ text }) => pattern.test(text))
  return at < 0 ? undefined : { ...quote, turn: at + 1, text: pattern.exec(turns[at]!.text)![0] }
}
