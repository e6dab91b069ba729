import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { LIMITS } from '@/lib/core/limits'

interface PagerProps {
  /** In the plural, such as "entries". It is also the id of the list's top, where a new page starts. */
  noun: string
  page: number
  total: number
  size?: number
  addressOf(page: number): string
}

/** Nothing for a list that fits on its first page. */
export function Pager({
  noun,
  page,
  total,
  size = LIMITS.pageSize,
  addressOf,
}: PagerProps): ReactNode {
  const lastPage = Math.max(Math.ceil(total / size), 1)
  if (lastPage === 1 && page === 1) return null
  const [first, last, all] = [(page - 1) * size + 1, Math.min(page * size, total), total].map(
    (number) => number.toLocaleString('en'),
  )
  return (
    <nav aria-label={`Pages of ${noun}`} className="mt-3 flex items-center gap-2">
      <p className="mr-auto text-xs text-muted tabular-nums">
        {page > lastPage ? 'The list ends before this page.' : `${first}–${last} of ${all}`}
      </p>
      {page > 1 && (
        <ButtonLink prefetch={false} href={`${addressOf(Math.min(page - 1, lastPage))}#${noun}`}>
          Previous
        </ButtonLink>
      )}
      {page < lastPage && (
        <ButtonLink prefetch={false} href={`${addressOf(page + 1)}#${noun}`}>
          Next
        </ButtonLink>
      )}
    </nav>
  )
}
