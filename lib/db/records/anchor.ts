import { z } from 'zod'
import type { AnchorRow } from '@/lib/db/rows'
import { ANCHOR_STATES, type AnchorState } from '@/lib/model/anchor'

export interface Anchor extends Omit<AnchorRow, 'state'> {
  state: AnchorState
}

/** The rows that are anchors: they mean something in the repository, and no lead has removed them. */
export const ANCHORED = { state: { not: 'unknown' }, isRemoved: false } as const

const stateSchema = z.enum(ANCHOR_STATES)

export function toAnchor(row: AnchorRow): Anchor {
  return { ...row, state: stateSchema.parse(row.state) }
}
