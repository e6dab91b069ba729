// Measures `cairn import` on made-up issues at two sizes, in each format that holds many:
// npm run bench:import -- [SMALL LARGE]
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import Papa from 'papaparse'
import { table } from '@/lib/cli/table'
import { CLI } from '../start-server'
import { peakMegabytes, REPORT_MEMORY } from './figures'

interface Issue {
  id: string
  title: string
  description: string
  status: string
  createdAt: string
}

const [small = 10_000, large = 100_000] = process.argv.slice(2).map(Number)
const WORDS_IN_A_BODY = 150

const asLines = (records: object[]): string =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('')

const FILES: Record<string, (issues: Issue[]) => string> = {
  'issues.jsonl': asLines,
  'worklog-data.jsonl': (issues) =>
    asLines(
      issues.flatMap((data) => [
        { type: 'workitem', data },
        {
          type: 'comment',
          data: { id: `${data.id}-C1`, workItemId: data.id, comment: data.title },
        },
      ]),
    ),
  'issues.json': (issues) => JSON.stringify(issues.map((issue, number) => ({ ...issue, number }))),
  'jira.csv': (issues) => Papa.unparse(issues),
}

const rows = Object.entries(FILES).flatMap(([name, print]) => {
  const [baseline, result] = [small, large].map((count) => ({
    count,
    ...measure(name, print(makeIssues(count)), count),
  }))
  return [baseline!, result!].map(({ count, seconds, megabytes }) => [
    name,
    count,
    seconds.toFixed(1),
    (seconds / count / (baseline!.seconds / small)).toFixed(2),
    megabytes.toFixed(0),
  ])
})
console.log(
  table([['File', 'Issues', 'Seconds', 'Time an issue, to the smaller', 'Peak MB'], ...rows]),
)

function makeIssues(count: number): Issue[] {
  let seed = 1
  const word = (): string => {
    seed = (seed * 48_271) % 2_147_483_647
    return (seed % 20_000).toString(36).padEnd(6, 'e')
  }
  const words = (length: number): string => Array.from({ length }, word).join(' ')
  return Array.from({ length: count }, (_, at) => ({
    id: `SHOP-${at + 1}`,
    title: words(8),
    description: words(WORDS_IN_A_BODY),
    status: at % 4 === 0 ? 'open' : 'closed',
    createdAt: new Date(Date.UTC(2020, 0, 1, at)).toISOString(),
  }))
}

function measure(
  name: string,
  text: string,
  count: number,
): { seconds: number; megabytes: number } {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cairn-bench-'))
  try {
    fs.writeFileSync(path.join(folder, name), text)
    const env = { ...process.env, CAIRN_DATA_DIR: path.join(folder, 'data'), DATABASE_URL: '' }
    const start = performance.now()
    const { stdout, stderr } = spawnSync(
      process.execPath,
      [...REPORT_MEMORY, CLI, 'import', name, '--json'],
      { cwd: folder, env, encoding: 'utf8' },
    )
    const seconds = (performance.now() - start) / 1000
    const { issues } = JSON.parse(stdout || '{}') as { issues?: { created: number } }
    if (issues?.created !== count) throw new Error(`${name} did not import whole: ${stderr}`)
    return { seconds, megabytes: peakMegabytes(stderr) }
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
  }
}
