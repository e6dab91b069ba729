import { tokensIn } from '@/lib/core/count-tokens'
import { shorten } from '@/lib/core/wording'
import { isSpeech, type Turn } from '@/lib/formats/conversations/transcript'
import type { Position } from '../distiller'

/** Of a tool's call or output, the model sees the two ends. That is where an error is. */
const TOOL_TEXT_LENGTH = 600
const CONTEXT_TURNS = 4
const CONTEXT_LENGTH = 400
const TOKENS_AROUND_A_TURN = 12
/** Short enough for the smallest chunk, in any script. */
const PIECE_LENGTH = 400

export interface Excerpt {
  turn: number
  from: string
  text: string
}

export interface Chunk {
  /** The speech just before it, so that a fix is not read without its error. */
  earlier: Excerpt[]
  turns: Excerpt[]
  upTo: Position
}

/** Divides the rest of a transcript into chunks of about so many tokens. A long turn spans several. */
export function* chunksOf(turns: Turn[], from: Position, size: number): Generator<Chunk> {
  let position = from
  while (position.turns < turns.length) {
    const earlier = contextOf(turns, position)
    const excerpts: Excerpt[] = []
    for (let used = 0; used < size && position.turns < turns.length;) {
      const { turns: at, offset } = position
      const text = shownText(turns[at]!)
      const piece = text.slice(offset, endOfPiece(text, offset))
      if (excerpts.at(-1)?.turn === at + 1) excerpts.at(-1)!.text += piece
      else excerpts.push(excerptOf(turns, at, piece))
      used += tokensIn(piece) + (offset === 0 ? TOKENS_AROUND_A_TURN : 0)
      const end = offset + piece.length
      position = end < text.length ? { turns: at, offset: end } : { turns: at + 1, offset: 0 }
    }
    yield { earlier, turns: excerpts, upTo: position }
  }
}

/** At the end of a line or a sentence where there is one, so that a quote is not cut in two. */
function endOfPiece(text: string, offset: number): number {
  const window = text.slice(offset, offset + PIECE_LENGTH)
  if (offset + window.length >= text.length) return text.length
  const boundary = Math.max(window.lastIndexOf('\n'), window.lastIndexOf('. '))
  return offset + (boundary > 0 ? boundary + 1 : window.replace(/[\uD800-\uDBFF]$/, '').length)
}

function contextOf(turns: Turn[], { turns: count }: Position): Excerpt[] {
  const spoken = turns.slice(0, count).flatMap((turn, at) => (isSpeech(turn) ? at : []))
  return spoken
    .slice(-CONTEXT_TURNS)
    .map((at) => excerptOf(turns, at, shorten(turns[at]!.text, CONTEXT_LENGTH)))
}

function excerptOf(turns: Turn[], at: number, text: string): Excerpt {
  const { role, speaker, isError } = turns[at]!
  const from = [role, speaker, isError && '(failed)'].filter(Boolean).join(' ')
  return { turn: at + 1, from, text }
}

function shownText(turn: Turn): string {
  const { text } = turn
  if (isSpeech(turn) || text.length <= TOOL_TEXT_LENGTH) return text
  const half = TOOL_TEXT_LENGTH / 2
  return `${text.slice(0, half)}\n[…]\n${text.slice(-half)}`.toWellFormed()
}
