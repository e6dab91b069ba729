// Which file or definition of the repository a citation means, if any.
import { unique } from '@/lib/core/lists'
import type { PlacedDefinition } from '@/lib/model/definition'
import { roleOf } from '@/lib/ranking/files/roles'
import { grammarOf } from '@/lib/repository/definitions/grammars'
import type { Code } from '@/lib/repository/names/code'
import { isCompound, wordOfPath } from '@/lib/repository/names/defined-in-line'
import {
  fateOfRemoved,
  findAtHead,
  findRemoval,
  parseDefinitionName,
  pathsOf,
  present,
  type Removed,
} from '@/lib/repository/names/trace-definition'
import { traceFile, type Fate } from '@/lib/repository/names/trace-file'
import type { Citation } from './citations'

/** A name that more files have defined is anybody's, unless the entry cites one of them. */
const MOST_FILES = 12

/** An example's plain words, and the types of its variables, may be anything. */
export function mayBeAnchor({ name, definition, isInProse, isCalled }: Citation): boolean {
  if (!definition || isInProse) return true
  return (
    name.endsWith(definition) && (isCalled || definition.includes('.') || isCompound(definition))
  )
}

export async function bindFile(code: Code, cited: string): Promise<Fate | null> {
  if (code.history.has(cited)) return { state: 'present', path: cited }
  const isBare = !/[./]/.test(cited)
  const isMeant = (path: string): boolean => isBare || `/${path}`.endsWith(`/${cited}`)
  const rows = await code.changesOf(wordOfPath(cited), 'file')
  const paths = unique(rows.map(({ path }) => path)).filter(isMeant)
  const standing = paths.filter((path) => code.history.has(path))
  if (!isBare && paths.includes(cited) && standing.length === 0) return traceFile(code, cited)
  if (standing.length > 0)
    return standing.length === 1 ? { state: 'present', path: standing[0]! } : null
  // Most likely an example's. Only a file of code is cited by the end of its path.
  if (!grammarOf(cited)) return null
  return paths[0] && paths.length <= MOST_FILES ? traceFile(code, paths[0]) : null
}

/** `near` are the files that the entry cites, by all their names. */
export async function bindDefinition(
  code: Code,
  citation: Citation,
  near: string[],
): Promise<Fate | null> {
  const sought = parseDefinitionName(citation.definition!)
  const isNear = (path: string): boolean => near.some((cited) => `${path}/`.startsWith(`${cited}/`))
  const all = await pathsOf(code, sought)
  if (all.length === 0 || (await isAnotherLibrary(code, citation))) return null
  const paths = all.length > MOST_FILES ? all.filter(isNear) : all
  const isMeant = (found: PlacedDefinition): boolean =>
    isLikelyMeant(citation, found, isNear(found.path))

  const standing = await findAtHead(code, sought, paths)
  if (standing.length > 0) {
    const meant = standing.filter(isMeant)
    const ofSource = meant.filter(({ path }) => roleOf(path) === 'source')
    const [best, ...others] =
      [meant.filter(({ path }) => isNear(path)), ofSource, meant].find(
        ({ length }) => length > 0,
      ) ?? []
    return best && (others.length === 0 || isNear(best.path)) ? present(best) : null
  }
  const removed = await findRemoval(code, sought, paths)
  if (!removed || !isMeant(removed)) return null
  // What the code still uses is defined somewhere, if only in a library.
  if (!sought.owner && (await isStillUsed(code, sought.name))) return null
  if (!citation.isInProse && (await isInnerDetail(code, removed))) return null
  return fateOfRemoved(code, removed)
}

/** An example shows helpers and variables of its own, and nobody would look for them. */
async function isInnerDetail(
  code: Code,
  { name, kind, lines, path, commit }: Removed,
): Promise<boolean> {
  if (/^_[^_]/.test(name) || (kind === 'value' && /^\p{Ll}/u.test(name))) return true
  return (await code.definitionsAt(`${commit}^`, path)).some(
    (outer) => outer.kind === 'function' && outer.lines[0] < lines[0] && outer.lines[1] >= lines[1],
  )
}

/** Examples are full of plain words and of variables, which some file defines by chance. */
function isLikelyMeant(citation: Citation, found: PlacedDefinition, isNear: boolean): boolean {
  const { isInProse, isCalled, definition } = citation
  if (definition!.includes('.')) return true
  if (roleOf(found.path) !== 'source' && !isNear && !isInProse) return false
  const isField = found.kind === 'value' && found.owner !== null
  if (isCompound(found.name)) return !isField || isInProse || isNear
  if (isNear) return isInProse || found.kind !== 'value'
  if (roleOf(found.path) !== 'source' || found.owner !== null || !isInProse) return false
  return found.kind === 'type' || (found.kind === 'function' && isCalled)
}

async function isAnotherLibrary(code: Code, { importedFrom }: Citation): Promise<boolean> {
  if (!importedFrom || /^[.~#]|^@\//.test(importedFrom)) return false
  const root = importedFrom.replace(/^@[^/]+\//, '').split(/[./]/)[0]!
  return (await code.changesOf(root, 'file')).length === 0
}

async function isStillUsed(code: Code, name: string): Promise<boolean> {
  const paths = (await code.filesWith(name)).filter(
    (path) => grammarOf(path) && roleOf(path) === 'source',
  )
  for (const path of paths.slice(0, MOST_FILES))
    if ((await code.outlineAt(code.history.head, path))?.tokens.includes(name)) return true
  return paths.length > MOST_FILES
}
