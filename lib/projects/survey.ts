import type { Access } from '@/lib/access/authorize'
import { singleton } from '@/lib/core/singleton'
import { db } from '@/lib/db/client'

/** The usual 2,000 entries may be 2 seconds behind; a library of 50 never noticeably is. */
const STALE_MS_PER_ENTRY = 1

interface Survey {
  basis: string
  change: number
  goodUntil: number
  result: Promise<unknown>
}

const latest = singleton('surveys', () => new Map<string, Survey>())

/**
 * For advice that takes a pass over the whole library, which everyone who asks then shares. It is
 * worked out again when `basis` changes, or a little after the project does.
 */
export async function survey<Result>(
  { project }: Access,
  { name, basis }: { name: string; basis: string },
  work: () => Promise<Result>,
): Promise<Result> {
  const { changeCount: change, lastEntryNumber } = await db().project.findUniqueOrThrow({
    where: { id: project.id },
  })
  const key = `${project.id} ${name}`
  const known = latest.get(key)
  if (known?.basis === basis && (known.change === change || Date.now() < known.goodUntil))
    return known.result as Promise<Result>

  const result = work()
  const goodUntil = Date.now() + lastEntryNumber * STALE_MS_PER_ENTRY
  latest.set(key, { basis, change, goodUntil, result })
  result.catch(() => latest.delete(key))
  return result
}
