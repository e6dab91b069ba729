import { Plus } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import type { ProjectPaths } from '@/components/project/paths'
import { ButtonLink } from '@/components/ui/button'
import { LIST } from '@/components/ui/list-styles'
import { counted } from '@/lib/core/wording'
import type { Gap } from '@/lib/workflows/code-map/list-folder'
import { codeAddress } from './code-address'

interface GapListProps {
  to: ProjectPaths
  gaps: Gap[]
  total: number
  canWrite: boolean
}

export function GapList({ to, gaps, total, canWrite }: GapListProps): ReactNode {
  if (gaps.length === 0) return null
  return (
    <section aria-label="Gaps">
      <h2 className="font-semibold">Often fixed, and not written up</h2>
      <p className="mb-2 text-xs text-muted">
        A gap is a file with several recent fixes that no entry cites.
        {total > gaps.length && ` These are the first ${gaps.length} of ${counted(total, 'gap')}.`}
      </p>
      <ul className={LIST}>
        {gaps.map(({ path, fixCount, latestFix }) => (
          <li key={path} className="flex items-center gap-3">
            <Link
              prefetch={false}
              href={codeAddress(to, path, { show: 'fixes' })}
              className="group min-w-0 flex-1"
            >
              <span className="block font-medium wrap-anywhere group-hover:underline">{path}</span>
              <span className="block truncate text-xs text-muted">
                {counted(fixCount, 'fix', 'fixes')}. The latest: <bdi>{latestFix}</bdi>
              </span>
            </Link>
            {canWrite && (
              <ButtonLink
                prefetch={false}
                href={to.newEntryOn(path)}
                aria-label={`New entry on ${path}`}
              >
                <Plus /> <span className="max-sm:hidden">New entry</span>
              </ButtonLink>
            )}
          </li>
        ))}
      </ul>
    </section>
  )
}
