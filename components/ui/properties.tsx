import type { ReactNode } from 'react'

export function Properties({ children }: { children: ReactNode }): ReactNode {
  return <dl className="grid grid-cols-[6.5rem_minmax(0,1fr)] gap-x-2 gap-y-2">{children}</dl>
}

/** Shows nothing when there is no value. */
export function Property({ name, children }: { name: string; children: ReactNode }): ReactNode {
  if (children === null || children === undefined || children === '' || children === false)
    return null
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  )
}
