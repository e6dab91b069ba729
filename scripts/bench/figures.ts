import { table } from '@/lib/cli/table'
import { sum } from '@/lib/core/lists'

/** Flags for Node.js, with which a process prints its peak memory as it ends. */
export const REPORT_MEMORY = [
  '--import',
  `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`,
]

export function peakMegabytes(standardError: string): number {
  return Number(standardError.trim().split('\n').at(-1)) / 1024
}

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

export async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export function percent(share: number): string {
  return Number.isNaN(share) ? '' : `${(100 * share).toFixed(1)}%`
}

export function printTable(title: string, rows: (string | number)[][]): void {
  console.log(`\n${title}\n${table(rows)}`)
}
