import { fullNameOf } from '@/lib/model/definition'
import type { Code } from './code'

/** A definition's code, without comments and formatting. Overloads count as one. Null if it is not there. */
export async function tokensOf(
  code: Code,
  rev: string,
  path: string,
  fullName: string,
): Promise<string[] | null> {
  const outline = await code.outlineAt(rev, path)
  const found = outline?.definitions.filter((each) => fullNameOf(each) === fullName) ?? []
  return found.length > 0 ? found.flatMap(({ span }) => outline!.tokens.slice(...span)) : null
}

/** From 0 to 1: the share of their pairs of neighbouring tokens that both have. */
export function likenessOf(a: string[], b: string[]): number {
  const pairsOf = (tokens: string[]): string[] =>
    tokens.map((token, at) => `${token} ${tokens[at + 1] ?? ''}`)
  const unmatched = new Map<string, number>()
  for (const pair of pairsOf(a)) unmatched.set(pair, (unmatched.get(pair) ?? 0) + 1)
  let shared = 0
  for (const pair of pairsOf(b)) {
    if (!unmatched.get(pair)) continue
    unmatched.set(pair, unmatched.get(pair)! - 1)
    shared += 1
  }
  return (2 * shared) / (a.length + b.length || 1)
}
