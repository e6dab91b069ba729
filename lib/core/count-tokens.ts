// The tokenizer takes most of a second to load, so import this only where it is needed.
import { countTokens, isWithinTokenLimit } from 'gpt-tokenizer/encoding/o200k_base'
import { yieldingToRequests } from './yield-to-requests'

const PIECE = /[^]{1,4000}/gu
/** Text such as <|endoftext|> is only text here. */
const AS_TEXT = { disallowedSpecial: new Set<string>() }

export function tokensIn(text: string): number {
  return countTokens(text, AS_TEXT)
}

/** It reads no further than the budget. */
export function fitsIn(text: string, budget: number): boolean {
  return isWithinTokenLimit(text, budget, AS_TEXT) !== false
}

/** Near enough, and without holding up the server. */
export async function tokensInLongText(text: string): Promise<number> {
  let tokens = 0
  for await (const [piece] of yieldingToRequests(text.matchAll(PIECE))) tokens += tokensIn(piece)
  return tokens
}
