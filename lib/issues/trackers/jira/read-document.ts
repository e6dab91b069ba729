// Brings whatever Jira's editor can make down to what Markdown has, and keeps its words.
import type { Mark, Node } from 'prosemirror-model'
import { z } from 'zod'
import { documentSchema, isWebAddress } from './document-schema'

const MAX_DEPTH = 60

const attrsSchema = z.record(z.string(), z.unknown()).catch({})
const nodeSchema = z.object({
  type: z.string(),
  text: z.string().catch(''),
  attrs: attrsSchema,
  marks: z.array(z.object({ type: z.string(), attrs: attrsSchema })).catch([]),
  content: z.array(z.unknown()).catch([]),
})
type Given = z.infer<typeof nodeSchema>

export function readDocument(document: unknown): Node {
  return create('doc', blocksOf(read(document, 0)))
}

function read(value: unknown, depth: number): Node[] {
  const given = nodeSchema.safeParse(value).data
  if (!given) return []
  if (depth > MAX_DEPTH) return textOf('…')
  const { type, attrs, content } = given
  if (type === 'codeBlock') return [codeBlockOf(given)]
  const children = content.flatMap((child) => read(child, depth + 1))

  switch (type) {
    case 'text':
      return textOf(given.text, marksOf(given))
    case 'hardBreak':
    case 'rule':
      return [create(type)]
    case 'paragraph':
    case 'caption':
      return blocksOf(children)
    case 'heading':
      return [create(type, onOneLine(children), { level: whole(attrs.level, 1, 6) })]
    case 'orderedList':
      return [create(type, children, { order: whole(attrs.order, 0, 1e8) })]
    case 'bulletList':
    case 'taskList':
    case 'decisionList':
      return [create('bulletList', children)]
    case 'listItem':
    case 'decisionItem':
      return [create('listItem', blocksOf(children))]
    case 'taskItem':
    case 'blockTaskItem': {
      const box = textOf(attrs.state === 'DONE' ? '[x] ' : '[ ] ')
      return [create('listItem', blocksOf([...box, ...onOneLine(children)]))]
    }
    case 'blockquote':
    case 'panel':
      return [create('blockquote', blocksOf(children))]
    case 'table':
    case 'tableRow':
      return [create(type, children)]
    case 'tableHeader':
    case 'tableCell':
      return [create(type, [create('paragraph', onOneLine(children))])]
    case 'expand':
    case 'nestedExpand':
      return [...blocksOf(textOf(attrs.title, [documentSchema.mark('strong')])), ...children]
    case 'inlineCard':
      return textOf(attrs.url, linkTo(attrs.url))
    case 'blockCard':
    case 'embedCard':
      return blocksOf(textOf(attrs.url, linkTo(attrs.url)))
    case 'media':
      return blocksOf(attachmentOf(given))
    case 'mediaInline':
      return attachmentOf(given)
    case 'date':
      return textOf(new Date(Number(attrs.timestamp)).toJSON()?.slice(0, 10))
    case 'placeholder':
      return []
    // Such as a mention, an emoji, a status, columns, and whatever Atlassian adds next.
    default:
      return children.length > 0 ? children : textOf(attrs.text || attrs.shortName)
  }
}

function codeBlockOf({ attrs, content }: Given): Node {
  const code = content.map((child) => nodeSchema.safeParse(child).data?.text ?? '').join('')
  const language = /^[\w+#.-]*/.exec(String(attrs.language ?? ''))![0]
  const text = code ? [documentSchema.text(code.replace(/\r\n?/g, '\n'))] : []
  return create('codeBlock', text, { language })
}

function attachmentOf({ attrs: { alt } }: Given): Node[] {
  return textOf(alt ? `(attachment: ${String(alt)})` : '(attachment)')
}

function marksOf({ marks }: Given): Mark[] {
  return marks.flatMap(({ type, attrs }) => {
    if (type === 'link') return linkTo(attrs.href)
    return Object.hasOwn(documentSchema.marks, type) ? documentSchema.mark(type) : []
  })
}

function linkTo(href: unknown): Mark[] {
  return isWebAddress(href) ? [documentSchema.mark('link', { href })] : []
}

/** Markdown shows a run of spaces as one, and the converter is slow on a long one. */
function textOf(text: unknown, marks: readonly Mark[] = []): Node[] {
  if (typeof text !== 'string') return []
  return text
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .flatMap((line) => [
      create('hardBreak'),
      ...(line ? [documentSchema.text(line.replace(/\s+/g, ' '), marks)] : []),
    ])
    .slice(1)
}

/** Puts each run of text in a paragraph. */
function blocksOf(nodes: Node[]): Node[] {
  const runs: Node[][] = []
  for (const node of nodes) {
    if (node.isInline && runs.at(-1)?.[0]!.isInline) runs.at(-1)!.push(node)
    else runs.push([node])
  }
  return runs.flatMap((run) => {
    if (!run[0]!.isInline) return run
    const start = run.findIndex(({ text }) => text?.trim())
    const end = run.findLastIndex(({ text }) => text?.trim()) + 1
    return start < 0 ? [] : create('paragraph', run.slice(start, end))
  })
}

/** For a heading or a cell, which Markdown keeps to one line. */
function onOneLine(nodes: readonly Node[]): Node[] {
  return nodes.flatMap((node, at) => {
    if (node.isText) return node
    const gap = at > 0 ? textOf(' ') : []
    if (node.type.name !== 'codeBlock') return [...gap, ...onOneLine(node.children)]
    return [...gap, ...textOf(node.textContent.replace(/\s+/g, ' '), [documentSchema.mark('code')])]
  })
}

function whole(value: unknown, least: number, most: number): number {
  return Number.isInteger(value) ? Math.min(Math.max(value as number, least), most) : 1
}

function create(type: string, content: Node[] = [], attrs?: Record<string, unknown>): Node {
  return documentSchema.nodes[type]!.create(attrs, content)
}
