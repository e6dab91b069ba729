import { dehydrate, HydrationBoundary, QueryClient, type QueryKey } from '@tanstack/react-query'
import type { ReactNode } from 'react'

interface PrefetchedProps {
  queryKey: QueryKey
  data: unknown
  children: ReactNode
}

/** Hands what a server component has read to the browser's cache, so the first paint is complete. */
export function Prefetched({ queryKey, data, children }: PrefetchedProps): ReactNode {
  const client = new QueryClient()
  client.setQueryData(queryKey, data)
  return <HydrationBoundary state={dehydrate(client)}>{children}</HydrationBoundary>
}
