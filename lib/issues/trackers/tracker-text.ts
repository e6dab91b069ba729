import { setTimeout as sleep } from 'node:timers/promises'
import type { Access } from '@/lib/access/authorize'
import { AppError, isAppError } from '@/lib/core/app-error'
import { hashOf } from '@/lib/core/hash'
import { db } from '@/lib/db/client'
import type { Issue } from '@/lib/db/records/issue'
import type { Destination, OutputKind } from '@/lib/model/output-kinds'
import type { Write } from '@/lib/projects/write-project'
import { asSent, isWritten } from './comment-text'
import { readIssue } from './refresh-issue'
import { findOwnComment, rememberOwnComment, textOf } from './store-comments'
import { storeIssues } from './store-issues'
import { refreshDetails, withTracker, type StoredTracker } from './stored-tracker'
import type { Tracker, TrackerComment } from './tracker'

const LEASE_MS = 180_000
const PATIENCE_MS = 30_000
/** What trackers ask for between two writes. */
const GAP_MS = 1000

/** A description, or Cairn's comment, as the tracker has it at this moment. No comment is empty text. */
export interface TrackerText extends Reading {
  isPublic: boolean
  /** Makes it this text. After a lost answer it looks, and never sends the write again. */
  replace(text: string): Promise<void>
  /** Brings Cairn's copy up to what was last read or written, which stands for `text` if that is given. */
  remember(write: Write, text?: string): Promise<void>
}

interface Reading {
  text: string
  /** Of the tracker's own form. */
  hash: string
}

interface TextLocation {
  issue: Issue
  kind: OutputKind
  destination: Destination
}

interface TextHandle {
  read(): Promise<Reading>
  write(text: string): Promise<void>
  remember: TrackerText['remember']
}

/** Reads the text just before `work` changes it. A connection's writes go one at a time, on any server. */
export async function withTrackerText<Result>(
  access: Access,
  stored: StoredTracker,
  place: TextLocation,
  work: (text: TrackerText) => Promise<Result>,
): Promise<Result> {
  const release = await takeTurn(stored)
  try {
    return await withTracker(stored, async (tracker) => {
      const isPublic = await refreshDetails(stored, tracker)
      const description = descriptionHandle(access, stored, tracker, place)
      // Reading the issue finds out if it has moved, before a comment could follow it there.
      const described = await description.read()
      const handle =
        place.destination === 'comment'
          ? commentHandle(access, stored, tracker, place)
          : description
      const reading = handle === description ? described : await handle.read()
      const replace = (text: string): Promise<void> => writeOnce(stored, handle, text, reading.text)
      return work({ ...reading, isPublic, replace, remember: handle.remember })
    })
  } finally {
    await release()
  }
}

async function writeOnce(
  stored: StoredTracker,
  handle: TextHandle,
  text: string,
  last: string,
): Promise<void> {
  try {
    await handle.write(text)
  } catch (error) {
    if (!isAppError(error, 'unavailable')) throw error
    const found = await handle.read().catch(() => null)
    if (found && isWritten(stored, { found: found.text, text, last })) return
    throw new AppError(
      'unavailable',
      `${error.message} It is safe to try again: nothing is posted twice.`,
    )
  }
}

function descriptionHandle(
  access: Access,
  stored: StoredTracker,
  tracker: Tracker,
  { issue }: TextLocation,
): TextHandle {
  const id = issue.sourceId!
  let latest: Awaited<ReturnType<typeof readIssue>>
  return {
    async read() {
      latest = await readIssue(access, stored, tracker, id)
      return { text: latest.body, hash: hashOf(latest.body) }
    },
    write: async (text) => void (latest = await tracker.setDescription!(id, text)),
    remember: (write) => storeIssues(write, stored, [latest]),
  }
}

function commentHandle(
  { project }: Access,
  stored: StoredTracker,
  tracker: Tracker,
  { issue, kind }: TextLocation,
): TextHandle {
  const mark = { projectKey: project.key, kind }
  let latest: TrackerComment | null = null
  let text = ''
  return {
    async read() {
      const known = await db().ownComment.findUnique({
        where: { issueId_kind: { issueId: issue.id, kind } },
      })
      const comments = await tracker.listComments(issue.sourceId!)
      const found = findOwnComment(comments, stored, mark, known?.trackerId)
      latest = found ?? null
      text = found ? textOf(found, known) : ''
      return { text, hash: hashOf(found?.raw ?? '') }
    },
    async write(next) {
      const sent = asSent(stored, next)
      if (next)
        latest = await (latest
          ? tracker.editComment(latest, sent, mark)
          : tracker.addComment(issue.sourceId!, sent, mark))
      else if (latest) latest = await tracker.deleteComment(latest).then(() => null)
    },
    remember: (write, body = text) =>
      rememberOwnComment(write, issue, kind, latest && { ...latest, body }),
  }
}

async function takeTurn({ id, label }: StoredTracker): Promise<() => Promise<unknown>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(100)) {
    const writingUntil = new Date(Date.now() + LEASE_MS)
    const { count } = await db().tracker.updateMany({
      where: { id, OR: [{ writingUntil: null }, { writingUntil: { lte: new Date() } }] },
      data: { writingUntil },
    })
    const pause = (): { writingUntil: Date } => ({ writingUntil: new Date(Date.now() + GAP_MS) })
    if (count > 0)
      return () => db().tracker.updateMany({ where: { id, writingUntil }, data: pause() })
  }
  throw new AppError(
    'unavailable',
    `Something else is still being published to ${label}. Try again in a moment.`,
  )
}
