// What has become of the file or the definition that a pin names.
import { isDeepStrictEqual } from 'node:util'
import { sharedCache } from '@/lib/core/cache'
import { hashOf } from '@/lib/core/hash'
import { formatPlace, type Place } from '@/lib/model/code-place'
import type { History } from '@/lib/repository/history'
import type { Code } from '@/lib/repository/names/code'
import { tokensOf } from '@/lib/repository/names/compare-code'
import { parseDefinitionName, traceDefinition } from '@/lib/repository/names/trace-definition'
import { traceFile } from '@/lib/repository/names/trace-file'
import type { Pin } from './fingerprints'

export interface PinFate {
  /** The pin, as it is compared. */
  pin: Pin
  /** Null if it is gone. */
  now: Place | null
  /** Null if the repository lacks the pin's commit. */
  hasChanged: boolean | null
}

/** Otherwise each check would parse a file again, from the first edit elsewhere in it. */
const unchanged = sharedCache<PinFate>('unchanged-pins', { max: 20_000 })

export async function followPin(code: Code, given: Pin): Promise<PinFate> {
  const { history } = code
  const whole = formatPlace(given)
  // A file's own name may have a # in it.
  const isFile = given.definition && !history.has(given.path) && history.has(whole)
  const pin = isFile ? { ...given, path: whole, definition: null } : given
  const base = await history.baseOf(pin.rev)
  const fate = await fateInPlace(history, pin)
  if (!base || (fate.now && (!fate.hasChanged || !pin.definition))) return fate

  const key = hashOf([history.folder, history.head, base, pin])
  const followed =
    unchanged.get(key) ??
    (await followDefinition(code, pin, base)) ??
    (fate.now ? fate : await followFile(code, pin, base))
  if (followed.now && !followed.hasChanged) unchanged.set(key, followed)
  return followed
}

/** By its path alone, as a condition is checked. */
export async function fateInPlace(history: History, pin: Pin): Promise<PinFate> {
  const { rev, path, definition } = pin
  const now = history.has(path) ? { path, definition } : null
  return { pin, now, hasChanged: await history.differs(rev, path) }
}

/** Null if the parser does not find it at the pin's commit. Its whole file then stands for it. */
async function followDefinition(code: Code, pin: Pin, base: string): Promise<PinFate | null> {
  const { path, definition } = pin
  const before = definition && (await tokensOf(code, base, path, definition))
  if (!before) return null
  const fate = await traceDefinition(code, parseDefinitionName(definition), { path, commit: base })
  if (!fate?.definition || fate.state === 'gone') return { pin, now: null, hasChanged: true }
  const after = await tokensOf(code, code.history.head, fate.path, fate.definition)
  const now = { path: fate.path, definition: fate.definition }
  return { pin, now, hasChanged: !isDeepStrictEqual(before, after) }
}

async function followFile(code: Code, pin: Pin, base: string): Promise<PinFate> {
  const { history } = code
  const fate = await traceFile(code, pin.path)
  if (fate?.state !== 'moved') return { pin, now: null, hasChanged: true }
  const before = await history.objectAt(base, pin.path)
  const hasChanged = before !== (await history.objectAt(history.head, fate.path))
  return { pin, now: { path: fate.path, definition: pin.definition }, hasChanged }
}
