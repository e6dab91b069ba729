import { parseCondition } from '@/lib/entries/conditions'
import type { Entry } from '@/lib/entries/stored-entry'
import type { History } from '@/lib/repository/history'
import { pinsOf, plainPath, type Pin } from './fingerprints'

export interface Finding {
  reason: string
  /** What to show the diff of. */
  pin?: Pin
  /** The condition that was met. */
  condition?: string
}

type Checked = Pick<Entry, 'fingerprint' | 'conditions' | 'baseCommit'>

const END_OF_DAY = 'T23:59:59.999Z'

/** Why an entry may no longer be true. With no repository, only dates can be checked. */
export async function findStaleness(
  entry: Checked,
  history: History | null,
  now: Date,
): Promise<Finding[]> {
  const findings: (Finding | null)[] = []
  for (const pin of history ? pinsOf(entry) : []) findings.push(await checkPin(pin, history!))
  for (const line of entry.conditions) {
    const finding = await checkCondition(line, entry.baseCommit, history, now)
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

async function checkPin(pin: Pin, history: History): Promise<Finding | null> {
  const name = pin.path || 'The repository'
  const since = /^[0-9a-f]{40,}$/.test(pin.rev) ? pin.rev.slice(0, 7) : pin.rev
  const differs = await history.differs(pin.rev, pin.path)
  if (differs === null)
    return { reason: `The repository has no commit ${since}, which ${name} was pinned to.` }
  if (!history.has(pin.path)) return { reason: `${name} is gone.`, pin }
  return differs ? { reason: `${name} has changed since ${since}.`, pin } : null
}

async function checkCondition(
  line: string,
  baseCommit: string | null,
  history: History | null,
  now: Date,
): Promise<Finding | null> {
  const condition = parseCondition(line)
  if (condition?.type === 'after') {
    return now > new Date(condition.value + END_OF_DAY)
      ? { reason: `${condition.value} has passed.` }
      : null
  }
  if (!condition || !history) return null
  const pin = { rev: baseCommit ?? history.head, path: plainPath(condition.value) }
  if (condition.type === 'removed')
    return history.has(pin.path) ? null : { reason: `${pin.path} is gone.`, pin }
  return (await history.differs(pin.rev, pin.path)) === false ? null : checkPin(pin, history)
}
