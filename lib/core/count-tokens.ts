// The tokenizer takes most of a second to load, so import this only where it is needed.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'

export function tokensIn(text: string): number {
  // Text such as <|endoftext|> is only text here.
  return countTokens(text, { disallowedSpecial: new Set() })
}
