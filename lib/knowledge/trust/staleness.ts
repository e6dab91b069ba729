import type { Entry } from '@/lib/db/records/entry'
import { parseCondition } from '@/lib/model/conditions'
import { hasDoubt, type CheckDoubt } from '@/lib/model/doubt'
import type { History } from '@/lib/repository/history'
import { plainPath } from '@/lib/model/paths-in-git'
import { pinsOf, type Pin } from './fingerprints'

export interface Staleness {
  doubt: CheckDoubt
  /** What to show the diff of. */
  pin?: Pin
  /** The condition that was met. */
  condition?: string
}

type Checked = Pick<Entry, 'fingerprint' | 'conditions' | 'baseCommit'> &
  Partial<Pick<Entry, 'doubts'>>

const END_OF_DAY = 'T23:59:59.999Z'

/** Why an entry may no longer be true. With no repository, only dates can be checked. */
export async function findStaleness(
  entry: Checked,
  history: History | null,
  now: Date,
): Promise<Staleness[]> {
  const findings: (Staleness | null)[] = []
  for (const pin of history ? pinsOf(entry) : [])
    findings.push(await checkPin(pin, entry, history!))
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

async function checkPin(pin: Pin, entry: Checked, history: History): Promise<Staleness | null> {
  const { rev, path } = pin
  const commit = /^[0-9a-f]{40,}$/.test(rev) ? rev.slice(0, 7) : rev
  const differs = await history.differs(rev, path)
  if (differs === null) return { doubt: { kind: 'commit-missing', path, commit } }
  if (!history.has(path)) return { doubt: { kind: 'file-gone', path }, pin }
  const doubt = { kind: 'file-changed', path, commit } as const
  // A change that was seen once has happened, though a shallow checkout may have lost sight of it.
  const wasSeen = hasDoubt(entry.doubts ?? [], doubt) && (await history.isCutOff(rev))
  return differs || wasSeen ? { doubt, pin } : null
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
  const pin = { rev: entry.baseCommit ?? history.head, path: plainPath(condition.value) }
  if (condition.type === 'removed')
    return history.has(pin.path) ? null : { doubt: { kind: 'file-gone', path: pin.path }, pin }
  const isSame = (await history.differs(pin.rev, pin.path)) === false
  // A path that has never been there has not changed.
  return isSame && !history.has(pin.path) ? null : checkPin(pin, entry, history)
}
