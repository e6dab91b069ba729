import type { Place, Problem, ProblemLog, Records } from '../format'
import { decodeFile } from './decode'
import { UnreadableError } from './unreadable-error'

interface FilledProblemLog extends ProblemLog {
  problems: Problem[]
  skipped: Record<keyof Records, number>
}

export function createProblemLog(): FilledProblemLog {
  const problems: Problem[] = []
  const skipped = { entries: 0, issues: 0 }
  const warn = (place: Place, message: string): void => {
    problems.push({ ...place, severity: 'warning', message })
  }

  return {
    problems,
    skipped,
    warn,
    file(file, read) {
      try {
        return read(
          decodeFile(file.bytes, (line, message) => warn({ file: file.label, line }, message)),
        )
      } catch (error) {
        if (!(error instanceof UnreadableError)) throw error
        const message = `${error.message} Nothing in this file was imported.`
        problems.push({ file: file.label, line: error.line ?? 1, severity: 'error', message })
        return undefined
      }
    },
    record(type, place, read) {
      try {
        return [read()]
      } catch (error) {
        if (!(error instanceof UnreadableError)) throw error
        skipped[type] += 1
        warn(place, `${error.message} The record was skipped.`)
        return []
      }
    },
  }
}
