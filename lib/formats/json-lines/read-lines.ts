import type { ProblemLog, Records, SourceFile } from '../format'
import { Fields } from '../reading/fields'
import { parseJsonLines } from '../reading/json'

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
    return items.flatMap(({ line, read }) =>
      log.record(type, { file, line }, () => readRecord(new Fields(read(), { file, line }, log))),
    )
  }
  return files.flatMap((file) => log.file(file, (text) => readFile(file.label, text)) ?? [])
}
