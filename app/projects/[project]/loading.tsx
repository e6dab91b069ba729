import type { ReactNode } from 'react'
import { Skeleton, SkeletonRows } from '@/components/ui/skeleton'

export default function Loading(): ReactNode {
  return (
    <>
      <div className="flex h-12 shrink-0 items-center border-b px-5">
        <Skeleton className="h-4 w-32" />
      </div>
      <SkeletonRows count={8} />
    </>
  )
}
