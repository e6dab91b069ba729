import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { EntryEditor } from '@/components/entries/entry-editor'
import { Permitted } from '@/components/project/permitted'
import { listCollections } from '@/lib/knowledge/collections/manage-collections'
import { pageAccess, singleValues } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'New entry' }

export default async function NewEntryPage({
  params,
  searchParams,
}: PageProps<'/projects/[project]/new/entry'>): Promise<ReactNode> {
  const collections = await listCollections(await pageAccess((await params).project))
  const { file } = singleValues(await searchParams)
  return (
    <Permitted to="entry.propose">
      <EntryEditor key={file} collections={collections} file={file} />
    </Permitted>
  )
}
