import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'

interface DisclosureProps {
  label: string
  isOpen?: boolean
  children: ReactNode
}

/** Something that is folded away under a line of text. */
export function Disclosure({ label, isOpen, children }: DisclosureProps): ReactNode {
  return (
    <details open={isOpen} className="[&[open]>summary>svg]:rotate-90">
      <summary className="-ml-1 flex min-h-6 w-fit list-none items-center gap-1 rounded-md pr-1 font-medium text-muted hover:text-ink">
        <ChevronRight className="size-4 shrink-0 transition-transform" /> {label}
      </summary>
      <div className="space-y-5 pt-2">{children}</div>
    </details>
  )
}
