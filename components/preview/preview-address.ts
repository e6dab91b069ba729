// A preview's address holds the open hit, and under each output's name its pins and exclusions.
import type { Adjustments } from '@/lib/model/stored-publication'
import type { HitName } from './preview-context'

export function parseHitId(id = ''): HitName | null {
  const [, type, key] = /^(entry|issue|file):(.+)$/.exec(id) ?? []
  return key ? { type: type as HitName['type'], key } : null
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
