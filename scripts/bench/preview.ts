// Times whole preview requests against the production server, over HTTP on loopback.
import { requireIssue } from '@/lib/issues/find-issue'
import { reviseIssue } from '@/lib/issues/write-issues'
import { writeProject } from '@/lib/projects/write-project'
import { CLI, startServer } from '../start-server'
import { peakMegabytes, percentile, REPORT_MEMORY, timeOf } from './figures'
import { storeMadeUpProject } from './made-up-project'
import { inScratchInstallation } from './scratch-installation'
import { Visitor } from './visitor'

const PREVIEWS = 100
const WARM_UPS = 20
const EDITS = 20
const MAX_WARMING_ROUNDS = 1000

export interface PreviewFigures {
  medianMs: number
  p95Ms: number
  afterEditMs: number
  warmUpSeconds: number
  slowestPageWhileWarmingMs: number
  peakMegabytes: number
}

// A process for each size, since the database and the accounts are set up once in a process.
const figures = await inScratchInstallation(() => measure(Number(process.argv[2])), {
  CAIRN_EMBEDDINGS: 'made-up',
  CAIRN_EMBEDDINGS_URL: '',
})
console.log(JSON.stringify(figures))

async function measure(size: number): Promise<PreviewFigures> {
  const access = await storeMadeUpProject(size)
  const server = await startServer([...REPORT_MEMORY, CLI])
  const visitor = await Visitor.signIn(server.url)
  /** Says whether all three outputs were whole and hybrid. */
  const preview = async (number: number): Promise<boolean> =>
    (await visitor.preview(`SHOP-${number}`)).every(
      ({ isIndexing, meaning }) => !isIndexing && meaning.status === 'on',
    )
  const timePreview = (number: number): Promise<number> =>
    timeOf(async () => {
      if (!(await preview(number))) throw new Error('A preview was not ranked by meaning')
    })

  try {
    await visitor.open('issues')
    const pageTimes: number[] = []
    const warmUpMs = await timeOf(async () => {
      do pageTimes.push(await timeOf(() => visitor.open('issues')))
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
      peakMegabytes: peakMegabytes(await server.stop()),
    }
  } finally {
    await server.stop()
  }
}
