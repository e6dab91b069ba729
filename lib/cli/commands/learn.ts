import { proposalJson } from '@/lib/api/json-forms'
import { getLearning, listLearned, requestLearning } from '@/lib/distill/history/request-learning'
import { getModel, requireDistiller } from '@/lib/language-model/model-settings'
import { shortCommit } from '@/lib/model/change'
import type { DistillerName } from '@/lib/model/conversation'
import { refreshClone } from '@/lib/repository/clone'
import { syncRepository } from '@/lib/repository/sync-repository'
import { seeJobThrough } from '@/lib/workflows/background/run-jobs'
import { catchUpOnHistory } from '../catch-up-on-history'
import { chooseProject } from '../choose-project'
import { refresh } from '../refresh'
import { printNotice, type Handler } from '../run-command'
import { table } from '../table'

export const learnCommand: Handler<{ distiller: DistillerName }> = async (_args, options) => {
  const { distiller } = options
  const access = await chooseProject(options, 'conversation.distill')
  await requireDistiller(access, distiller)
  await refresh(({ project }) => refreshClone(project), access)
  await catchUpOnHistory(access)
  await syncRepository(access)

  const startedAt = new Date()
  const run = await requestLearning(access, distiller)
  // A run that was under way stays with its distiller, whatever this command was told.
  const model = run.distiller === 'model' && (await getModel(access))
  if (model) printNotice(`Sending commit messages to ${model.name} at ${model.host}.`)
  await seeJobThrough(run.jobId)
  const { status, report } = (await getLearning(access))!
  const made = await listLearned(access, startedAt)

  const rows = made.map(({ key, title, evidence }) => [
    key,
    shortCommit(evidence.commits![0]!.commit),
    title,
  ])
  const summary = report ?? 'The run was cancelled.'
  return {
    json: { status, report, proposals: await Promise.all(made.map(proposalJson)) },
    text: made.length > 0 ? `${table(rows)}\n\n${summary}` : summary,
    failed: status !== 'done',
  }
}
