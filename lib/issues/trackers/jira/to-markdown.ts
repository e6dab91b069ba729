import {
  defaultMarkdownSerializer,
  MarkdownSerializer,
  type MarkdownSerializerState,
} from 'prosemirror-markdown'
import type { Node } from 'prosemirror-model'
import { codeBlock } from '@/lib/markdown/escape'
import { readDocument } from './read-document'

// The converter's own escaping is replaced. It misses the start of a line after a break, and puts
// backslashes where they are not needed: in `args[0]`, and inside keys, which are then not redacted.
const KEY_OR_ACTIVE =
  /([A-Za-z\d][\w-]{19,})|[\\`*]|\](?=[(:])|<(?=\S)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<![^~])~|~(?![^~])|&(?=#?\w{1,32};)/gu
const OPENS_BLOCK = /^(\d{1,9}(?=[.)](?: |$))|(?=(?:#{1,6}|[+-])(?: |$)|>|[-=|:][-=|: ]*$))/

const { nodes, marks } = defaultMarkdownSerializer

const serializer: MarkdownSerializer = new MarkdownSerializer(
  {
    paragraph: nodes.paragraph!,
    heading: nodes.heading!,
    blockquote: nodes.blockquote!,
    rule: nodes.horizontal_rule!,
    orderedList: nodes.ordered_list!,
    listItem: nodes.list_item!,
    bulletList: (state, node) => state.renderList(node, '  ', () => '- '),
    codeBlock: (state, node) =>
      writeBlock(state, node, codeBlock(node.textContent, node.attrs.language)),
    table: (state, node) => writeBlock(state, node, tableOf(node)),
    hardBreak: (state) => state.write('  \n'),
    text(state, node, parent, at) {
      const text = escaped(node)
      const startsLine = !parent.maybeChild(at - 1)?.isText
      state.text(startsLine ? text.trimStart().replace(OPENS_BLOCK, '$1\\') : text, false)
    },
  },
  {
    ...marks,
    strike: { open: '~~', close: '~~', mixable: true, expelEnclosingWhitespace: true },
  },
  // What has no place in Markdown, such as a cell outside a table, gives its words.
  { hardBreakNodeName: 'hardBreak', strict: false },
)

/** A description or a comment. What people typed stays text, whatever it would mean in Markdown. */
export function toMarkdown(document: unknown): string {
  return serializer.serialize(readDocument(document), { tightLists: true })
}

function escaped({ text = '', marks }: Node): string {
  const href: unknown = marks.find(({ type }) => type.name === 'link')?.attrs.href
  // The converter writes such a link as <address>, where nothing is escaped.
  if (href === text && marks.length === 1) return text
  const safe = text.replace(KEY_OR_ACTIVE, (active, key?: string) => key ?? `\\${active}`)
  return href ? safe.replace(/\[|\](?![(:])/g, '\\$&') : safe
}

function tableOf({ children }: Node): string {
  const rows = children.map((row) =>
    row.children.map((cell) => serializer.serialize(cell).replaceAll('|', '\\|')),
  )
  // Markdown drops the cells that its first row has no column for.
  const width = rows.reduce((most, { length }) => Math.max(most, length), 1)
  const head = Array.from({ length: width }, (_, at) => rows[0]?.[at] ?? '')
  return [head, head.map(() => '---'), ...rows.slice(1)]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n')
}

function writeBlock(state: MarkdownSerializerState, node: Node, text: string): void {
  state.text(text, false)
  state.closeBlock(node)
}
