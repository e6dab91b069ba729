import { sum } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import type { History } from '../changes/history'
import type { FileCandidate } from '../hit'
import type { Factor } from '../recipe'
import type { FileSources } from './findings'
import { isTelling } from './telling-changes'

interface Activity {
  /** The position of the last change. */
  newest: number
  byPath: Map<string, { changes: number; amount: number }>
}

/** Both in changes, so that a quiet project is read as a busy one is. */
const HALF_LIFE = 200
const RECENT = 1000

const cache = new WeakMap<History, { revision: number; until: number; activity: Activity }>()

/**
 * Fixes gather where the work is. It multiplies, so a busy file that the issue has nothing to do
 * with gains nothing. A thin history gives small amounts, which leave it near 1.
 */
export function byActivity(
  { files, history }: FileSources,
  until: number,
  exponent: number,
): Factor<FileCandidate> {
  const { newest, byPath } = activityIn(history, until)
  const amounts = [...byPath].flatMap(([path, { amount }]) => (files.named(path) ? amount : []))
  const average = sum(amounts) / files.size || 0
  const multiplierAt = (amount = 0): number => ((1 + amount) / (1 + average)) ** exponent
  const recent = `the last ${counted(Math.min(newest, RECENT), 'change')}`
  return {
    name: 'Recent activity',
    ceiling: multiplierAt(amounts.reduce((most, amount) => Math.max(most, amount), 0)),
    multiplier: ({ key }) => multiplierAt(byPath.get(key)?.amount),
    reason: ({ key }) => `${byPath.get(key)?.changes ?? 'none'} of ${recent} worked on it`,
  }
}

export function activityIn(history: History, until: number): Activity {
  const { revision } = history.changes
  const cached = cache.get(history)
  if (cached?.revision === revision && cached.until === until) return cached.activity

  const telling = history.changes.items().filter((change) => isTelling(change, until))
  const newest = telling.reduce((last, { position }) => Math.max(last, position!), 0)
  const byPath: Activity['byPath'] = new Map()
  for (const change of telling) {
    const age = newest - change.position!
    if (age >= RECENT) continue
    const share = 0.5 ** (age / HALF_LIFE) / Math.sqrt(change.paths.length)
    for (const path of history.pathsToday(change)) {
      const { changes, amount } = byPath.get(path) ?? { changes: 0, amount: 0 }
      byPath.set(path, { changes: changes + 1, amount: amount + share })
    }
  }
  const activity = { newest, byPath }
  cache.set(history, { revision, until, activity })
  return activity
}
