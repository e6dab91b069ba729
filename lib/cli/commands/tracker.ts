import { text } from 'node:stream/consumers'
import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { validate } from '@/lib/core/validation'
import { counted } from '@/lib/core/wording'
import {
  connectTracker,
  disconnectTracker,
  requestTrackerSync,
} from '@/lib/issues/trackers/connect-tracker'
import { trackerSchema } from '@/lib/issues/trackers/tracker-schemas'
import { listTrackerStatuses, type TrackerStatus } from '@/lib/issues/trackers/tracker-status'
import { seeJobThrough } from '@/lib/workflows/background/run-jobs'
import { chooseProject } from '../choose-project'
import type { Handler, Reply } from '../run-command'

type Choice = { provider?: string }

export const connectCommand: Handler<
  Choice & { url?: string; email?: string; backlinks?: boolean }
> = async ([name], options) => {
  const access = await chooseProject(options, 'tracker.connect')
  const { provider, url, email, backlinks: allowsBacklinks } = options
  const input = { provider, name, url, email, allowsBacklinks, token: await text(process.stdin) }
  const id = await connectTracker(access, validate(trackerSchema, input))
  return replyAbout(access, [id])
}

export const syncCommand: Handler<Choice> = async ([name], options) => {
  const access = await chooseProject(options, 'issue.import')
  const ids = (await choose(access, name, options)).map(({ id }) => id)
  if (ids.length === 0)
    throw new AppError('invalid', 'No tracker is connected. An admin can connect one in Settings.')
  for (const id of ids) await seeJobThrough(await requestTrackerSync(access, id))
  return replyAbout(access, ids)
}

export const disconnectCommand: Handler<Choice> = async ([name], options) => {
  const access = await chooseProject(options, 'tracker.connect')
  const chosen = await choose(access, name, options)
  if (chosen.length > 1)
    throw new AppError('invalid', `Name the one to disconnect: ${namesOf(chosen)}.`)
  if (chosen[0]) await disconnectTracker(access, chosen[0].id)
  return { json: { project: access.project.key }, text: 'Disconnected. The issues stay.' }
}

async function choose(
  access: Access,
  name: string | undefined,
  { provider }: Choice,
): Promise<TrackerStatus[]> {
  const all = await listTrackerStatuses(access)
  const chosen = all.filter(
    (tracker) =>
      (!name || tracker.name.toLowerCase() === name.toLowerCase()) &&
      (!provider || tracker.provider === provider),
  )
  if (chosen.length > 0 || all.length === 0) return chosen
  throw new AppError('not-found', `There is no such connection. There is: ${namesOf(all)}.`)
}

function namesOf(trackers: TrackerStatus[]): string {
  return trackers.map(({ name, provider }) => `${name} --provider ${provider}`).join(', ')
}

async function replyAbout(access: Access, ids: string[]): Promise<Reply> {
  const trackers = (await listTrackerStatuses(access)).filter(({ id }) => ids.includes(id))
  const connections = trackers.map(
    ({ provider, name, webUrl, isPublic, account, issueCount, syncedAt, error }) => ({
      provider,
      name,
      url: webUrl,
      public: isPublic,
      account,
      issues: issueCount,
      syncedAt,
      error,
    }),
  )
  // A script that knows of only one connection must still hear of a failure.
  const failing = connections.find(({ error }) => error !== null)
  return {
    json: { ...(failing ?? connections[0]), connections },
    text: trackers.map(lineAbout).join('\n'),
    failed: failing !== undefined,
  }
}

function lineAbout({ name, account, issueCount, syncedAt, error }: TrackerStatus): string {
  const state = `${name}, as ${account}: ${counted(issueCount, 'issue')} synced.`
  const next = error ?? (syncedAt ? '' : 'A running server syncs it, or: cairn tracker sync')
  return `${state} ${next}`.trim()
}
