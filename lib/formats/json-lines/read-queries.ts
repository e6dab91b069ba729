import type { Problem, SourceFile } from '../format'
import { createProblemLog } from '../reading/problem-log'
import { readLines } from '../reading/read-lines'

export interface QueryLine {
  /** As the line gave it. */
  id: string | number | null
  title: string
  body: string
  labels: string[]
  type: string
  createdAt: Date | null
}

/** Reads the queries of `cairn rank`, which look like issues. */
export function readQueries(file: SourceFile): {
  queries: QueryLine[]
  problems: Problem[]
  isComplete: boolean
} {
  const log = createProblemLog()
  const queries = readLines('issues', [file], log, (fields): QueryLine => {
    const id = fields.value('id')
    return {
      id: typeof id === 'number' ? id : fields.id('id'),
      title: fields.line('title'),
      body: fields.text('body', 'description'),
      labels: fields.list('labels'),
      type: fields.line('type'),
      createdAt: fields.date('createdAt'),
    }
  })
  const isComplete =
    log.skipped.issues === 0 && log.problems.every(({ severity }) => severity !== 'error')
  return { queries, problems: log.problems, isComplete }
}
