import type { ReactNode } from 'react'

export function CodeBlock({ children }: { children: string }): ReactNode {
  return (
    <pre
      dir="auto"
      className="rounded-md border bg-subtle px-3 py-2 font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap"
    >
      {children}
    </pre>
  )
}
