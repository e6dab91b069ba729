import { groupBy } from '@/lib/core/lists'
import { conductor } from './conductor/conductor-format'
import type { Format, Problem, Records, SourceFile, StoreContents } from './format'
import { entryLines } from './json-lines/entry-lines'
import { issueLines } from './json-lines/issue-lines'
import { rashomon } from './rashomon/rashomon-format'
import { createProblemLog } from './reading/problem-log'
import { UnreadableError } from './reading/unreadable-error'
import { tiki } from './tiki/tiki-format'
import { worklog } from './worklog/worklog-format'

/** The first format to claim a file reads it, so the most particular come first. */
const FORMATS: Format[] = [tiki, conductor, rashomon, worklog, entryLines, issueLines]

export interface Store extends Records, Pick<StoreContents, 'collection'> {
  format: string
  path: string
}

export interface Reading {
  stores: Store[]
  problems: Problem[]
  /** Records too damaged to read. */
  skipped: Record<keyof Records, number>
}

/** Reads every known format in some files. Bad input becomes problems; it never throws. */
export function readFiles(files: SourceFile[]): Reading {
  const log = createProblemLog()
  const placed = files.flatMap((file) => {
    const claimed =
      claim(file) ??
      log.file(file, (text) => {
        const name = file.path.split('/').at(-1)!.replace(/\.gz$/i, '')
        for (const format of FORMATS) {
          const path = format.placeLooseFile(name, text)
          if (path) return { file: { ...file, path }, format, store: format.storeOf(path) ?? path }
        }
        const known = FORMATS.map((format) => format.label).join(', ')
        throw new UnreadableError(`This is not a format that Cairn reads (${known}).`)
      })
    return claimed ?? []
  })

  const groups = groupBy(placed, ({ format, store }) => `${format.name}:${store}`)
  const stores = Array.from(groups.values(), (group): Store => {
    const { format, store } = group[0]!
    const sorted = group.map(({ file }) => file).sort((a, b) => (a.path < b.path ? -1 : 1))
    return {
      format: format.name,
      path: store,
      entries: [],
      issues: [],
      ...format.read(sorted, log),
    }
  })
  return { stores, problems: log.problems, skipped: log.skipped }
}

function claim(file: SourceFile): { file: SourceFile; format: Format; store: string } | undefined {
  for (const format of FORMATS) {
    const store = format.storeOf(file.path)
    if (store !== null) return { file, format, store }
  }
  return undefined
}
