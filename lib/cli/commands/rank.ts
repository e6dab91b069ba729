import fs from 'node:fs/promises'
import type { Access } from '@/lib/access/authorize'
import { AppError, isAppError, messageOf } from '@/lib/core/app-error'
import { readQueries } from '@/lib/formats/json-lines/read-queries'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { rankQuery, type Ranked } from '@/lib/outputs/quality/rank-query'
import { syncRepository } from '@/lib/repository/sync-repository'
import { describeMeaning } from '@/lib/search/meaning-state'
import { openIndex } from '@/lib/search/open-index'
import { fetchHistory } from '../catch-up-on-history'
import { chooseProject } from '../choose-project'
import { refresh } from '../refresh'
import { printNotice, printProblems, type Handler } from '../run-command'
import { embedWithProgress } from './embed'

interface RankOptions {
  queries: string
  against: Ranked
  top: number
}

/** Prints a line of JSON for each query, with or without --json. */
export const rankCommand: Handler<RankOptions> = async (_args, options) => {
  const access = await chooseProject(options, 'project.read')
  const bytes = await fs.readFile(options.queries).catch((error: unknown) => {
    throw new AppError('invalid', `Cannot read ${options.queries}: ${messageOf(error)}`)
  })
  const { queries, problems, isComplete } = readQueries({
    path: options.queries,
    label: options.queries,
    bytes,
  })
  printProblems(problems)
  if (!isComplete) process.exitCode = 1

  const { against } = options
  if (against === 'entries') await refresh(checkValidity, access)
  if (against === 'files' || against === 'changes') {
    await fetchHistory(access)
  }
  if (against === 'files') await refresh(syncRepository, access)
  else await embedIfPossible(access)
  const { index } = await openIndex(access)
  for (const query of queries) {
    const hits = await rankQuery(access, index, query, options)
    console.log(JSON.stringify({ id: query.id, hits }))
  }
}

async function embedIfPossible(access: Access): Promise<void> {
  await embedWithProgress(access).catch((error: unknown) => {
    if (!isAppError(error, 'unavailable')) throw error
    printNotice(describeMeaning({ status: 'unavailable', reason: error.message }))
  })
}
