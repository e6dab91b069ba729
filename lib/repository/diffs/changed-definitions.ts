// What a diff does to the definitions of one file.
import { applyPatch, reversePatch, type StructuredPatch } from 'diff'
import { groupBy, unique } from '@/lib/core/lists'
import { fullNameOf, type Outline } from '@/lib/model/definition'
import { grammarOf } from '../definitions/grammars'
import { outlineOf } from '../definitions/read-definitions'
import type { Code } from '../names/code'
import { nameDefinedIn } from '../names/defined-in-line'
import { linesOf, type FileDiff } from './read-diff'

/** Full names, such as `Ledger.settle`. A name whose owner cannot be told is `?.settle`. */
export interface ChangedDefinitions {
  removed: string[]
  added: string[]
  edited: string[]
}

export const ANY_OWNER = '?.'

const NONE: ChangedDefinitions = { removed: [], added: [], edited: [] }
const EMPTY: Outline = { tokens: [], definitions: [] }
/** A hunk that does not fit is tried at every line, so the work is their product. */
const MOST_TRIES = 5_000_000

/** `path` is the file's name at the head. Without `code`, only the diff's own lines are read. */
export async function changedDefinitions(
  code: Code | null,
  file: FileDiff,
  path: string,
): Promise<ChangedDefinitions> {
  if (!grammarOf(path)) return NONE
  if (!code) return byLines(file, path)
  const atHead = (await code.textAt(code.history.head, path)).replaceAll('\r\n', '\n')
  const texts = textsOf(file, atHead)
  const outline = (content: string): Promise<Outline | null> =>
    content.trim() ? outlineOf({ path, content }) : Promise.resolve(EMPTY)
  const before = texts && (await outline(texts[0]))
  const after = texts && (await outline(texts[1]))
  if (before && after) return compare(before, after)

  const found = byLines(file, path)
  const lines = placesIn(atHead, file)
  const around = (await code.definitionsAt(code.history.head, path)).filter(
    ({ lines: [first, last] }) => lines.some((line) => first <= line && line <= last),
  )
  return { ...found, edited: unique([...found.edited, ...around.map(fullNameOf)]) }
}

/** The file before and after. The head may be either, or neither if the diff is of another branch. */
function textsOf({ oldPath, newPath, patches }: FileDiff, atHead: string): [string, string] | null {
  const backwards = (): StructuredPatch[] => patches.map((each) => reversePatch(each)).reverse()
  if (!newPath) return [atHead || (patched('', backwards()) ?? ''), '']
  const start = oldPath ? atHead : ''
  const after = patched(start, patches)
  if (after !== null) return [start, after]
  const before = patched(atHead, backwards())
  return before === null ? null : [before, atHead]
}

function patched(start: string, patches: StructuredPatch[]): string | null {
  let text = start
  const lineCount = start.split('\n').length
  const hunks = patches.flatMap((patch) => patch.hunks)
  if (hunks.length * lineCount > MOST_TRIES) return null
  for (const patch of patches) {
    // A line number far past the end would be searched back from, one at a time.
    if (patch.hunks.some(({ oldStart }) => !(oldStart < MOST_TRIES / hunks.length))) return null
    const next = applyPatch(text, patch)
    if (next === false) return null
    text = next
  }
  return text
}

function compare(before: Outline, after: Outline): ChangedDefinitions {
  const [old, now] = [codeByName(before), codeByName(after)]
  return {
    removed: [...old.keys()].filter((name) => !now.has(name)),
    added: [...now.keys()].filter((name) => !old.has(name)),
    edited: [...old.keys()].filter((name) => now.has(name) && now.get(name) !== old.get(name)),
  }
}

function codeByName({ tokens, definitions }: Outline): Map<string, string> {
  return new Map(
    Array.from(groupBy(definitions, fullNameOf), ([name, overloads]) => [
      name,
      overloads.flatMap(({ span }) => tokens.slice(...span)).join(' '),
    ]),
  )
}

function byLines(file: FileDiff, path: string): ChangedDefinitions {
  const namesIn = (sign: '+' | '-'): Set<string> =>
    new Set(linesOf(file, sign).flatMap((line) => nameDefinedIn(line, path) ?? []))
  const [old, now] = [namesIn('-'), namesIn('+')]
  const named = (names: string[]): string[] => names.map((name) => ANY_OWNER + name)
  return {
    removed: named([...old].filter((name) => !now.has(name))),
    added: named([...now].filter((name) => !old.has(name))),
    edited: named([...old].filter((name) => now.has(name))),
  }
}

/** The numbers of the lines that a diff removes or adds below, of those that the text has just once. */
function placesIn(text: string, { patches }: FileDiff): number[] {
  const numbers = new Map<string, number | null>()
  for (const [at, line] of text.split('\n').entries())
    numbers.set(line, numbers.has(line) ? null : at + 1)
  return patches
    .flatMap(({ hunks }) => hunks)
    .flatMap(({ lines }) =>
      lines.filter(
        (line, at) => line[0] === '-' || (line[0] === ' ' && lines[at + 1]?.[0] === '+'),
      ),
    )
    .flatMap((line) => numbers.get(line.slice(1)) ?? [])
}
