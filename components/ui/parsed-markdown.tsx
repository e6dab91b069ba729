import type { Root } from 'hast'
import { toJsxRuntime, type Components } from 'hast-util-to-jsx-runtime'
import type { ReactNode } from 'react'
import { Fragment, jsx, jsxs } from 'react/jsx-runtime'
import { cn } from './cn'

const COMPONENTS: Partial<Components> = {
  // The page has its own first heading, and people's texts start at any level.
  h1: 'h2',
  h3: 'h2',
  h4: 'h3',
  h5: 'h3',
  h6: 'h3',
  a: ({ href, children }) => <OutsideLink href={href}>{children}</OutsideLink>,
  // Loading an image would tell its host who is reading.
  img: ({ src, alt }) => (
    <OutsideLink href={String(src ?? '')}>Image{alt && `: ${alt}`}</OutsideLink>
  ),
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => <table tabIndex={0}>{children}</table>,
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} disabled aria-label={checked ? 'Done' : 'To do'} />
  ),
}

interface ParsedMarkdownProps {
  text: string
  tree: Root | null
  /** Shows each item of a list. */
  item?: Components['li']
  className?: string
}

/** For Markdown that the server has parsed, which spares the browser the parser. */
export function ParsedMarkdown({
  text,
  tree,
  item = 'li',
  className,
}: ParsedMarkdownProps): ReactNode {
  return (
    <div
      dir="auto"
      className={cn(
        'prose prose-sm max-w-none wrap-anywhere [&_li:has(>input,>p>input)]:list-none',
        className,
      )}
    >
      {tree ? (
        toJsxRuntime(tree, { Fragment, jsx, jsxs, components: { ...COMPONENTS, li: item } })
      ) : (
        <p className="whitespace-pre-wrap">{text}</p>
      )}
    </div>
  )
}

/** A relative link points into some repository, not into Cairn, so it is left as text. */
function OutsideLink({ href = '', children }: { href?: string; children: ReactNode }): ReactNode {
  if (!/^(?:https?|mailto):/i.test(href)) return <span title={href}>{children}</span>
  return (
    <a href={href} target="_blank" rel="noreferrer nofollow">
      {children}
    </a>
  )
}
