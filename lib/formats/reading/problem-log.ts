import type { Place, Problem, ProblemLog, Records } from '../format'
import type { Answers, DateOrder, Question } from '../questions'
import { decodeFile } from './decode'
import { UnreadableError } from './unreadable-error'

export interface FilledProblemLog extends ProblemLog {
  problems: Problem[]
  questions: Question[]
  skipped: Record<keyof Records, number>
  ordersSeen: Set<DateOrder>
  /** By file, its first date that can be read either way round. */
  openDates: Map<string, { line: number; date: string }>
}

export function createProblemLog(answers: Answers = {}): FilledProblemLog {
  const questions: Question[] = []
  const ordersSeen = new Set<DateOrder>()
  const openDates: FilledProblemLog['openDates'] = new Map()
  const problems: Problem[] = []
  const skipped = { entries: 0, issues: 0 }
  const warn = (place: Place, message: string): void => {
    problems.push({ ...place, severity: 'warning', message })
  }

  return {
    problems,
    questions,
    skipped,
    ordersSeen,
    openDates,
    answers,
    warn,
    ask: (question) => questions.push(question),
    sawOrder: (order) => ordersSeen.add(order),
    orderOf(place, date) {
      if (!openDates.has(place.file)) openDates.set(place.file, { line: place.line, date })
      if (answers.dateOrder !== 'unset') return answers.dateOrder
      warn(place, `${date} could have the day or the month first. It was left unset.`)
      return undefined
    },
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
