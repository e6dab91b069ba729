// Learns from each labelled repository, with an empty library, and scores the first run's proposals.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { OPERATOR } from '@/lib/access/actor'
import { authorize } from '@/lib/access/authorize'
import { catchUpOnHistory } from '@/lib/cli/catch-up-on-history'
import { readEnv } from '@/lib/core/env'
import { listLearned, requestLearning } from '@/lib/distill/history/request-learning'
import { createProject } from '@/lib/projects/create-project'
import { syncRepository } from '@/lib/repository/sync-repository'
import { seeJobThrough } from '@/lib/workflows/background/run-jobs'
import { connectRepository } from '@/lib/workflows/repository/connect-repository'
import { printTable, timeOf } from './figures'
import labels from './learning-labels.json'
import { inScratchInstallation } from './scratch-installation'

interface Labelled {
  head: string
  use: string
  /** By the start of a commit's id, whether its proposal is worth approving as it is worded. */
  verdicts: Record<string, boolean>
}

const ID_LENGTH = 10

await inScratchInstallation(async () => {
  const rows: (string | number)[][] = []
  for (const [name, labelled] of Object.entries<Labelled>(labels)) {
    const checkout = path.resolve(process.argv[2]!, name)
    if (fs.existsSync(checkout))
      rows.push([name, labelled.use, ...(await score(checkout, labelled, `P${rows.length}`))])
    else console.log(`Skipping ${name}: it is not under --checkouts.`)
  }
  printTable('Learning from history', [
    ['', 'Use', 'Proposals', 'Worth approving', 'Share', 'Not labelled', 'Seconds'],
    ...rows,
  ])
})

async function score(
  checkout: string,
  { head, verdicts }: Labelled,
  key: string,
): Promise<(string | number)[]> {
  const clone = path.join(readEnv().dataDir, key)
  execFileSync('git', ['clone', '--quiet', '--shared', '--no-checkout', checkout, clone])
  execFileSync('git', ['-C', clone, 'checkout', '--quiet', '-B', 'labelled', head])
  await createProject(OPERATOR, { key, name: key })
  await connectRepository(await authorize(OPERATOR, key, 'repository.connect'), clone)
  const access = await authorize(OPERATOR, key, 'conversation.distill')
  await catchUpOnHistory(access)
  await syncRepository(access)

  const ms = await timeOf(async () => {
    const job = await seeJobThrough((await requestLearning(access, 'built-in')).jobId)
    if (job?.error) throw new Error(job.error)
  })
  const given = (await listLearned(access, new Date(0))).map(({ evidence, draft }) => {
    const id = evidence.commits![0]!.commit.slice(0, ID_LENGTH)
    if (!(id in verdicts))
      console.log(`Not labelled: ${id} ${draft.content!.title}\n  ${draft.content!.guidance}`)
    return verdicts[id]
  })
  const worthy = given.filter(Boolean).length
  return [
    given.length,
    worthy,
    given.length > 0 ? (worthy / given.length).toFixed(2) : '',
    given.filter((verdict) => verdict === undefined).length,
    (ms / 1000).toFixed(1),
  ]
}
