// Times the reading of a repository's history: alone, under a server that is asked for pages, and
// for one new commit. The repository is only read; the commits go to a clone.
import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { OPERATOR } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import { db } from '@/lib/db/client'
import { requestJob } from '@/lib/jobs/job-queue'
import { createProject } from '@/lib/projects/create-project'
import { getHistoryStatus } from '@/lib/repository/changes/get-history-status'
import { readHistoryJob } from '@/lib/repository/changes/read-history'
import { seeJobThrough } from '@/lib/workflows/background/run-jobs'
import { connectRepository } from '@/lib/workflows/repository/connect-repository'
import { CLI, startServer } from '../start-server'
import { peakMegabytes, percentile, printTable, REPORT_MEMORY, timeOf } from './figures'
import { storeMadeUpProject } from './made-up-project'
import { inScratchInstallation } from './scratch-installation'
import { Visitor } from './visitor'

const NEW_COMMITS = 15
const IDLE_PAGES = 40
const PAUSE_BETWEEN_PAGES_MS = 200

await inScratchInstallation((folder) => measure(process.argv[2]!, folder))

async function measure(repository: string, folder: string): Promise<void> {
  // With no files checked out, there is only the history to read.
  const [large, small] = ['large', 'small'].map((name) => path.join(folder, name)) as [
    string,
    string,
  ]
  git(folder, 'clone', '--shared', '--no-checkout', path.resolve(repository), large)
  git(folder, 'init', small)
  git(small, 'commit', '--allow-empty', '--message', 'Start')
  const projects = [await connected('LARGE', large), await connected('SMALL', small)]

  const baseline = timeCommand('git', '-C', large, 'log', '--name-status')
  const read = timeCommand(
    process.execPath,
    ...REPORT_MEMORY,
    CLI,
    'issues',
    '--json',
    '--project',
    'LARGE',
  )
  const { changeCount, remaining, error } = await getHistoryStatus(projects[0]!)
  if (remaining !== 0) throw new Error(`The history was not read whole: ${error}`)

  await readHistory(projects[1]!)
  const times: number[][] = [[], []]
  for (let round = 0; round < NEW_COMMITS; round += 1) {
    for (const [at, project] of projects.entries()) {
      addCommit(project.project.repositoryPath!, round)
      times[at]!.push(await timeOf(() => readHistory(project)))
    }
  }
  const [inLarge, inSmall] = times.map((each) => percentile(each, 0.5))
  const pages = await timePages(large)

  const commits = Number(git(large, 'rev-list', '--count', 'HEAD')) - NEW_COMMITS
  const row = (name: string, figure: number, base: number): string[] => [
    name,
    ...[figure, base, figure / base].map((each) => each.toFixed(1)),
  ]
  printTable(`History: ${commits} commits, ${changeCount} changes`, [
    ['', 'Cairn', 'Baseline', 'Ratio'],
    row('All of it, seconds, to git log --name-status', read.seconds, baseline.seconds),
    row('The same in processor time', read.processorSeconds, baseline.processorSeconds),
    row('One new commit, median ms, to a small repository', inLarge!, inSmall!),
    row(
      'A page meanwhile, median ms, to an idle server',
      percentile(pages.busy, 0.5),
      percentile(pages.idle, 0.5),
    ),
    row('The slowest page', Math.max(...pages.busy), Math.max(...pages.idle)),
    ['Under that server, seconds', pages.seconds.toFixed(1)],
    ['Peak MB of the command', peakMegabytes(read.printed).toFixed(0)],
    ['Peak MB of the server', pages.megabytes.toFixed(0)],
  ])
}

async function timePages(
  repository: string,
): Promise<{ idle: number[]; busy: number[]; seconds: number; megabytes: number }> {
  await db().project.deleteMany()
  const { project } = await storeMadeUpProject(100)
  const access = await authorize(OPERATOR, project.key, 'repository.connect')
  const server = await startServer([...REPORT_MEMORY, CLI])
  try {
    const visitor = await Visitor.signIn(server.url)
    const timePage = async (): Promise<number> => {
      await sleep(PAUSE_BETWEEN_PAGES_MS)
      return timeOf(() => visitor.open('issues'))
    }
    await timePage()
    const [idle, busy]: [number[], number[]] = [[], []]
    while (idle.length < IDLE_PAGES) idle.push(await timePage())
    await connectRepository(access, repository)
    const ms = await timeOf(async () => {
      for (;;) {
        busy.push(await timePage())
        const { remaining, isReading, error } = await getHistoryStatus(access)
        if (error) throw new Error(error)
        if (remaining === 0 && !isReading) return
      }
    })
    return { idle, busy, seconds: ms / 1000, megabytes: peakMegabytes(await server.stop()) }
  } finally {
    await server.stop()
  }
}

async function connected(key: string, repository: string): Promise<Access> {
  await createProject(OPERATOR, { key, name: key })
  await connectRepository(await authorize(OPERATOR, key, 'repository.connect'), repository)
  return authorize(OPERATOR, key, 'project.read')
}

async function readHistory({ project }: Access): Promise<void> {
  const job = await seeJobThrough((await requestJob(project.id, readHistoryJob)).id)
  if (job?.error) throw new Error(job.error)
}

function addCommit(repository: string, round: number): void {
  git(repository, 'read-tree', 'HEAD')
  fs.writeFileSync(path.join(repository, 'new.txt'), String(round))
  git(repository, 'add', '--force', 'new.txt')
  git(repository, 'commit', '--message', `Fixes #${round}`)
}

/** The shell's `times` counts the processor time of the command's children too. */
function timeCommand(...command: string[]): {
  seconds: number
  processorSeconds: number
  printed: string
} {
  const start = performance.now()
  const script = '"$@" > /dev/null && times'
  const { stdout, stderr, status } = spawnSync('sh', ['-c', script, 'sh', ...command], {
    encoding: 'utf8',
  })
  if (status !== 0) throw new Error(stderr)
  const parts = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)]
  return {
    seconds: (performance.now() - start) / 1000,
    processorSeconds: parts.reduce((all, [, m, s]) => all + 60 * Number(m) + Number(s), 0),
    printed: stderr,
  }
}

function git(repository: string, ...args: string[]): string {
  const identity = ['user.name=Bench', 'user.email=bench@example.com', 'commit.gpgsign=false']
  const settings = identity.flatMap((setting) => ['-c', setting])
  return execFileSync('git', [...settings, '-C', repository, ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
  })
}
