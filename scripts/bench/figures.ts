import { table } from '@/lib/cli/table'
import { sum } from '@/lib/core/lists'

export function mean(values: (number | boolean)[]): number {
  return sum(values.map(Number)) / values.length
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!
}

/** Where the first right answer is, counting from 1. */
export function positionOf(answers: string[], keys: string[]): number {
  return keys.findIndex((key) => answers.includes(key)) + 1 || Infinity
}

export function recallAt(count: number, positions: number[]): number {
  return mean(positions.map((position) => position <= count))
}

export function timed<Result>(work: () => Result): { result: Result; ms: number } {
  const start = performance.now()
  const result = work()
  return { result, ms: performance.now() - start }
}

export function percent(share: number): string {
  return Number.isNaN(share) ? '' : `${(100 * share).toFixed(1)}%`
}

export function printTable(title: string, rows: (string | number)[][]): void {
  console.log(`\n${title}\n${table(rows)}`)
}
