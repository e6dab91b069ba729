import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import pg from 'pg'
import { appRoot } from '@/lib/core/app-root'
import { percentile, printTable } from '../figures'
import { ACTIVITIES } from './crowd'
import type { LoadFigures } from './measure'

const USUAL_ISSUES = 10_000
const IMPORTED_ISSUES = 100_000

/** On SQLite, and also on PostgreSQL if given the URL of a user who may create databases. */
export async function benchLoad(postgresUrl?: string): Promise<void> {
  await report('SQLite', async (...sizes) => measure('', sizes))
  if (postgresUrl)
    await report('PostgreSQL', (...sizes) =>
      inNewDatabase(postgresUrl, (url) => measure(url, sizes)),
    )
}

async function report(
  database: string,
  run: (size: number, importSize: number) => Promise<LoadFigures>,
): Promise<void> {
  const usual = await run(USUAL_ISSUES, IMPORTED_ISSUES)
  const large = await run(10 * USUAL_ISSUES, 0)
  const importing = usual.whileImporting!

  printTable(`Load on ${database}: median and p95 in ms, and the ratio of medians`, [
    ['', 'Usual size', 'Ten times', 'Ratio', 'Usual, importing', 'Ratio'],
    ...ACTIVITIES.map((activity) => {
      const baseline = usual.times[activity]
      const compared = [large, importing].flatMap(({ times }) => [
        spread(times[activity]),
        (percentile(times[activity], 0.5) / percentile(baseline, 0.5)).toFixed(2),
      ])
      return [activity, spread(baseline), ...compared]
    }),
  ])
  console.log(`The import of ${IMPORTED_ISSUES} issues took ${importing.seconds.toFixed(0)} s.`)
  for (const { acknowledged, refused, lost, errors } of [usual, large]) {
    console.log(
      `${acknowledged} writes, ${refused} stale edits refused, ${lost} lost, ${errors.length} errors.`,
    )
    for (const error of new Set(errors)) console.error(error)
    if (lost > 0 || errors.length > 0) process.exitCode = 1
  }
}

function spread(times: number[]): string {
  return [0.5, 0.95].map((share) => percentile(times, share).toFixed(0)).join(' / ')
}

/** In a process of its own, since the database and the accounts are set up once in a process. */
function measure(databaseUrl: string, sizes: number[]): LoadFigures {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cairn-bench-'))
  try {
    const script = path.join(appRoot(), 'dist', 'bench', 'load', 'measure.mjs')
    const env = { ...process.env, CAIRN_DATA_DIR: folder, DATABASE_URL: databaseUrl }
    const printed = execFileSync(process.execPath, [script, ...sizes.map(String)], { env })
    return JSON.parse(String(printed)) as LoadFigures
  } finally {
    fs.rmSync(folder, { recursive: true })
  }
}

async function inNewDatabase<Result>(
  serverUrl: string,
  work: (url: string) => Result,
): Promise<Result> {
  const name = `cairn_bench_${Date.now()}`
  const client = new pg.Client(serverUrl)
  await client.connect()
  try {
    await client.query(`CREATE DATABASE ${name}`)
    return work(Object.assign(new URL(serverUrl), { pathname: name }).href)
  } finally {
    await client.query(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`).finally(() => client.end())
  }
}
