import type { Root, RootContent } from 'hast'
import remarkGfm from 'remark-gfm'
import remarkParse from 'remark-parse'
import remarkRehype from 'remark-rehype'
import { unified } from 'unified'

/** Past this, parsing would hold up the page. */
const MAX_PARSED_LENGTH = 200_000

// "Dangerous" only keeps HTML as raw nodes, which become text below.
const processor = unified()
  .use(remarkParse)
  .use(remarkGfm)
  .use(remarkRehype, { allowDangerousHtml: true })

/** Markdown as elements that can travel as JSON. Null for a text that is to be shown as it is. */
export function toTree(markdown: string): Root | null {
  if (markdown.length > MAX_PARSED_LENGTH) return null
  const { children } = processor.runSync(processor.parse(markdown))
  return { type: 'root', children: children.map(withHtmlAsText) }
}

function withHtmlAsText(node: RootContent): Extract<RootContent, { type: 'element' | 'text' }> {
  if (node.type !== 'element') return { type: 'text', value: 'value' in node ? node.value : '' }
  const { type, tagName, properties, children } = node
  return { type, tagName, properties, children: children.map(withHtmlAsText) }
}
