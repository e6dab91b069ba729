import { fullNameOf, type PlacedDefinition } from '@/lib/model/definition'
import type { Code } from './code'
import { likenessOf, tokensOf } from './compare-code'

const MOST_CANDIDATES = 12
/** The likeness of the code, plus half that of the names. */
const LEAST_LIKENESS = 0.7
/** Short definitions all look alike, so there the names must have something in common. */
const SHORT = 12

/** What the commit that removed a definition added in its place, if that is still there. */
export async function findSuccessor(
  code: Code,
  removed: PlacedDefinition & { commit: string },
): Promise<PlacedDefinition | null> {
  const { commit, name, path } = removed
  const old = await tokensOf(code, `${commit}^`, path, fullNameOf(removed))
  if (!old) return null
  const nearness = (row: { word: string; path: string }): number =>
    likenessOfNames(name, row.word) + (row.path === path ? 0.5 : 0)
  const added = (await code.addedIn(commit)).filter((row) => !row.isFile && nearness(row) > 0)
  // A method that moves within its file leaves no row.
  const rows = [{ word: name, path }, ...added.sort((a, b) => nearness(b) - nearness(a))]

  let best = { likeness: LEAST_LIKENESS, successor: null as PlacedDefinition | null }
  for (const row of rows.slice(0, MOST_CANDIDATES)) {
    const before = (await code.definitionsAt(`${commit}^`, row.path)).map(fullNameOf)
    for (const definition of await code.definitionsAt(commit, row.path)) {
      const fullName = fullNameOf(definition)
      if (definition.name !== row.word || definition.kind !== removed.kind) continue
      const ofNames = likenessOfNames(name, row.word)
      if (before.includes(fullName) || (old.length < SHORT && ofNames === 0)) continue
      const tokens = (await tokensOf(code, commit, row.path, fullName)) ?? []
      const renamed = tokens.map((token) => (token === row.word ? name : token))
      const likeness = likenessOf(old, renamed) + ofNames / 2
      if (likeness > best.likeness)
        best = { likeness, successor: { ...definition, path: row.path } }
    }
  }
  return best.successor && stillThere(code, best.successor)
}

async function stillThere(
  code: Code,
  successor: PlacedDefinition,
): Promise<PlacedDefinition | null> {
  const rows = await code.changesOf(successor.name, 'definition')
  for (const path of [successor.path, ...rows.slice(0, MOST_CANDIDATES).map((row) => row.path)]) {
    if (!code.history.has(path)) continue
    const all = await code.definitionsAt(code.history.head, path)
    const namesakes = all.filter(({ name }) => name === successor.name)
    // Its type may have been renamed since.
    const isOwnerGone = successor.owner && !all.some(({ name }) => name === successor.owner)
    const found =
      namesakes.find(({ owner }) => owner === successor.owner) ??
      (isOwnerGone && path === successor.path && namesakes.length === 1 ? namesakes[0] : null)
    if (found) return { ...found, path }
  }
  return null
}

function likenessOfNames(a: string, b: string): number {
  const [first, second] = [a, b].map(
    (name) =>
      new Set(
        name
          .replace(/(\p{Ll})(\p{Lu})/gu, '$1_$2')
          .toLowerCase()
          .match(/[^_]+/g),
      ),
  )
  const shared = [...first!].filter((word) => second!.has(word)).length
  return (2 * shared) / (first!.size + second!.size || 1)
}
