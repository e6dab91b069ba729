import { unique } from '@/lib/core/lists'
import { fullNameOf, type Definition, type PlacedDefinition } from '@/lib/model/definition'
import type { Code } from './code'
import { tokensOf } from './compare-code'
import { nameDefinedIn } from './defined-in-line'
import { findSuccessor } from './find-successor'
import type { Fate } from './trace-file'

/** With no owner, a definition of any owner will do. */
export type Sought = Pick<Definition, 'name' | 'owner'>

export interface Removed extends PlacedDefinition {
  commit: string
}

const MOST_REMOVALS = 8
const MOST_BASES = 4
const TOKENS_OF_A_HEADING = 20

export function parseDefinitionName(fullName: string): Sought {
  const parts = fullName.split('.')
  return { name: parts.at(-1)!, owner: parts.at(-2) ?? null }
}

export function fits(sought: Sought, { name, owner }: Definition): boolean {
  return name === sought.name && (sought.owner === null || owner === sought.owner)
}

/** Every file that may define it, or may once have. */
export async function pathsOf(code: Code, { name, owner }: Sought): Promise<string[]> {
  const paths = unique((await code.changesOf(name, 'definition')).map(({ path }) => path))
  if (!owner) return paths
  const ofOwner = (await code.changesOf(owner, 'definition')).map(({ path }) => path)
  // In these languages a method may stand in another file than its type.
  return paths.filter(
    (path) => ofOwner.includes(path) || (ofOwner[0] && /\.(?:go|rs|js)$/.test(path)),
  )
}

export async function findAtHead(
  code: Code,
  sought: Sought,
  paths: string[],
): Promise<PlacedDefinition[]> {
  const found: PlacedDefinition[] = []
  for (const path of paths.filter((each) => code.history.has(each))) {
    const definition = await findIn(code, code.history.head, path, sought)
    if (definition) found.push({ ...definition, path })
  }
  return found
}

/** The last time that one of these files lost it. */
export async function findRemoval(
  code: Code,
  sought: Sought,
  paths: string[],
): Promise<Removed | null> {
  // When its type is renamed, a method's own line stays as it is.
  const rows = [
    ...(await code.changesOf(sought.name, 'definition')),
    ...(sought.owner ? await code.changesOf(sought.owner, 'definition') : []),
  ]
  const removals = rows
    .filter(({ isRemoved, path }) => isRemoved && paths.includes(path))
    .sort((a, b) => b.position - a.position)
  for (const { commit, path } of removals.slice(0, MOST_REMOVALS)) {
    if (!(await code.isInHistory(commit))) continue
    const before = await findIn(code, `${commit}^`, path, sought)
    if (before && !(await findIn(code, commit, path, sought))) return { ...before, path, commit }
  }
  return null
}

/** A definition that keeps its name in another type has only moved. */
export async function fateOfRemoved(code: Code, removed: Removed): Promise<Fate> {
  const { path, commit } = removed
  const inherited = await findInherited(code, removed)
  if (inherited) return present(inherited)
  const next = await findSuccessor(code, removed)
  if (next?.name === removed.name) {
    const definition = fullNameOf(next)
    return { state: 'moved', path: next.path, definition, commit, successor: definition }
  }
  return {
    state: 'gone',
    path,
    definition: fullNameOf(removed),
    commit,
    successor:
      next &&
      (next.owner && removed.owner && next.owner !== removed.owner ? fullNameOf(next) : next.name),
  }
}

/** Follows one definition from where it was at a commit. Its namesakes of that time are other things. */
export async function traceDefinition(
  code: Code,
  sought: Sought,
  base: { path: string; commit: string },
): Promise<Fate | null> {
  const [stayed] = await findAtHead(code, sought, [base.path])
  if (stayed) return present(stayed)
  const paths = [base.path]
  for (const path of await pathsOf(code, sought))
    if (path !== base.path && !(await findIn(code, base.commit, path, sought))) paths.push(path)
  const [moved] = await findAtHead(code, sought, paths)
  if (moved) return present(moved)

  const removed = await findRemoval(code, sought, paths)
  if (removed) return fateOfRemoved(code, removed)
  // The patterns miss a definition now and then.
  const before =
    (await code.isInHistory(base.commit)) && (await findIn(code, base.commit, base.path, sought))
  if (!before) return null
  if (await seemsToDefine(code, base.path, before)) return present({ ...before, path: base.path })
  return fateOfRemoved(code, {
    ...before,
    path: base.path,
    commit: await code.lastChangeOf(base.path),
  })
}

/** A syntax error can hide a definition from the parser, and does not remove it. */
async function seemsToDefine(
  code: Code,
  path: string,
  { name, owner }: Definition,
): Promise<boolean> {
  const { head } = code.history
  if (
    (await code.definitionsAt(head, path)).some(
      (each) => each.name === name && each.owner !== owner,
    )
  )
    return false
  return (await code.textAt(head, path))
    .split('\n')
    .some((line) => nameDefinedIn(line, path) === name)
}

/** A method that a base class has is called as before. */
async function findInherited(
  code: Code,
  { name, owner }: Sought,
  depth = 1,
): Promise<PlacedDefinition | null> {
  if (!owner || depth > MOST_BASES) return null
  const type = { name: owner, owner: null }
  const [found] = await findAtHead(code, type, await pathsOf(code, type))
  const tokens = found && (await tokensOf(code, code.history.head, found.path, fullNameOf(found)))
  const heading = (tokens ?? [])
    .slice(0, TOKENS_OF_A_HEADING)
    .join(' ')
    .split(/\{| def /)[0]!
  for (const base of unique(heading.match(/\b\p{Lu}\w+/gu) ?? [])) {
    if (base === owner) continue
    const sought = { name, owner: base }
    const [own] = await findAtHead(code, sought, await pathsOf(code, sought))
    const inherited = own ?? (await findInherited(code, sought, depth + 1))
    if (inherited) return inherited
  }
  return null
}

export function present(definition: PlacedDefinition): Fate {
  return { state: 'present', path: definition.path, definition: fullNameOf(definition) }
}

async function findIn(
  code: Code,
  rev: string,
  path: string,
  sought: Sought,
): Promise<Definition | undefined> {
  const fitting = (await code.definitionsAt(rev, path)).filter((each) => fits(sought, each))
  return fitting.find(({ owner }) => owner === sought.owner) ?? fitting[0]
}
