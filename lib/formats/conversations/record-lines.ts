import type { JsonObject } from '../format'
import { isObject, parseJsonLines } from '../reading/json'
import { UnreadableError } from '../reading/unreadable-error'

/** The objects of a log. A damaged line, such as the last of a live session, gets a warning. */
export function recordLines(
  text: string,
  warn: (line: number, message: string) => void,
): JsonObject[] {
  return parseJsonLines(text).flatMap(({ line, read }) => {
    try {
      const record = read()
      return isObject(record) ? [record] : []
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error
      warn(line, `${error.message} The line was skipped.`)
      return []
    }
  })
}

export function objectAt(record: JsonObject, name: string): JsonObject {
  const value = record[name]
  return isObject(value) ? value : {}
}

export function textAt(record: JsonObject, name: string): string {
  const value = record[name]
  return typeof value === 'string' ? value : ''
}

export function objectsAt(record: JsonObject, name: string): JsonObject[] {
  return [record[name]].flat().filter(isObject)
}
