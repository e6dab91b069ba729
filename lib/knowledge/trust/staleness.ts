import type { Entry } from '@/lib/db/records/entry'
import { formatPlace, type Place } from '@/lib/model/code-place'
import { parseCondition } from '@/lib/model/conditions'
import { hasDoubt, type CheckDoubt } from '@/lib/model/doubt'
import type { History } from '@/lib/repository/history'
import type { Code } from '@/lib/repository/names/code'
import { plainPath } from '@/lib/model/paths-in-git'
import { pinsOf, type Pin } from './fingerprints'
import { fateInPlace, followPin, type PinFate } from './follow-pin'

export interface Staleness {
  doubt: CheckDoubt
  /** What to show the diff of. */
  pin?: Pin
  /** Where that is now, unless it is gone. */
  now?: Place
  /** The condition that was met. */
  condition?: string
}

type Checked = Pick<Entry, 'fingerprint' | 'conditions' | 'baseCommit'> &
  Partial<Pick<Entry, 'doubts'>>

const END_OF_DAY = 'T23:59:59.999Z'

/** Why an entry may no longer be true. With no repository, only dates can be checked. */
export async function findStaleness(
  entry: Checked,
  code: Code | null,
  now: Date,
): Promise<Staleness[]> {
  const history = code?.history ?? null
  const findings: (Staleness | null)[] = []
  for (const pin of code ? pinsOf(entry) : [])
    findings.push(await doubtOf(await followPin(code!, pin), entry, history!))
  for (const line of entry.conditions) {
    const finding = await checkCondition(line, entry, history, now)
    findings.push(finding && { ...finding, condition: line })
  }
  return findings.filter((finding) => finding !== null)
}

/** Whether there is anything in the repository that the entry is checked against. */
export function dependsOnCode(entry: Checked): boolean {
  return (
    pinsOf(entry).length > 0 ||
    entry.conditions.some((line) => parseCondition(line)?.type !== 'after')
  )
}

/** Whether the history reaches back to everything that the entry is compared with. */
export async function isWithinReach(entry: Checked, history: History): Promise<boolean> {
  const isCompared = entry.conditions.some((line) => parseCondition(line)?.type === 'changed')
  const revs = [...pinsOf(entry).map(({ rev }) => rev), isCompared && entry.baseCommit]
  for (const rev of revs) if (rev && (await history.isCutOff(rev))) return false
  return true
}

async function doubtOf(
  { pin, now, hasChanged }: PinFate,
  entry: Checked,
  history: History,
): Promise<Staleness | null> {
  const { rev } = pin
  const path = formatPlace(pin)
  const commit = /^[0-9a-f]{40,}$/.test(rev) ? rev.slice(0, 7) : rev
  if (hasChanged === null) return { doubt: { kind: 'commit-missing', path, commit } }
  if (!now) return { doubt: { kind: 'file-gone', path }, pin }
  const movedTo = formatPlace(now)
  const doubt = {
    kind: 'file-changed',
    path,
    commit,
    ...(movedTo !== path && { movedTo }),
  } as const
  // A change that was seen once has happened, though a shallow checkout may have lost sight of it.
  const wasSeen = hasDoubt(entry.doubts ?? [], doubt) && (await history.isCutOff(rev))
  return hasChanged || wasSeen ? { doubt, pin, now } : null
}

async function checkCondition(
  line: string,
  entry: Checked,
  history: History | null,
  now: Date,
): Promise<Staleness | null> {
  const condition = parseCondition(line)
  if (condition?.type === 'after') {
    return now > new Date(condition.value + END_OF_DAY)
      ? { doubt: { kind: 'date-passed', date: condition.value } }
      : null
  }
  if (!condition || !history) return null
  const pin = {
    rev: entry.baseCommit ?? history.head,
    path: plainPath(condition.value),
    definition: null,
  }
  if (condition.type === 'removed')
    return history.has(pin.path) ? null : { doubt: { kind: 'file-gone', path: pin.path }, pin }
  const isSame = (await history.differs(pin.rev, pin.path)) === false
  // A path that has never been there has not changed.
  return isSame && !history.has(pin.path)
    ? null
    : doubtOf(await fateInPlace(history, pin), entry, history)
}
