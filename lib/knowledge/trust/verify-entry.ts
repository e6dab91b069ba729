import { isDeepStrictEqual } from 'node:util'
import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import type { Entry } from '@/lib/db/records/entry'
import { acceptDrift } from '@/lib/knowledge/anchors/accept-drift'
import { requireEntry, requireVersion } from '@/lib/knowledge/entries/find-entry'
import { reviseEntry } from '@/lib/knowledge/entries/write-entries'
import { needsPerson } from '@/lib/model/doubt'
import { writeProject } from '@/lib/projects/write-project'
import { tryToRefreshClone } from '@/lib/repository/clone'
import { History } from '@/lib/repository/history'
import { plainPath } from '@/lib/model/paths-in-git'
import { fingerprintsOf, formatPin, parsePin } from './fingerprints'
import { dependsOnCode, findStaleness } from './staleness'
import type { VerifyInput } from './trust-schemas'

/** A person says that the entry is true of the code as it is now. Its fingerprints move on. */
export async function verifyEntry(
  access: Access<'entry.verify'>,
  input: VerifyInput,
): Promise<Entry> {
  await tryToRefreshClone(access.project)
  const history = await History.open(access.project)
  const entry = await requireEntry(access.project.id, input.key)
  if (history && input.commit && input.commit !== history.head) {
    const findings = await findStaleness(entry, history, new Date())
    for (const { path } of findings.flatMap(({ pin }) => pin ?? [])) {
      if ((await history.differs(input.commit, path)) === false) continue
      throw new AppError(
        'conflict',
        `${path} has changed again since you read the diff. Look once more.`,
      )
    }
  }
  if (entry.drift.some(({ name }) => input.drift && !input.drift.includes(name)))
    throw driftedAgain(entry)
  const seen = { ...entry, unverifiedReason: input.doubt ?? entry.unverifiedReason }
  return stamp(access, seen, input.baseVersion, history, [])
}

/** Ties an entry to its files as they are now, so that it is withheld when they change. */
export async function pinFiles(
  access: Access<'entry.verify'>,
  { key, baseVersion }: VerifyInput,
): Promise<Entry> {
  await tryToRefreshClone(access.project)
  const history = await History.open(access.project)
  if (!history)
    throw new AppError('invalid', 'Connect a repository with at least one commit first.')
  const entry = await requireEntry(access.project.id, key)
  const isStale = (await findStaleness(entry, history, new Date())).length > 0
  if (isStale || entry.validity === 'unverified')
    throw new AppError('conflict', `${entry.key} needs verifying first.`)
  const paths = entry.files.map(plainPath).filter((path) => history.has(path))
  if (paths.length === 0)
    throw new AppError('invalid', `None of the files of ${entry.key} is in the repository.`)
  return stamp(access, entry, baseVersion, history, paths)
}

async function stamp(
  access: Access,
  seen: Entry,
  baseVersion: number,
  history: History | null,
  newPaths: string[],
): Promise<Entry> {
  const moved = fingerprintsOf(seen).flatMap((fingerprint) => {
    const pin = parsePin(fingerprint)
    if (!pin || !history) return fingerprint
    return history.has(pin.path) ? formatPin({ rev: history.head, path: pin.path }) : []
  })
  const added = newPaths.map((path) => formatPin({ rev: history!.head, path }))
  const baseCommit = history?.head ?? null
  // A date that has passed or a path that is gone would only withhold the entry again.
  const spent = (await findStaleness({ ...seen, baseCommit }, history, new Date())).map(
    ({ condition }) => condition,
  )

  return writeProject(access, async (write) => {
    const entry = await requireEntry(write.projectId, seen.key)
    requireVersion(entry, baseVersion)
    if (entry.doubts.some(needsPerson) && !isDeepStrictEqual(entry.doubts, seen.doubts)) {
      throw new AppError('conflict', `Someone has just reported ${entry.key}. Read that first.`)
    }
    if (!isDeepStrictEqual(entry.drift, seen.drift)) throw driftedAgain(entry)
    const reason = history ? `At commit ${history.head.slice(0, 7)}` : ''
    write.emit({ type: newPaths.length > 0 ? 'entry.pinned' : 'entry.verified', entry })
    const fingerprint = unique([...moved, ...added]).join('\n') || null
    const conditions = entry.conditions.filter((line) => !spent.includes(line))
    const isChecked = history !== null && dependsOnCode({ fingerprint, conditions, baseCommit })
    const changes = {
      doubts: [],
      drift: newPaths.length > 0 ? entry.drift : await acceptDrift(entry, history),
      fingerprint,
      conditions,
      baseCommit,
      isChecked,
      lastVerified: write.now,
    }
    return reviseEntry(write, entry, changes, { action: 'verified', reason })
  })
}

function driftedAgain({ key }: Entry): AppError {
  return new AppError('conflict', `More of the code that ${key} cites has changed. Look once more.`)
}
