import type { ReactNode } from 'react'
import ReactMarkdown, { type Components } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { cn } from './cn'

/** Past this, parsing would hold up the page; the text is shown as it is. */
const MAX_RENDERED_LENGTH = 200_000

const COMPONENTS: Components = {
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
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} disabled aria-label={checked ? 'Done' : 'To do'} />
  ),
}

/** People's Markdown. HTML in it is shown as text, and never run. */
export function Markdown({
  children,
  className,
}: {
  children: string
  className?: string
}): ReactNode {
  return (
    <div dir="auto" className={cn('prose prose-sm max-w-none wrap-anywhere', className)}>
      {children.length > MAX_RENDERED_LENGTH ? (
        <p className="whitespace-pre-wrap">{children}</p>
      ) : (
        <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
          {children}
        </ReactMarkdown>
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
