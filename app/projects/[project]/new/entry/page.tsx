import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { EntryEditor } from '@/components/entries/entry-editor'
import { Permitted } from '@/components/shell/permitted'

export const metadata: Metadata = { title: 'New entry' }

export default function NewEntryPage(): ReactNode {
  return (
    <Permitted to="entry.write">
      <EntryEditor />
    </Permitted>
  )
}
