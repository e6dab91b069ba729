// The part of a commit that concerns one anchor.
import { unique } from '@/lib/core/lists'
import { redact } from '@/lib/core/secrets/redact'
import { counted } from '@/lib/core/wording'
import type { Anchor } from '@/lib/db/records/anchor'
import { fullNameOf } from '@/lib/model/definition'
import { gitWithInput } from '@/lib/repository/git'
import { resolve } from '@/lib/repository/history'
import type { Code } from '@/lib/repository/names/code'
import { isCompound, nameDefinedIn } from '@/lib/repository/names/defined-in-line'
import { diffPlaces, headerOf, type PlaceAt } from '@/lib/repository/names/diff-places'
import { fits, parseDefinitionName } from '@/lib/repository/names/trace-definition'

/** Of what was removed with nothing in its place, the start is enough. */
const MOST_LINES = { removed: 25, replaced: 120 }
const MOST_USES = 3
/** A longer hunk is about something else. */
const LINES_OF_A_USE = 16

/** In git's form, with secrets masked. */
export async function diffOfAnchor(code: Code, anchor: Anchor): Promise<string> {
  const { name, state, definition, successor } = anchor
  const [path, commit] = [anchor.path!, anchor.commit!]
  if (state === 'changed') {
    const before = { rev: anchor.baseCommit!, path: anchor.basePath!, definition }
    return shortDiff(code, before, { rev: code.history.head, path, definition })
  }
  const parent = await resolve(code.history.folder, `${commit}^`)
  if (!parent) return ''
  if (!definition) {
    if (state === 'gone') return shortDiff(code, { rev: parent, path, definition }, null)
    const renamed = [...(await code.renamesIn(commit)).keys()]
    const from = renamed.find((old) => `/${old}`.endsWith(`/${name}`)) ?? name
    return `${headerOf(from, path).join('\n')}\n`
  }

  const old = state === 'gone' ? definition : name.split(/::?|#/).at(-1)!
  const next = state === 'gone' ? successor : definition
  const before = await findSide(code, anchor, old, parent)
  if (!before) return ''
  const after = next ? await findSide(code, anchor, next, commit) : null
  const word = parseDefinitionName(old).name
  const uses = state === 'gone' && isCompound(word) ? await usesIn(code, parent, commit, word) : ''
  return (await shortDiff(code, before, after)) + uses
}

async function shortDiff(code: Code, before: PlaceAt, after: PlaceAt | null): Promise<string> {
  const lines = (await diffPlaces(code, before, after)).trimEnd().split('\n')
  const most = after ? MOST_LINES.replaced : MOST_LINES.removed
  // A folder has no text, and so only a header.
  if (lines.length === 1) return ''
  const rest = lines.length > most ? [`… and ${counted(lines.length - most, 'more line')}`] : []
  return [...lines.slice(0, most), ...rest, ''].join('\n')
}

/** Where a definition was just before the anchor's commit, or just after it. */
async function findSide(
  code: Code,
  { path, commit, state, definition }: Anchor,
  name: string,
  rev: string,
): Promise<PlaceAt | null> {
  const sought = parseDefinitionName(name)
  const rows = (await code.changesOf(sought.name, 'definition')).filter(
    (row) => row.commit === commit && row.isRemoved === (rev !== commit),
  )
  const touched = rows.map((row) => row.path)
  const isThere = state === 'gone' && (rev !== commit || touched.includes(path!))
  const { owner } = parseDefinitionName(definition!)
  for (const each of unique(isThere ? [path!, ...touched] : [...touched, path!])) {
    const fitting = (await code.definitionsAt(rev, each)).filter((found) => fits(sought, found))
    const found = fitting.find((one) => one.owner === owner) ?? fitting[0]
    if (found) return { rev, path: each, definition: fullNameOf(found) }
  }
  return null
}

/** A few places where the commit put something else for a use of the name. */
async function usesIn(code: Code, parent: string, commit: string, word: string): Promise<string> {
  const options = ['-p', '-U1', '--relative', '--no-commit-id', '--find-renames', `-S${word}`]
  const patch = await gitWithInput(
    code.history.folder,
    ['diff-tree', '--stdin', '--diff-filter=MR', ...options],
    [`${commit} ${parent}`],
    // A partial clone lacks the old contents.
  ).catch(() => '')
  const uses: string[] = []
  for (const file of patch.split(/^(?=diff --git )/m)) {
    if (uses.length === MOST_USES) break
    const [head = '', ...hunks] = redact(file).split(/^@@.*\n/m)
    const header = head.split('\n')[0]!
    const use = hunks.find((hunk) => {
      const lines = hunk.split('\n')
      const lost = lines.filter(
        (line) => line[0] === '-' && line.split(/[^\p{L}\p{N}_$]/u).includes(word),
      )
      return (
        lines.length <= LINES_OF_A_USE &&
        lines.some((line) => line[0] === '+') &&
        lost.length > 0 &&
        lost.every((line) => nameDefinedIn(line.slice(1), header) !== word)
      )
    })
    if (use) uses.push(`${header}\n${use}`)
  }
  return uses.join('')
}
