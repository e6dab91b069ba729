'use client'

import { Pencil } from 'lucide-react'
import type { ReactNode } from 'react'
import { useProject } from '@/components/shell/project-context'
import { ShortcutLink } from '@/components/shell/shortcut-link'
import type { EntryStatus } from '@/lib/entries/entry-model'
import { StatusActions } from './status-actions'

export function EntryActions({
  entry,
}: {
  entry: { key: string; version: number; status: EntryStatus }
}): ReactNode {
  const { can, paths } = useProject()
  if (!can['entry.write']) return null
  return (
    <>
      <StatusActions entries={[entry]} />
      <ShortcutLink href={`${paths.entry(entry.key)}/edit`} shortcut="e">
        <Pencil /> Edit
      </ShortcutLink>
    </>
  )
}
