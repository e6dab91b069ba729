import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { hasDrifted, summariseDrift, type Drift } from '@/lib/model/anchor'

/** For an entry that is still served. */
export function DriftNotice({ drift, href }: { drift: Drift[]; href: string }): ReactNode {
  const drifted = drift.filter(hasDrifted)
  if (drifted.length === 0) return null
  return (
    <Callout
      tone="warn"
      className="mb-5"
      action={<ButtonLink href={href}>Look into it</ButtonLink>}
    >
      This entry has drifted from the code: {summariseDrift(drifted)}. It is still served, with a
      note that says so.
    </Callout>
  )
}
