import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { REPOSITORY } from '@/lib/access/actor'
import { authorize, type Access } from '@/lib/access/authorize'
import { AppError, isAppError } from '@/lib/core/app-error'
import { hashOf } from '@/lib/core/hash'
import { redact } from '@/lib/core/secrets/redact'
import { db } from '@/lib/db/client'
import { asJson } from '@/lib/db/rows'
import type { Problem } from '@/lib/formats/format'
import { noteUnread } from '@/lib/formats/unread-files'
import { readSources } from '../sources/read-sources'
import { repositorySource, type RepositorySource } from '../sources/repository-source'
import type { ImportEvent } from './import-summary'
import { recallTables } from './remembered-columns'
import { runImport, type ImportOptions } from './run-import'
import { startWorker, type ImportOrder } from './start-worker'

const MAX_KEPT_PROBLEMS = 100
/** Raise it when the same files would be read otherwise, as when the rules for secrets change. */
const READING_VERSION = 5
const WAIT_FOR_A_WORKER_MS = 1000

/** Imports the knowledge in a project's repository, in a worker, unless its files are as they were. */
export async function importRepository({ project: { key } }: Access): Promise<void> {
  if (await findChangedFiles(await authorize(REPOSITORY, key, 'issue.import')))
    await carryOut({ from: 'repository', projectKey: key })
}

/** The same in this process. It is what the worker does. */
export async function importRepositoryHere(
  projectKey: string,
  { signal, onProgress }: Pick<ImportOptions, 'signal' | 'onProgress'> = {},
): Promise<void> {
  const access = await authorize(REPOSITORY, projectKey, 'issue.import')
  const changed = await findChangedFiles(access)
  if (!changed) return
  const source = await changed.repository.read()
  const knownTables = await recallTables(access.project.id)
  const input = readSources([source], { dateOrder: 'unset', knownTables })
  const isForReview = access.project.settings.repositoryImport === 'review'
  const options = { isDryRun: false, isForReview, signal, onProgress }
  const { problems, unread } = await runImport(access, input, options)
  // An import that was cut short is finished by the next check.
  if (!signal?.aborted) await remember(access, changed.stamp, [...problems, ...unread])
}

/** The repository, if it has knowledge files that have changed. Otherwise it notes why not. */
async function findChangedFiles(
  access: Access,
): Promise<{ repository: RepositorySource; stamp: string } | null> {
  const { id, settings } = access.project
  try {
    const repository =
      settings.repositoryImport !== 'off' && (await repositorySource(access.project))
    const stamp = repository
      ? hashOf([repository.stamp, settings.artifactsPerEntry, READING_VERSION])
      : ''
    if ((await db().project.count({ where: { id, knowledgeStamp: stamp } })) > 0) return null
    if (repository && !repository.isEmpty) return { repository, stamp }
    await remember(access, stamp, repository ? redact(noteUnread(repository.unread)) : [])
  } catch (error) {
    if (!isAppError(error, 'conflict')) throw error
    await remember(access, null, [
      { file: '.git/HEAD', line: 1, severity: 'error', message: error.message },
    ])
  }
  return null
}

async function remember(
  { project: { id } }: Access,
  knowledgeStamp: string | null,
  problems: Problem[],
): Promise<void> {
  const knowledgeProblems = asJson(problems.slice(0, MAX_KEPT_PROBLEMS))
  await db().project.update({ where: { id }, data: { knowledgeStamp, knowledgeProblems } })
}

/** Waits for a worker to be free, and then for it to end. */
async function carryOut(order: ImportOrder): Promise<void> {
  let worker = startWorker(order)
  for (; !worker; worker = startWorker(order)) await sleep(WAIT_FOR_A_WORKER_MS)
  const [printed] = await Promise.all([text(worker.stdout), once(worker, 'close')])
  if (worker.exitCode !== 0)
    throw new AppError(
      'unavailable',
      'The import of the repository stopped before it had finished, perhaps for lack of memory. What it stored is kept.',
    )
  const events = printed
    .split('\n')
    .flatMap((line) => (line ? (JSON.parse(line) as ImportEvent) : []))
  const failure = events.find((event) => event.type === 'failed')
  if (failure) throw new AppError(failure.code, failure.message)
}
