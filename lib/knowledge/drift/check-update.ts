// Nothing that a model says is taken on trust: its quotes and its edits are looked up.
import { oneLine, shorten } from '@/lib/core/wording'
import type { Entry } from '@/lib/db/records/entry'
import { followText } from '@/lib/knowledge/entries/derive-again'
import { entryContentSchema } from '@/lib/knowledge/entries/entry-schemas'
import type { Evidence } from '@/lib/knowledge/proposals/proposal-model'
import { changedFields, pickContent, type EntryContent } from '@/lib/model/entry'

export const EDITABLE_FIELDS = [
  'title',
  'summary',
  'appliesWhen',
  'guidance',
  'snippet',
  'body',
] as const

export interface ModelUpdate {
  edits: { field: (typeof EDITABLE_FIELDS)[number]; old: string; new: string }[]
  quotes: string[]
  explanation: string
}

export interface CommitDiff {
  commit: string
  lines: string[]
}

export type CheckedUpdate = { content: EntryContent; evidence: Evidence } | { refusal: string }

/** Anything shorter is in every diff. */
const SHORTEST_QUOTE = 8
const MOST_QUOTES = 5
const LONGEST_TEXT = 1000

export function checkUpdate(entry: Entry, diffs: CommitDiff[], update: ModelUpdate): CheckedUpdate {
  const content = pickContent(entry)
  for (const { field, old, new: replacement } of update.edits) {
    const edited = replaceWhole(content[field], old, replacement)
    if (edited === null) return refused('it edits words that the entry does not have')
    if (!entryContentSchema.shape[field].safeParse(edited).success)
      return refused(`it leaves a ${field} that cannot be saved`)
    content[field] = edited
  }
  if (changedFields(entry, content).length === 0)
    return { refusal: 'The model read the diff, and proposed no change.' }

  const found = update.quotes.map((quote) => findQuote(diffs, quote))
  if (found.includes(null)) return refused('it quotes words that are not in the diff')
  const code = found.filter((quote) => quote !== null).filter(({ isTelling }) => isTelling)
  if (code.length === 0) return refused('it quotes nothing that the diff changes')
  return {
    content: entry.body ? pickContent(followText(entry, content)) : content,
    evidence: {
      text: shorten(oneLine(storable(update.explanation)), LONGEST_TEXT),
      code: code.slice(0, MOST_QUOTES).map(({ commit, text }) => ({ commit, text })),
    },
  }
}

/** Null if the text has it nowhere, or only inside a longer word. */
function replaceWhole(text: string, old: string, replacement: string): string | null {
  if (!old.trim()) return null
  const [first, ...rest] = text.split(old)
  const joins = (left: string, right: string): boolean => /\w$/.test(left) && /^\w/.test(right)
  let [result, isFound] = [first!, false]
  for (const part of rest) {
    const isWhole = !joins(result.slice(-1), old) && !joins(old, part)
    result += (isWhole ? replacement : old) + part
    isFound ||= isWhole
  }
  return isFound ? result : null
}

/** Gives the diff's own lines, so that a reviewer sees whether they were added or removed. */
function findQuote(
  diffs: CommitDiff[],
  quote: string,
): { commit: string; text: string; isTelling: boolean } | null {
  const parts = quote.split('\n').map(oneLine).filter(Boolean)
  const has = (line: string | undefined, part: string): boolean =>
    line !== undefined &&
    (oneLine(line).includes(part) ||
      (line[0] === part[0] && oneLine(line.slice(1)).includes(part.slice(1).trim())))
  for (const { commit, lines } of diffs) {
    const start = lines.findIndex((_, at) => parts.every((part, i) => has(lines[at + i], part)))
    if (start < 0) continue
    const quoted = lines.slice(start, start + parts.length)
    const isChange = quoted.some((line) => /^(?:[-+]|moved from )/.test(line))
    const isTelling = isChange && parts.join('').length >= SHORTEST_QUOTE
    return { commit, text: shorten(quoted.join('\n'), LONGEST_TEXT), isTelling }
  }
  return null
}

function storable(text: string): string {
  return text.toWellFormed().replaceAll('\0', '')
}

function refused(why: string): CheckedUpdate {
  return { refusal: `The model’s update was refused, since ${why}.` }
}
