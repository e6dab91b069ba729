'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { useShortcuts } from '@/components/keyboard/use-shortcuts'
import { ListSearch } from '@/components/lists/list-search'
import { focusRow } from '@/components/lists/rows'

/** The server lists the folder, so this only changes the address. */
export function FolderSearch({ value }: { value: string }): ReactNode {
  const router = useRouter()
  useShortcuts({ j: () => focusRow(1), k: () => focusRow(-1) })

  function search(text: string): void {
    const address = new URL(location.href)
    address.searchParams.delete('page')
    if (text) address.searchParams.set('q', text)
    else address.searchParams.delete('q')
    router.replace(address.pathname + address.search, { scroll: false })
  }

  return <ListSearch label="Find a file" value={value} onChange={search} />
}
