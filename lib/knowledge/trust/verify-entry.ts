import { isDeepStrictEqual } from 'node:util'
import type { Access } from '@/lib/access/authorize'
import { AppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import type { Entry } from '@/lib/db/records/entry'
import { acceptDrift } from '@/lib/knowledge/anchors/accept-drift'
import { catchUpOnCode } from '@/lib/knowledge/anchors/check-anchors'
import { requireEntry, requireVersion } from '@/lib/knowledge/entries/find-entry'
import { reviseEntry } from '@/lib/knowledge/entries/write-entries'
import { shortCommit } from '@/lib/model/change'
import { needsPerson } from '@/lib/model/doubt'
import { writeProject } from '@/lib/projects/write-project'
import { tryToRefreshClone } from '@/lib/repository/clone'
import type { Code } from '@/lib/repository/names/code'
import { openCode, requireCode } from '@/lib/repository/names/open-code'
import { plainPath } from '@/lib/model/paths-in-git'
import { fingerprintsOf, formatPin, parsePin } from './fingerprints'
import { followPin } from './follow-pin'
import { dependsOnCode, findStaleness } from './staleness'
import type { VerifyInput } from './trust-schemas'

/** A person says that the entry is true of the code as it is now. Its fingerprints move on. */
export async function verifyEntry(
  access: Access<'entry.verify'>,
  input: VerifyInput,
): Promise<Entry> {
  await tryToRefreshClone(access.project)
  const code = await openCode(access.project)
  const history = code?.history
  const entry = await requireEntry(access.project.id, input.key)
  // A pin follows a rename that no check has seen yet.
  if (history && entry.fingerprint) await catchUpOnCode(access, history)
  if (history && input.commit && input.commit !== history.head) {
    const findings = await findStaleness(entry, code, new Date())
    for (const { path } of findings.flatMap(({ pin, now }) => now ?? pin ?? [])) {
      if ((await history.differs(input.commit, path)) === false) continue
      throw new AppError(
        'conflict',
        `${path} has changed again since you read the diff. Look once more.`,
      )
    }
  }
  requireSeen(entry, input)
  return stamp(access, entry, input.baseVersion, code, [])
}

/** A report or drift makes no new version, so an older tab is told by what it showed. */
function requireSeen(entry: Entry, { doubt, drift }: VerifyInput): void {
  if (drift && entry.drift.some(({ name }) => !drift.includes(name))) throw driftedAgain(entry)
  if (doubt === undefined || doubt === entry.unverifiedReason) return
  if (entry.doubts.some(needsPerson)) throw justReported(entry)
  if (entry.doubts.some(({ kind }) => kind === 'name-gone')) throw driftedAgain(entry)
}

/** Ties an entry to its files as they are now, so that it is withheld when they change. */
export async function pinFiles(
  access: Access<'entry.verify'>,
  { key, baseVersion }: VerifyInput,
): Promise<Entry> {
  const code = await requireCode(access.project)
  const entry = await requireEntry(access.project.id, key)
  const isStale = (await findStaleness(entry, code, new Date())).length > 0
  if (isStale || entry.validity === 'unverified')
    throw new AppError('conflict', `${entry.key} needs verifying first.`)
  const paths = entry.files.map(plainPath).filter((path) => code.history.has(path))
  if (paths.length === 0)
    throw new AppError('invalid', `None of the files of ${entry.key} is in the repository.`)
  return stamp(access, entry, baseVersion, code, paths)
}

async function stamp(
  access: Access,
  seen: Entry,
  baseVersion: number,
  code: Code | null,
  newPaths: string[],
): Promise<Entry> {
  const history = code?.history ?? null
  const moved: string[] = []
  for (const fingerprint of fingerprintsOf(seen)) {
    const pin = parsePin(fingerprint)
    const fate = pin && code && (await followPin(code, pin))
    if (!fate) moved.push(fingerprint)
    else if (fate.now) moved.push(formatPin({ ...fate.now, rev: code.history.head }))
  }
  const added = newPaths.map((path) => formatPin({ rev: history!.head, path, definition: null }))
  const baseCommit = history?.head ?? null
  // A date that has passed or a path that is gone would only withhold the entry again.
  const spent = (
    await findStaleness({ ...seen, baseCommit, fingerprint: null }, code, new Date())
  ).map(({ condition }) => condition)

  return writeProject(access, async (write) => {
    const entry = await requireEntry(write.projectId, seen.key)
    requireVersion(entry, baseVersion)
    if (entry.doubts.some(needsPerson) && !isDeepStrictEqual(entry.doubts, seen.doubts))
      throw justReported(entry)
    if (!isDeepStrictEqual(entry.drift, seen.drift)) throw driftedAgain(entry)
    const reason = history ? `At commit ${shortCommit(history.head)}` : ''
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

function justReported({ key }: Entry): AppError {
  return new AppError('conflict', `Someone has just reported ${key}. Read that first.`)
}

function driftedAgain({ key }: Entry): AppError {
  return new AppError('conflict', `More of the code that ${key} cites has changed. Look once more.`)
}
