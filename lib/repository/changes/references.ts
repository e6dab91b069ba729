// What a message or a branch's name may refer to. Whether an issue has such an id is asked later.

export interface Reference {
  kind: 'closes' | 'mentions' | 'reverts'
  target: string
}

const MAX_ID_LENGTH = 80
/** The most parts that an id inside a longer name has, as `my-shop-x7k` has three. */
const MAX_ID_PARTS = 4

const NAMED = new RegExp(
  [
    /https?:\/\/[^\s/]+\/(?:[\w.-]+\/){0,3}?(?<site>[\w.-]+\/[\w.-]+)\/(?:-\/)?issues\/(?<inSite>\d+)/,
    /https?:\/\/\S+?\/(?:browse|ticket)\/(?<browsed>[a-z0-9-]+)/,
    // Any other address, and a pull request, name no issue.
    /https?:\/\/\S+|\b(?:pull request|pull|PR) ?#\d+/,
    /(?<![\w./-])(?<repository>[\w.-]+\/[\w.-]+)#(?<inRepository>\d+)\b/,
    /(?:\b(?:issue|ticket|bug|trac)s?:?[ -]?#?|(?<![\w&])#)(?<number>\d+)\b(?!\.\d)/,
    /(?<![a-z0-9])(?<name>[a-z0-9]+(?:[-_][a-z0-9]+)+(?:\.\d+)*)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
)
const CLOSING = /\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? +(?:for +)?\[?$/i
const DENIED = /(?:\bnot|n't|\bpartial(?:ly)?|\bpartly) +\w+:? +(?:for +)?\[?$/i
const NEXT_IN_LIST = /^(?:,? +(?:and|&) +|, *| +)$/
const PARTIAL_REVERT = /\b(?:partial(?:ly)?|partly)\s+revert|\breverts? (?:a )?parts? of\b/i
const NUMBERED_BRANCH =
  /(?:^|\/)(?:(?:issues?|bug|bugfix|fix|ticket|gh)[-_]?)?(\d+)(?![-_]\d|[a-z0-9.])/gi

/** The issues that a message may name. `ownName` is the repository's, such as owner/name. */
export function issuesInMessage(message: string, ownName: string | null): Reference[] {
  const references: Reference[] = []
  let closingEndsAt: number | null = null
  for (const { 0: text, index, groups = {} } of message.matchAll(NAMED)) {
    const before = message.slice(Math.max(index - 40, 0), index)
    const closes: boolean =
      (CLOSING.test(before) && !DENIED.test(before)) ||
      (closingEndsAt !== null && NEXT_IN_LIST.test(message.slice(closingEndsAt, index)))
    closingEndsAt = closes ? index + text.length : null
    for (const target of targetsOf(groups, ownName))
      references.push({ kind: closes ? 'closes' : 'mentions', target })
  }
  return references
}

/** Such as `12-slow-export`, `fix/issue-12` or `feature/SHOP-12-export`. */
export function issuesInBranch(branch: string): Reference[] {
  const names = branch.toLowerCase().split('/')
  const isRelease = /^releases?$/.test(names[0]!)
  const numbers = isRelease ? [] : [...branch.matchAll(NUMBERED_BRANCH)].map((match) => match[1]!)
  return [...numbers, ...names.flatMap((name) => idsWithin(name, () => true))].map((target) => ({
    kind: 'mentions',
    target,
  }))
}

/** The commits and pull requests that a message says it undoes. */
export function revertsIn(subject: string, body: string): Reference[] {
  const commits = `${subject}\n${body}`.matchAll(/\breverts?(?:\s+commit)?\s+([0-9a-f]{7,64})\b/gi)
  const pullRequest =
    /^Reverts [\w./-]*(#\d{1,9})\b/m.exec(body) ??
    /^Revert "(?!Revert ).*\((#\d{1,9})\)"/.exec(subject)
  return [...commits, ...(pullRequest ? [pullRequest] : [])]
    .filter(({ input, index }) => !/(?:\bnot|n't) $/i.test(input.slice(0, index).slice(-5)))
    .map((match) => ({ kind: 'reverts', target: match[1]!.toLowerCase() }))
}

/** The title of the change that this one undoes. To reapply a change is to undo its revert. */
export function revertedTitle(title: string): string | null {
  const [, reapply, quoted] = /^(?:Revert|(Reapply)):? "(.+)"/i.exec(title) ?? []
  return reapply ? `Revert "${quoted}"` : (quoted ?? null)
}

/** Whether a revert's own words, and not a title that it quotes, say that it leaves some in place. */
export function revertsOnlyPart({ title, body }: { title: string; body: string }): boolean {
  return PARTIAL_REVERT.test(`${title}\n${body}`.replace(/".*"/g, ''))
}

function targetsOf(groups: Record<string, string | undefined>, ownName: string | null): string[] {
  const repository = (groups.site ?? groups.repository)?.toLowerCase()
  const number = groups.inSite ?? groups.inRepository ?? groups.number
  if (number) return [repository && repository !== ownName ? `${repository}#${number}` : number]
  if (groups.browsed) return [groups.browsed.toLowerCase()]
  const name = groups.name?.toLowerCase()
  if (!name || name.length > MAX_ID_LENGTH) return []
  // A beads id may have no digit. Names in code, such as `max_size`, would only fill the table.
  const mayBeId = !name.includes('_') || /_\d{6}/.test(name)
  return [...(mayBeId ? [name] : []), ...idsWithin(name, (last) => /\d/.test(last))]
}

/** A name, and the runs of its parts that may be an id. */
function idsWithin(name: string, mayEndId: (part: string) => boolean): string[] {
  const ids = /_\d{6}/.test(name) ? [name] : []
  for (const parts of name.split('_').map((piece) => piece.split('-'))) {
    for (let end = 2; end <= parts.length; end += 1) {
      if (!mayEndId(parts[end - 1]!)) continue
      for (let start = Math.max(end - MAX_ID_PARTS, 0); start <= end - 2; start += 1)
        ids.push(parts.slice(start, end).join('-'))
    }
  }
  return ids.filter((id) => id.length <= MAX_ID_LENGTH)
}
