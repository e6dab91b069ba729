// Files that look as if they held knowledge, and that an import does not read.
import { groupBy } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import type { Problem } from './format'
import { FORMATS } from './formats'
import { DOCUMENT } from './reading/markup'

export interface UnreadFile {
  file: string
  reason: string
}

const OTHER_KINDS: [RegExp, string][] = [
  [/(?:^|\/)run-?books?\//i, 'Runbooks are steps to follow, and are not read.'],
  [
    /(?:^|\/)memory[-_]bank\//i,
    'A memory bank is an agent’s notes on the state of its work, and is not read.',
  ],
  [
    /(?:^|\/)(?:decisions|adrs?|decision[-_]log|architecture[-_]decisions)\.\w+$/i,
    'Decisions are read one to a file, and this file may hold several.',
  ],
]

/** Null for a file that nobody would expect to be read. `text` is there if the file was opened. */
export function whyUnread(path: string, text?: string): string | null {
  const other = DOCUMENT.test(path) && OTHER_KINDS.find(([pattern]) => pattern.test(path))
  if (other) return other[1]
  return FORMATS.map((format) => format.whyUnread?.(path, text)).find(Boolean) ?? null
}

/** One note for all the files of a folder that have the same reason. */
export function noteUnread(files: UnreadFile[]): Problem[] {
  const groups = groupBy(files, ({ file, reason }) => `${file.replace(/[^/]*$/, '')} ${reason}`)
  return Array.from(groups.values(), (group) => {
    const { file, reason } = group.reduce((a, b) => (b.file < a.file ? b : a))
    const others = ` The same goes for ${counted(group.length - 1, 'other')} in its folder.`
    return { file, line: 1, severity: 'unread', message: reason + (group.length > 1 ? others : '') }
  })
}
