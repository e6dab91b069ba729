import { onTestFinished } from 'vitest'
import { db } from '@/lib/db/client'
import {
  connectTracker,
  disconnectTracker,
  requestTrackerSync,
} from '@/lib/issues/trackers/connect-tracker'
import { listTrackers } from '@/lib/issues/trackers/stored-tracker'
import { trackerSchema } from '@/lib/issues/trackers/tracker-schemas'
import { listTrackerStatuses } from '@/lib/issues/trackers/tracker-status'
import { seeJobThrough } from '@/lib/workflows/background/run-jobs'
import { GITHUB_TOKEN, startGithub, type Github } from './github-server'
import { newProject, type FullAccess } from './projects'
import { STAND_INS } from './stand-ins'
import type { TrackerStandIn } from './tracker-stand-in'

export const PROVIDERS = Object.keys(STAND_INS)

export const settingsFor = ({ name, url }: Github, changes = {}) =>
  trackerSchema.parse({ name, url, token: GITHUB_TOKEN, ...changes })

/** A new project, connected to an empty repository that lasts as long as the test. */
export async function connectedProject() {
  const [access, github] = await Promise.all([newProject(), startGithub()])
  onTestFinished(github.stop)
  await connectTracker(access, settingsFor(github))
  return { access, github }
}

/** It is empty, and lasts as long as the test. */
export async function standInFor(provider: string) {
  const standIn = await STAND_INS[provider]!()
  onTestFinished(() => standIn.stop())
  return standIn
}

export const connect = (access: FullAccess, { input }: TrackerStandIn) =>
  connectTracker(access, trackerSchema.parse(input))

export async function projectOn(provider: string) {
  const [access, tracker] = await Promise.all([newProject(), standInFor(provider)])
  return { access, tracker, trackerId: await connect(access, tracker) }
}

/** Syncs every connection, and gives the first one's status. */
export async function sync(access: FullAccess) {
  for (const { id } of await listTrackers(access.project.id))
    await seeJobThrough(await requestTrackerSync(access, id))
  return (await listTrackerStatuses(access))[0]!
}

export async function disconnect(access: FullAccess) {
  for (const { id } of await listTrackers(access.project.id)) await disconnectTracker(access, id)
}

/** Ends the pause after a rate limit, and the second between two writes. */
export const endPauses = ({ project }: FullAccess) =>
  db().tracker.updateMany({
    where: { projectId: project.id },
    data: { limitedUntil: null, writingUntil: null },
  })
