// One entry's anchors, from its text, its earlier anchors and the code.
import { hashOf } from '@/lib/core/hash'
import type { Anchor } from '@/lib/db/records/anchor'
import { parsePlace } from '@/lib/model/code-place'
import type { Code } from '@/lib/repository/names/code'
import { likenessOf, tokensOf } from '@/lib/repository/names/compare-code'
import {
  parseDefinitionName,
  traceDefinition,
  type Sought,
} from '@/lib/repository/names/trace-definition'
import { traceFile, type Fate } from '@/lib/repository/names/trace-file'
import { bindDefinition, bindFile, mayBeAnchor } from './bind-citation'
import type { Citation } from './citations'

export type FoundAnchor = Omit<Anchor, 'entryId' | 'projectId'>

export interface Cited {
  citations: Citation[]
  /** Whether a commit is the fix that the entry tells of. */
  isOwnFix(commit: string): Promise<boolean>
}

/** A definition has changed a great deal if less than this is left of it. */
const LEAST_LIKENESS = 0.5
/** Any edit is a great deal of fewer tokens than this. */
const LEAST_TOKENS = 20

const UNBOUND = {
  state: 'unknown',
  path: null,
  definition: null,
  commit: null,
  successor: null,
  basePath: null,
  baseCommit: null,
} as const
const UNTOUCHED = { target: null, isRemoved: false, acceptedCommit: null }

export async function resolveAnchors(
  code: Code,
  cited: Cited,
  earlier: FoundAnchor[],
): Promise<FoundAnchor[]> {
  const earlierByName = new Map(earlier.map((anchor) => [anchor.name, anchor]))
  const anchors = new Map<string, FoundAnchor>()
  for (const anchor of earlier.filter(({ target }) => target))
    anchors.set(anchor.name, await withFate(code, anchor, await followTarget(code, anchor)))

  const near: string[] = []
  // Files first, since they tell which of several definitions is meant.
  const citations = cited.citations.toSorted(
    (a, b) => Number(!!a.definition) - Number(!!b.definition),
  )
  const knownRemovals = new Set<string>()
  for (const citation of citations.filter((each) => !anchors.has(each.name) && mayBeAnchor(each))) {
    const { name, word } = citation
    const anchor = earlierByName.get(name) ?? {
      name,
      wordHash: hashOf(word),
      ...UNBOUND,
      ...UNTOUCHED,
    }
    const fate = await fateOf(code, citation, anchor, near)
    if (fate && !citation.definition) near.push(citation.path!, fate.path)
    if (fate?.state === 'gone' && citation.isSaidToBeGone) knownRemovals.add(fate.commit)
    const isHistory =
      fate && fate.state !== 'present' && (await isToldAsHistory(cited, citation, fate))
    anchors.set(name, await withFate(code, anchor, isHistory ? null : fate))
  }
  // An entry that tells of one removal knows of what went with it.
  for (const anchor of anchors.values())
    if (!anchor.target && !anchor.basePath && knownRemovals.has(anchor.commit!))
      Object.assign(anchor, UNBOUND)
  // It stays removed if the text comes to cite it again.
  for (const anchor of earlier.filter(({ name, isRemoved }) => isRemoved && !anchors.has(name)))
    anchors.set(anchor.name, { ...anchor, ...UNBOUND })
  const named = Array.from(anchors.values(), (anchor) =>
    isMereWord(anchor) ? { ...anchor, name: anchor.wordHash } : anchor,
  )
  return [...new Map(named.map((anchor) => [anchor.name, anchor])).values()]
}

/** It is kept only so that the entry is looked at again if the code comes to define it. */
function isMereWord({ state, target, isRemoved, acceptedCommit }: FoundAnchor): boolean {
  return state === 'unknown' && !target && !isRemoved && !acceptedCommit
}

async function fateOf(
  code: Code,
  citation: Citation,
  anchor: FoundAnchor,
  near: string[],
): Promise<Fate | null> {
  const { path, definition } = citation
  if (!definition) {
    // Of several files of one name, it stays with the one that it was tied to.
    const known = anchor.basePath && (await traceFile(code, anchor.basePath))
    if (!known || code.history.has(path!)) return bindFile(code, path!)
    const stillFits = known.state === 'moved' && `/${known.path}`.endsWith(`/${path}`)
    return stillFits ? { state: 'present', path: known.path } : known
  }
  const file = path ? await bindFile(code, path) : null
  if (path && !file) return null
  const base = anchor.basePath && { path: anchor.basePath, commit: anchor.baseCommit! }
  const fate =
    (base && (await traceDefinition(code, soughtBy(anchor, definition), base))) ||
    (await bindDefinition(code, citation, file ? [file.path] : near))
  if (fate?.state !== 'present' || file?.state !== 'present' || fate.path === file.path) return fate
  // It is cited with a file that it has left.
  const rows = await code.changesOf(citation.word, 'definition')
  const commit = rows.find((row) => row.isRemoved && row.path === file.path)?.commit
  const successor = citation.name.replace(path!, fate.path)
  return commit ? { ...fate, state: 'moved', commit, successor } : fate
}

/** A bare name is followed under any owner. A method that was inherited is followed in its base class. */
function soughtBy({ state, definition }: FoundAnchor, cited: string): Sought {
  const isStanding = state === 'present' || state === 'changed'
  return parseDefinitionName(cited.includes('.') && isStanding ? definition! : cited)
}

async function followTarget(code: Code, anchor: FoundAnchor): Promise<Fate | null> {
  const { target, basePath, baseCommit } = anchor
  const { path, definition } = parsePlace(target!)
  const fate = definition
    ? await traceDefinition(code, parseDefinitionName(definition), {
        path: basePath ?? path,
        commit: baseCommit ?? code.history.head,
      })
    : await traceFile(code, path)
  // The entry's text does not say where it is, so a move outdates nothing.
  return fate?.state === 'moved'
    ? { state: 'present', path: fate.path, definition: fate.definition }
    : fate
}

async function isToldAsHistory(
  { isOwnFix }: Cited,
  { isCurrent, isSaidToBeGone }: Citation,
  { commit }: { commit: string },
): Promise<boolean> {
  return isSaidToBeGone || !isCurrent || isOwnFix(commit)
}

async function withFate(code: Code, anchor: FoundAnchor, fate: Fate | null): Promise<FoundAnchor> {
  if (!fate) return { ...anchor, ...UNBOUND }
  const { head } = code.history
  const definition = fate.definition ?? null
  const found = { ...anchor, commit: null, successor: null, ...fate, definition }
  if (fate.state !== 'present') return found
  const isBased = definition && anchor.baseCommit && (await code.isInHistory(anchor.baseCommit))
  if (!isBased) return { ...found, basePath: fate.path, baseCommit: head }
  return (await hasChangedMuch(code, found))
    ? { ...found, state: 'changed', commit: await code.lastChangeOf(fate.path) }
    : found
}

async function hasChangedMuch(code: Code, anchor: FoundAnchor): Promise<boolean> {
  const { path, definition, basePath, baseCommit } = anchor
  if (path === basePath && !(await code.history.differs(baseCommit!, path!))) return false
  const before = await tokensOf(code, baseCommit!, basePath!, definition!)
  const now = await tokensOf(code, code.history.head, path!, definition!)
  if (!before || !now || Math.max(before.length, now.length) < LEAST_TOKENS) return false
  return likenessOf(before, now) < LEAST_LIKENESS
}
