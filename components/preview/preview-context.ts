import { createContext, use } from 'react'
import type { Adjustments } from '@/lib/model/stored-publication'
import type { HitView } from '@/lib/outputs/building/output'

export type HitName = Pick<HitView, 'type' | 'key'>

/** What the controls of a hit need, wherever in the preview they stand. */
interface PreviewControls {
  hits: HitView[]
  adjustments: Adjustments
  /** The id of the hit that is open. */
  openId?: string
  open(hit: HitName): void
  adjust(change: (latest: Adjustments) => Adjustments): void
}

export const PreviewContext = createContext<PreviewControls | null>(null)

export function usePreviewControls(): PreviewControls {
  const controls = use(PreviewContext)
  if (!controls) throw new Error('usePreviewControls needs a preview above it')
  return controls
}
