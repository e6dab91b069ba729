import { buffer } from 'node:stream/consumers'
import { OPERATOR } from '@/lib/access/actor'
import { requirePermission, type Access } from '@/lib/access/authorize'
import { conversationJson, proposalJson } from '@/lib/api/json-forms'
import { AppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import { addIssueThread } from '@/lib/distill/add-conversation'
import { retryDistilling } from '@/lib/distill/manage-conversation'
import {
  getConversation,
  getTidying,
  listConversations,
  type ConversationSummary,
} from '@/lib/distill/read-conversations'
import { requestTidying } from '@/lib/distill/tidy-library'
import type { Problem } from '@/lib/formats/format'
import type { Proposal } from '@/lib/knowledge/proposals/stored-proposal'
import { getModel } from '@/lib/language-model/model-settings'
import { isUnderWay, STATE_LABELS, type DistillerName } from '@/lib/model/conversation'
import { listProjects } from '@/lib/projects/list-projects'
import { runImport } from '@/lib/transfer/importing/run-import'
import {
  conversationsOnDisk,
  readConversationSources,
} from '@/lib/transfer/sources/conversation-sources'
import { fileSource, type ImportSource } from '@/lib/transfer/sources/import-source'
import type { ImportInput } from '@/lib/transfer/sources/read-sources'
import { seeJobThrough } from '@/lib/workflows/background/run-jobs'
import { chooseDestination, createIfMissing } from '../choose-destination'
import { chooseProject } from '../choose-project'
import { printNotice, printProblems, type GlobalOptions, type Handler } from '../run-command'
import { table } from '../table'

interface DistillFlags {
  issue?: string[]
  distiller: DistillerName
  again?: boolean
}

/** A conversation, with only the proposals that this command made of it. */
type Distilled = ConversationSummary & { made: Proposal[]; wasKnown: boolean }

export const distillCommand: Handler<DistillFlags> = async (paths, options) => {
  if (paths.length === 0 && !options.issue)
    throw new AppError('invalid', 'Name a transcript, a folder of them, or --issue ID.')
  const startedAt = new Date()
  const { access, keys, problems } = await add(paths, options)
  printProblems(problems)

  const results: Distilled[] = []
  for (const key of unique(keys)) results.push(await finish(access!, key, options, startedAt))

  const made = results.flatMap((result) => result.made)
  const hasFailed = results.some(({ state }) => state === 'failed')
  const total =
    made.length > 0
      ? [`\n${counted(made.length, 'proposal waits', 'proposals wait')} in Review.`]
      : []
  return {
    json: {
      project: access?.project.key ?? null,
      conversations: results.map(conversationJson),
      proposals: await Promise.all(made.map(proposalJson)),
      problems,
    },
    text: [...results.flatMap(describe), ...total].join('\n'),
    failed: hasFailed || problems.some(({ severity }) => severity === 'error'),
  }
}

export const conversationsCommand: Handler = async (_args, options) => {
  const { items } = await listConversations(await chooseProject(options, 'project.read'))
  return {
    json: items.map(conversationJson),
    text: table(items.map(({ key, state, title }) => [key, STATE_LABELS[state], title])),
    ifEmpty: 'There is no conversation yet.',
  }
}

export const tidyCommand: Handler = async (_args, options) => {
  const access = await chooseProject(options, 'library.tidy')
  await requestTidying(access)
  await seeJobThrough((await getTidying(access))!.jobId)
  const { status, report } = (await getTidying(access))!
  return { json: { status, report }, text: report ?? '', failed: status === 'failed' }
}

async function add(
  paths: string[],
  { distiller, issue: issues = [], ...options }: DistillFlags & GlobalOptions,
): Promise<{ access: Access<'conversation.distill'> | null; keys: string[]; problems: Problem[] }> {
  const input = readConversationSources(await Promise.all(paths.map(sourceOf)))
  if (input.stores.length + issues.length === 0)
    return { access: null, keys: [], problems: input.problems }

  const project = issues.length === 0 ? await destinationOf(input, options) : options.project
  const access = await chooseProject({ project }, 'conversation.distill', issues[0])
  const importing = requirePermission(access, 'issue.import')
  const { conversationIds: keys, problems } = await runImport(importing, input, {
    isDryRun: false,
    distiller,
  })
  for (const issue of issues)
    keys.push((await addIssueThread(access, issue, distiller)).conversation.key)
  return { access, keys, problems }
}

/** Unlike an import, distilling makes a project unasked only if there is none, not even the sample. */
async function destinationOf(
  input: ImportInput,
  { project }: GlobalOptions,
): Promise<string | undefined> {
  const { key, isNew } = await chooseDestination(project, input, [process.cwd()])
  if (!isNew) return key
  if (!project && (await listProjects(OPERATOR)).length > 0) return undefined
  await createIfMissing(key)
  return key
}

async function sourceOf(path: string): Promise<ImportSource> {
  if (path !== '-') return conversationsOnDisk(path)
  return fileSource(
    { path: 'input', label: 'standard input', bytes: await buffer(process.stdin) },
    '',
  )
}

/** Running the command again retries one that failed, and reads with another distiller if told to. */
async function finish(
  access: Access<'conversation.distill'>,
  key: string,
  { distiller, again }: DistillFlags,
  startedAt: Date,
): Promise<Distilled> {
  const before = await getConversation(access, key)
  const isUnfinished = before.state === 'failed' || before.state === 'cancelled'
  const isRetried =
    !isUnderWay(before.state) &&
    (again || isUnfinished || (distiller === 'model' && before.distiller !== distiller))
  if (isRetried) await retryDistilling(access, { key, distiller })
  // One that was queued for the model stays so, whatever this command was told.
  const isSent = isRetried
    ? distiller === 'model'
    : isUnderWay(before.state) && before.distiller === 'model'
  const model = isSent && (await getModel(access))
  if (model) printNotice(`Sending ${key} to ${model.name} at ${model.host}.`)
  await seeJobThrough((await getConversation(access, key)).jobId)
  const { proposals, ...after } = await getConversation(access, key)
  const made = proposals.filter(({ createdAt }) => createdAt >= startedAt)
  const wasKnown = !isRetried && !isUnderWay(before.state) && before.updatedAt < startedAt
  return { ...after, made, wasKnown }
}

function describe(result: Distilled): string[] {
  const { key, title, made, skipped, error, state } = result
  if (result.wasKnown) return [`${key}  ${title}: distilled before, and nothing is new.`]
  const tokens = result.inputTokens + result.outputTokens
  const found =
    made.length > 0
      ? counted(made.length, 'proposal')
      : state === 'proposed'
        ? 'nothing new found'
        : STATE_LABELS[state].toLowerCase()
  return [
    `${key}  ${title}: ${error ? `failed. ${error}` : `${found}.`}${tokens > 0 ? ` ${counted(tokens, 'token')} used.` : ''}`,
    ...made.map((proposal) => `  ${proposal.key}  ${proposal.action}  ${proposal.title}`),
    ...skipped.map((skip) => `  skipped  ${skip.title}: ${skip.reason}`),
  ]
}
