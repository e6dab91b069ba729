import type { ReactNode } from 'react'

export const GATE_CARD = 'w-full max-w-sm space-y-4 rounded-xl border bg-surface p-6 shadow-xs'

export function GateHeading({
  title,
  children,
}: {
  title: string
  children?: ReactNode
}): ReactNode {
  return (
    <div className="mb-7 max-w-sm text-center">
      <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
      {children && <p className="mt-1.5 text-base text-muted">{children}</p>}
    </div>
  )
}
