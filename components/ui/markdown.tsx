import type { ReactNode } from 'react'
import { toTree } from '@/lib/markdown/to-tree'
import { ParsedMarkdown } from './parsed-markdown'

/** People's Markdown. HTML in it is shown as text, and never run. */
export function Markdown({
  children,
  className,
}: {
  children: string
  className?: string
}): ReactNode {
  return <ParsedMarkdown text={children} tree={toTree(children)} className={className} />
}
