import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { LearnButton } from '@/components/conversations/learn-from-history'
import { Prefetched } from '@/components/data/prefetched'
import { queries } from '@/components/data/queries'
import { Library } from '@/components/entries/library'
import { mayLearn } from '@/lib/distill/history/request-learning'
import { listCollections } from '@/lib/knowledge/collections/manage-collections'
import { entryFiltersSchema } from '@/lib/knowledge/entries/entry-schemas'
import { listEntries, hasEntries } from '@/lib/knowledge/library/list-entries'
import { getModel } from '@/lib/language-model/model-settings'
import { pageAccess, singleValues } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Library' }

export default async function LibraryPage({
  params,
  searchParams,
}: PageProps<'/projects/[project]/library'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const filters = singleValues(await searchParams)
  const [page, hasAny, collections] = await Promise.all([
    listEntries(access, entryFiltersSchema.parse(filters)),
    hasEntries(access),
    listCollections(access),
  ])
  const learnButton = !hasAny && (await mayLearn(access)) && (
    <LearnButton model={await getModel(access)} />
  )
  return (
    <Prefetched queryKey={queries.entries(access.project.key, filters).queryKey} data={page}>
      <Library isEmpty={!hasAny} collections={collections} learnButton={learnButton} />
    </Prefetched>
  )
}
