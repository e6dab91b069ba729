import { z } from 'zod'
import { AppError, isAppError, rateLimited } from '@/lib/core/app-error'
import { decrypt } from '@/lib/core/encryption'
import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import type { TrackerRow } from '@/lib/db/rows'
import { TRACKER_PROVIDERS } from './providers'
import type { TextRules, Tracker, TrackerProvider } from './tracker'
import { storedSettingsSchema } from './tracker-schemas'

const FIRST_PAUSE_MS = 60_000
const MAX_DOUBLINGS = 6

export interface StoredTracker extends Omit<TrackerRow, 'settings'> {
  settings: object
  label: string
  api: TrackerProvider
  textRules: TextRules
}

/** In the order in which they were connected. */
export async function listTrackers(projectId: string): Promise<StoredTracker[]> {
  const rows = await db().tracker.findMany({ where: { projectId }, orderBy: { id: 'asc' } })
  return rows.map(toTracker)
}

export async function findTracker(projectId: string, id: string): Promise<StoredTracker | null> {
  const row = await db().tracker.findFirst({ where: { projectId, id } })
  return row && toTracker(row)
}

export async function requireTracker(projectId: string, id: string): Promise<StoredTracker> {
  const tracker = await findTracker(projectId, id)
  if (tracker) return tracker
  throw new AppError('not-found', 'That tracker is no longer connected.')
}

/** Null for an issue that was typed in or imported, or whose tracker is no longer connected. */
export async function trackerOf({
  projectId,
  trackerSource: source,
}: {
  projectId: string
  trackerSource: string | null
}): Promise<StoredTracker | null> {
  const row = source ? await db().tracker.findFirst({ where: { projectId, source } }) : null
  return row && toTracker(row)
}

export function toTracker(row: TrackerRow): StoredTracker {
  const api = TRACKER_PROVIDERS[row.provider]!
  const settings = api.settingsSchema.parse(storedSettingsSchema.parse(row.settings))
  const textRules = api.textRules({ webUrl: row.webUrl, settings })
  return { ...row, settings, api, label: api.label, textRules }
}

export function stampOf({ source, sealedToken, settings }: StoredTracker): string {
  return hashOf([source, sealedToken, settings])
}

export const trackerPayloadSchema = z.object({ trackerId: z.string() })

/** Selects the rows of a connection's jobs. */
export function jobsOf({ id, projectId }: Pick<TrackerRow, 'id' | 'projectId'>): {
  projectId: string
  payload: string
} {
  return { projectId, payload: JSON.stringify({ trackerId: id }) }
}

/** All requests go through here, so that a pause that the tracker asks for binds every server. */
export async function withTracker<Result>(
  stored: StoredTracker,
  work: (tracker: Tracker) => Promise<Result>,
): Promise<Result> {
  const { id, apiUrl, name, source, settings, label, limitedUntil, strikes } = stored
  if (limitedUntil && limitedUntil > new Date()) throw limited(label, limitedUntil)
  const token = decrypt(stored.sealedToken, `The token for ${label}`)
  try {
    const result = await work(stored.api.connect({ apiUrl, name, source, token, settings }))
    if (strikes > 0) await db().tracker.updateMany({ where: { id }, data: { strikes: 0 } })
    return result
  } catch (error) {
    if (!isAppError(error, 'rate-limited')) throw error
    const pauseMs = FIRST_PAUSE_MS * 2 ** Math.min(strikes, MAX_DOUBLINGS)
    const until = error.retryAt ?? new Date(Date.now() + pauseMs)
    await db().tracker.updateMany({
      where: { id },
      data: { limitedUntil: until, strikes: strikes + 1 },
    })
    throw limited(label, until)
  }
}

/** Notes a new name or a change of visibility, and returns whether it is public. */
export async function refreshDetails(
  { id, source, name, label }: StoredTracker,
  tracker: Tracker,
): Promise<boolean> {
  const details = await tracker.describe()
  if (details.source !== source)
    throw new AppError(
      'conflict',
      `${name} is now the name of something else in ${label}. Connect the right one in Settings.`,
    )
  await db().tracker.updateMany({ where: { id }, data: details })
  return details.isPublic
}

function limited(label: string, until: Date): AppError {
  const minutes = Math.max(1, Math.ceil((until.getTime() - Date.now()) / 60_000))
  return rateLimited(`${label} is limiting requests, for about ${minutes} min more.`, until)
}
