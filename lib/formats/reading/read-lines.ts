import type { ProblemLog, Records, SourceFile } from '../format'
import { Fields } from './fields'
import { isObject, parseJsonLines, type JsonItem } from './json'
import { UnreadableError } from './unreadable-error'

const MAX_RECORDS_WITH_ONE_ID = 20

/** Reads one record from each line of some files. A damaged line is skipped with a warning. */
export function readLines<Result>(
  type: keyof Records,
  files: SourceFile[],
  log: ProblemLog,
  readRecord: (fields: Fields) => Result,
): Result[] {
  const readFile = (file: string, text: string): Result[] => {
    const items = parseJsonLines(text)
    if (items.length === 0) log.warn({ file, line: 1 }, 'The file holds no records.')
    requireDistinctIds(items)
    return items.flatMap(({ line, read }) =>
      log.record(type, { file, line }, () => readRecord(new Fields(read(), { file, line }, log))),
    )
  }
  return files.flatMap((file) => log.file(file, (text) => readFile(file.label, text)) ?? [])
}

/** An id may repeat, as in a log of edits. One that every record of a long file has is no id. */
function requireDistinctIds(items: JsonItem[]): void {
  if (items.length <= MAX_RECORDS_WITH_ONE_ID) return
  const idOf = ({ read }: JsonItem): unknown => {
    try {
      const record = read()
      return isObject(record) ? record.id : undefined
    } catch {
      return undefined
    }
  }
  const id = idOf(items[0]!)
  if (id && items.every((item) => idOf(item) === id)) {
    throw new UnreadableError(
      `Every record has the id ${JSON.stringify(id)}, so they cannot be told apart.`,
    )
  }
}
