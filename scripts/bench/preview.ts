// Times whole preview requests against the production server, over HTTP on loopback.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { OPERATOR } from '@/lib/access/actor'
import { auth } from '@/lib/access/auth'
import { createAccount } from '@/lib/access/create-account'
import { appRoot } from '@/lib/core/app-root'
import { disconnect } from '@/lib/db/client'
import { prepareDatabase } from '@/lib/db/migrate'
import { requireIssue } from '@/lib/issues/stored-issue'
import { reviseIssue } from '@/lib/issues/write-issues'
import { writeProject } from '@/lib/projects/write-project'
import { OUTPUT_KINDS } from '@/lib/reports/output-kinds'
import type { Preview } from '@/lib/reports/preview-output'
import { percentile } from './figures'
import { storeMadeUpProject } from './made-up-project'

const PREVIEWS = 100
const WARM_UPS = 20
const EDITS = 20
const MAX_WARMING_ROUNDS = 1000
const REPORT_MEMORY = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`

export interface PreviewFigures {
  medianMs: number
  p95Ms: number
  afterEditMs: number
  warmUpSeconds: number
  slowestPageWhileWarmingMs: number
  peakMegabytes: number
}

// A process for each size, since the database and the accounts are set up once in a process.
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cairn-bench-'))
Object.assign(process.env, {
  CAIRN_DATA_DIR: folder,
  DATABASE_URL: '',
  CAIRN_EMBEDDINGS: 'made-up',
  CAIRN_EMBEDDINGS_URL: '',
})
void measure(Number(process.argv[2]))
  .then((figures) => console.log(JSON.stringify(figures)))
  .finally(() => disconnect().then(() => fs.rmSync(folder, { recursive: true })))

async function measure(size: number): Promise<PreviewFigures> {
  await prepareDatabase()
  const access = await storeMadeUpProject(size)
  const cookie = await signIn()
  const server = await startServer()
  const get = async (address: string): Promise<string> => {
    const response = await fetch(`${server.url}${address}`, {
      headers: { cookie },
      redirect: 'manual',
    })
    if (!response.ok) throw new Error(`${address} answered ${response.status}`)
    return response.text()
  }
  /** As the Issue screen asks. It says whether all three were whole and hybrid. */
  const preview = async (number: number): Promise<boolean> => {
    const replies = await Promise.all(
      OUTPUT_KINDS.map((kind) =>
        get(`/api/internal/SHOP/preview?issue=SHOP-${number}&kind=${kind}`),
      ),
    )
    return replies
      .map((reply) => JSON.parse(reply) as Preview)
      .every(({ isIndexing, meaning }) => !isIndexing && meaning.status === 'on')
  }
  const timePreview = (number: number): Promise<number> =>
    timeOf(async () => {
      if (!(await preview(number))) throw new Error('A preview was not ranked by meaning')
    })

  try {
    await get('/projects/SHOP/issues')
    const pageTimes: number[] = []
    const warmUpMs = await timeOf(async () => {
      do pageTimes.push(await timeOf(() => get('/projects/SHOP/issues')))
      while (!(await preview(1)) && pageTimes.length < MAX_WARMING_ROUNDS)
    })

    const times: number[] = []
    for (let at = 0; at < WARM_UPS + PREVIEWS; at += 1) times.push(await timePreview(size - at))
    const afterEdits: number[] = []
    for (let number = size / 2; afterEdits.length < EDITS; number += 1) {
      const issue = await requireIssue(access.project.id, `SHOP-${number}`)
      await writeProject(access, (write) => reviseIssue(write, issue, { labels: ['edited'] }))
      afterEdits.push(await timePreview(number))
    }
    return {
      medianMs: percentile(times.slice(WARM_UPS), 0.5),
      p95Ms: percentile(times.slice(WARM_UPS), 0.95),
      afterEditMs: percentile(afterEdits, 0.5),
      warmUpSeconds: warmUpMs / 1000,
      slowestPageWhileWarmingMs: Math.max(...pageTimes),
      peakMegabytes: await server.stop(),
    }
  } finally {
    await server.stop()
  }
}

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

async function signIn(): Promise<string> {
  const account = { email: 'admin@example.com', password: crypto.randomUUID() }
  await createAccount(OPERATOR, { name: 'The admin', ...account }, true)
  const { headers } = await auth().api.signInEmail({ body: account, asResponse: true })
  return headers.getSetCookie()[0]!.split(';')[0]!
}

/** Stopping it gives its peak memory, in megabytes. */
async function startServer(): Promise<{ url: string; stop(): Promise<number> }> {
  const cli = path.join(appRoot(), 'dist', 'cli.mjs')
  const server = spawn(process.execPath, ['--import', REPORT_MEMORY, cli, 'serve', '--port', '0'])
  const closed = once(server, 'close')
  let errors = ''
  server.stderr.on('data', (chunk) => (errors += chunk))
  const url = await new Promise<string>((resolve, reject) => {
    server.stdout.on('data', (chunk) => {
      const address = /running at (\S+)/.exec(String(chunk))?.[1]
      if (address) resolve(address)
    })
    void closed.then(() => reject(new Error(`The server did not start: ${errors}`)))
  })
  return {
    url,
    async stop() {
      server.kill()
      await closed
      return Number(errors.trim().split('\n').at(-1)) / 1024
    },
  }
}
