import type { Token } from 'markdown-it'
import { MarkdownParser } from 'prosemirror-markdown'
import { parseMarkdown } from '@/lib/markdown/parser'
import { documentSchema, isWebAddress, type DocumentNode } from './document-schema'

/** Jira's older markup for a mention, which it still reads in places. Not in code. */
const OLD_MENTION = /(\[~[^\s\]]{1,200}\])/

type Tokenizer = ConstructorParameters<typeof MarkdownParser>[1]

// With Cairn's own tokenizer, a text means the same in Jira as on Cairn's screens.
const parser = new MarkdownParser(documentSchema, { parse: tokensOf } as unknown as Tokenizer, {
  paragraph: { block: 'paragraph' },
  heading: { block: 'heading', getAttrs: ({ tag }) => ({ level: Number(tag.slice(1)) }) },
  code_block: { block: 'codeBlock' },
  fence: { block: 'codeBlock', getAttrs: ({ info }) => ({ language: info.trim().split(' ')[0] }) },
  blockquote: { block: 'blockquote' },
  hr: { node: 'rule' },
  bullet_list: { block: 'bulletList' },
  ordered_list: {
    block: 'orderedList',
    getAttrs: (token) => ({ order: Number(token.attrGet('start') ?? 1) }),
  },
  list_item: { block: 'listItem' },
  table: { block: 'table' },
  thead: { ignore: true },
  tbody: { ignore: true },
  tr: { block: 'tableRow' },
  th: { block: 'tableHeader' },
  td: { block: 'tableCell' },
  softbreak: { node: 'hardBreak' },
  hardbreak: { node: 'hardBreak' },
  em: { mark: 'em' },
  strong: { mark: 'strong' },
  s: { mark: 'strike' },
  code_inline: { mark: 'code' },
  link: { mark: 'link', getAttrs: (token) => ({ href: token.attrGet('href') }) },
  image: {
    mark: 'link',
    noCloseToken: true,
    getAttrs: (token) => ({ href: token.attrGet('src') }),
  },
})

/** No Markdown gives a mention, a card or an attachment, so the document notifies and loads nothing. */
export function toDocument(markdown: string): DocumentNode & { version: 1 } {
  const { content = [] } = parser.parse(markdown).toJSON() as DocumentNode
  return { version: 1, type: 'doc', content: content.flatMap((node) => fitted(node, 'doc')) }
}

/** A table's cell holds bare text in Markdown, and a paragraph in Jira. */
function tokensOf(markdown: string): Pick<Token, 'type'>[] {
  return parseMarkdown(markdown).flatMap((token, at, tokens) => {
    const isBare =
      token.type === 'inline' && !/^(?:paragraph|heading)_open/.test(tokens[at - 1]!.type)
    return isBare ? [{ type: 'paragraph_open' }, token, { type: 'paragraph_close' }] : token
  })
}

/** In a list or a quotation, Jira takes no heading, quotation, rule or table. Their words stay. */
function fitted(node: DocumentNode, parent: string): DocumentNode[] {
  const { type, attrs, content = [] } = node
  const inside = (holder: string): DocumentNode[] =>
    content.flatMap((child) => fitted(child, holder))
  if (type === 'text') return parent === 'codeBlock' ? [node] : fittedText(node)
  if (type === 'hardBreak') return [{ type }]
  if (parent === 'listItem' || parent === 'blockquote') {
    if (type === 'heading') return [{ type: 'paragraph', content: inside(type) }]
    if (type === 'rule') return [{ type: 'paragraph' }]
    if (type === 'blockquote') return inside(parent)
    if (type === 'table') return content.flatMap((row) => fitted(asParagraph(row), parent))
  }
  if (type === 'rule') return [node]
  const children = inside(type)
  // Nor may an item begin with a list.
  if (type === 'listItem' && children[0]!.type.endsWith('List'))
    children.unshift({ type: 'paragraph' })
  return [{ type, ...(attrs && attrs.language !== '' && { attrs }), content: children }]
}

function asParagraph({ content: cells = [] }: DocumentNode): DocumentNode {
  const between = { type: 'text', text: ' | ' }
  const content = cells.flatMap((cell) => [between, ...(cell.content?.[0]?.content ?? [])])
  return { type: 'paragraph', content: content.slice(1) }
}

/** Jira's code may be a link, and has no other style. */
function fittedText({ text = '', marks: given = [] }: DocumentNode): DocumentNode[] {
  const link = given.filter(({ attrs }) => isWebAddress(attrs?.href))
  const styles = given.filter(({ type }) => type !== 'link')
  const isCode = styles.some(({ type }) => type === 'code')
  return (isCode ? [text] : text.split(OLD_MENTION)).flatMap((piece, at) => {
    const marks = [...link, ...(isCode || at % 2 === 1 ? [{ type: 'code' }] : styles)]
    return piece ? { type: 'text', text: piece, ...(marks.length > 0 && { marks }) } : []
  })
}
