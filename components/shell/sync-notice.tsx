'use client'

import { TriangleAlert } from 'lucide-react'
import Link from 'next/link'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { paths } from '@/components/project/paths'
import { useProject } from '@/components/project/project-context'
import { Banner } from '@/components/ui/banner'
import { Time } from '@/components/ui/time'
import type { FailingSync } from '@/lib/workflows/overview/failing-syncs'

/** Above every screen but Settings, which tells of a failure beside its remedy. */
export function SyncNotice({ failures }: { failures: FailingSync[] }): ReactNode {
  const { settings } = paths(useProject().key)
  if (usePathname() === settings) return null
  return failures.map(({ source, warning, syncedAt }) => (
    <Banner key={warning} icon={TriangleAlert}>
      {warning}{' '}
      {syncedAt && (
        <>
          Last synced on <Time value={syncedAt} withTime />.{' '}
        </>
      )}
      <Link href={`${settings}#${source}`} className="underline underline-offset-2">
        See why
      </Link>
    </Banner>
  ))
}
