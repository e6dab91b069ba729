import { AppError, isAppError, rateLimited } from '@/lib/core/app-error'
import { decrypt } from '@/lib/core/encryption'
import { db } from '@/lib/db/client'
import type { TrackerRow } from '@/lib/db/rows'
import { TRACKER_PROVIDERS } from './providers'
import type { TextRules, Tracker, TrackerProvider } from './tracker'
import { trackerSchema } from './tracker-schemas'

const FIRST_PAUSE_MS = 60_000
const MAX_DOUBLINGS = 6

export type StoredTracker = TrackerRow & {
  label: string
  api: TrackerProvider
  textRules: TextRules
}

export async function findTracker(projectId: string): Promise<StoredTracker | null> {
  const row = await db().tracker.findUnique({ where: { projectId } })
  if (!row) return null
  const api: TrackerProvider = TRACKER_PROVIDERS[trackerSchema.shape.provider.parse(row.provider)]
  return { ...row, api, label: api.label, textRules: api.textRules(row) }
}

/** Null for an issue that was typed in or imported, or whose tracker is no longer connected. */
export async function trackerOf(issue: {
  projectId: string
  trackerSource: string | null
}): Promise<StoredTracker | null> {
  const tracker = issue.trackerSource ? await findTracker(issue.projectId) : null
  return tracker?.source === issue.trackerSource ? tracker : null
}

/** All requests go through here, so that a pause that the tracker asks for binds every server. */
export async function withTracker<Result>(
  stored: StoredTracker,
  work: (tracker: Tracker) => Promise<Result>,
): Promise<Result> {
  const { projectId, apiUrl, name, label, limitedUntil, strikes } = stored
  if (limitedUntil && limitedUntil > new Date()) throw limited(label, limitedUntil)
  const token = decrypt(stored.sealedToken, `The token for ${label}`)
  try {
    const result = await work(stored.api.connect({ apiUrl, name, token }))
    if (strikes > 0) await db().tracker.updateMany({ where: { projectId }, data: { strikes: 0 } })
    return result
  } catch (error) {
    if (!isAppError(error, 'rate-limited')) throw error
    const pauseMs = FIRST_PAUSE_MS * 2 ** Math.min(strikes, MAX_DOUBLINGS)
    const until = error.retryAt ?? new Date(Date.now() + pauseMs)
    await db().tracker.updateMany({
      where: { projectId },
      data: { limitedUntil: until, strikes: strikes + 1 },
    })
    throw limited(label, until)
  }
}

/** Notes a new name or a change of visibility, and returns whether it is public. */
export async function refreshDetails(
  { projectId, source, name }: StoredTracker,
  tracker: Tracker,
): Promise<boolean> {
  const details = await tracker.describe()
  if (details.source !== source)
    throw new AppError(
      'conflict',
      `${name} is now the name of another repository. Connect the right one in Settings.`,
    )
  await db().tracker.updateMany({ where: { projectId, source }, data: details })
  return details.isPublic
}

function limited(label: string, until: Date): AppError {
  const minutes = Math.max(1, Math.ceil((until.getTime() - Date.now()) / 60_000))
  return rateLimited(`${label} is limiting requests, for about ${minutes} min more.`, until)
}
