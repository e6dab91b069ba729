'use client'

import type { ReactNode } from 'react'
import { useProject } from '@/components/project/project-context'
import { ButtonLink } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { WEAKNESS_WORDS, type Weakness } from '@/lib/model/weak-guidance'

interface WeakGuidanceProps {
  entryKey: string
  weakness: Weakness
}

export function WeakGuidance({ entryKey, weakness }: WeakGuidanceProps): ReactNode {
  const { can, paths } = useProject()
  return (
    <Callout
      tone="warn"
      action={
        can['entry.propose'] && (
          <ButtonLink href={paths.editEntry(entryKey)}>Write guidance</ButtonLink>
        )
      }
    >
      <span className="font-medium">Weak guidance.</span> {WEAKNESS_WORDS[weakness].reason} A
      sentence or two on what to do will mend it.
    </Callout>
  )
}
