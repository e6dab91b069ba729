import { Merge } from 'lucide-react'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { MergeEditor } from '@/components/merging/merge-editor'
import { paths } from '@/components/project/paths'
import { Permitted } from '@/components/project/permitted'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { LIMITS } from '@/lib/core/limits'
import { unique } from '@/lib/core/lists'
import { getEntry } from '@/lib/knowledge/library/get-entry'
import { getModel } from '@/lib/language-model/model-settings'
import { pickContent } from '@/lib/model/entry'
import { orNotFound, pageAccess, singleValues } from '@/lib/web/pages'

export const metadata: Metadata = { title: 'Merge' }

export default async function MergePage({
  params,
  searchParams,
}: PageProps<'/projects/[project]/merge'>): Promise<ReactNode> {
  const access = await pageAccess((await params).project)
  const keys = unique(
    (singleValues(await searchParams).entries ?? '').toUpperCase().split(',').filter(Boolean),
  )
  if (keys.length < 2 || keys.length > LIMITS.mergedEntries) {
    return (
      <EmptyState
        isPage
        icon={Merge}
        title="Choose what to merge"
        actions={<ButtonLink href={paths(access.project.key).library}>Open the library</ButtonLink>}
      >
        Select from 2 to {LIMITS.mergedEntries} entries in the library, then choose Merge.
      </EmptyState>
    )
  }
  const entries = await orNotFound(Promise.all(keys.map((key) => getEntry(access, key))))
  return (
    <Permitted to="entry.propose">
      <MergeEditor
        model={await getModel(access)}
        entries={entries.map((entry) => {
          const { key, version, status, validity, confidence, timesApplied, artifactCount } = entry
          return {
            key,
            version,
            status,
            validity,
            confidence,
            timesApplied,
            artifactCount,
            content: pickContent(entry),
            derived: entry.derived,
          }
        })}
      />
    </Permitted>
  )
}
