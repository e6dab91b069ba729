'use client'

import { useState, type ReactNode } from 'react'
import { Segmented } from '@/components/ui/segmented'

const VIEWS = { source: 'Source', rendered: 'Rendered' }
type View = keyof typeof VIEWS

/** It opens on the source, since an agent reads the addresses and comments that rendering hides. */
export function ProposedEntry(views: Record<View, ReactNode>): ReactNode {
  const [view, setView] = useState<View>('source')
  return (
    <>
      <div className="flex items-center justify-between">
        <h2 className="text-xs font-medium text-muted">The entry</h2>
        <Segmented label="View" value={view} options={VIEWS} onChange={setView} />
      </div>
      {views[view]}
    </>
  )
}
