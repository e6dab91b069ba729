// A preview's address holds the open hit, and under each output's name its pins and exclusions.
import { HIT_TYPES } from '@/lib/model/hit-types'
import type { Adjustments } from '@/lib/model/stored-publication'
import type { HitName } from './preview-context'

export function parseHitId(id = ''): HitName | null {
  const [, name, key] = /^(\w+):(.+)$/.exec(id) ?? []
  const type = HIT_TYPES.find((known) => known === name)
  return type && key ? { type, key } : null
}

/** Null for none, and for a text that was cut off. */
export function parseAdjustments(text = ''): Adjustments | null {
  try {
    const { pinned, excluded } = JSON.parse(text) as Adjustments
    return [pinned, excluded].every((ids) => ids.every((id) => typeof id === 'string'))
      ? { pinned, excluded }
      : null
  } catch {
    return null
  }
}
