import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { encrypt, decrypt } from '@/lib/core/encryption'
import { requireUnchanged } from '@/lib/core/require-unchanged'
import { validate } from '@/lib/core/validation'
import { db } from '@/lib/db/client'
import { asJson } from '@/lib/db/rows'
import { requestJob } from '@/lib/jobs/job-queue'
import { writeProject } from '@/lib/projects/write-project'
import { TRACKER_PROVIDERS } from './providers'
import { findTracker, jobsOf, listTrackers, requireTracker, stampOf } from './stored-tracker'
import { syncTrackerJob } from './sync-tracker'
import type { Connection, TrackerDetails } from './tracker'
import type { TrackerInput } from './tracker-schemas'

type Probed = TrackerDetails & { account: string; accountId: string }

/** It only reads, so it cannot tell whether the token may also write. */
export async function testTracker(
  access: Access<'tracker.connect'>,
  input: TrackerInput,
): Promise<Probed> {
  return probe(input, await connectionOf(access, input))
}

/** Adds a connection, or changes the one with that id or to the same place. Returns its id. */
export async function connectTracker(
  access: Access<'tracker.connect'>,
  input: TrackerInput,
  seen?: string,
): Promise<string> {
  const connection = await connectionOf(access, input)
  const details = await probe(input, connection)
  return writeProject(access, async (write) => {
    const { projectId } = write
    const twin = (await listTrackers(projectId)).find(({ source }) => source === details.source)
    const before = input.id ? await requireTracker(projectId, input.id) : twin
    if (twin && (twin.id !== before?.id || seen === ''))
      throw new AppError('conflict', `${twin.name} is connected already.`)
    if (before) requireUnchanged('the tracker', seen, stampOf(before))
    if (before && !twin) await forget(before)

    const row = {
      ...details,
      provider: input.provider,
      settings: asJson(connection.settings),
      limitedUntil: null,
      apiUrl: connection.apiUrl,
      sealedToken: encrypt(connection.token),
    }
    const { id } = await db().tracker.upsert({
      where: { projectId_source: { projectId, source: details.source } },
      create: { projectId, ...row, cursor: {} },
      update: row,
    })
    await requestJob(projectId, syncTrackerJob, { trackerId: id })
    write.emit({ type: 'tracker.connected', name: details.name })
    return id
  })
}

/** The issues stay, as Cairn's copies. Connecting the same tracker again takes them up. */
export function disconnectTracker(
  access: Access<'tracker.connect'>,
  id: string,
  seen?: string,
): Promise<void> {
  return writeProject(access, async (write) => {
    const tracker = await findTracker(write.projectId, id)
    if (!tracker) return
    requireUnchanged('the tracker', seen, stampOf(tracker))
    await forget(tracker)
    write.emit({ type: 'tracker.disconnected', name: tracker.name })
  })
}

/** Returns the job's id. */
export async function requestTrackerSync(
  { project }: Access<'issue.import'>,
  id: string,
): Promise<string> {
  await requireTracker(project.id, id)
  return (await requestJob(project.id, syncTrackerJob, { trackerId: id })).id
}

async function forget(tracker: { id: string; projectId: string }): Promise<void> {
  await db().tracker.delete({ where: { id: tracker.id } })
  await db().job.deleteMany({ where: jobsOf(tracker) })
}

async function connectionOf({ project }: Access, input: TrackerInput): Promise<Connection> {
  const provider = TRACKER_PROVIDERS[input.provider]!
  const place = provider.locate(validate(provider.settingsSchema, input))
  const onServer = (await listTrackers(project.id)).filter(({ apiUrl }) => apiUrl === place.apiUrl)
  const same = onServer.find(({ id, name }) => (input.id ? id === input.id : name === place.name))
  // The command has no flag for some settings, and replacing a token must not reset those.
  const settings = validate(provider.settingsSchema, { ...same?.settings, ...input })
  const stored = same ?? onServer[0]
  const token = input.token || (stored && decrypt(stored.sealedToken, 'The token'))
  if (token) return { ...place, settings, token, source: null }
  throw new AppError('invalid', 'Enter a token.', { token: 'Enter a token.' })
}

async function probe({ provider }: TrackerInput, connection: Connection): Promise<Probed> {
  const tracker = TRACKER_PROVIDERS[provider]!.connect(connection)
  const details = await tracker.describe()
  const { id, name } = await tracker.whoAmI()
  return { ...details, account: name, accountId: id }
}
