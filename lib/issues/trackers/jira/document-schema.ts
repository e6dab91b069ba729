// Jira's documents (ADF) are ProseMirror's JSON, so ProseMirror's own converter reads and writes them.
import { Schema } from 'prosemirror-model'

export interface DocumentNode {
  type: string
  text?: string
  attrs?: Record<string, unknown>
  marks?: { type: string; attrs?: Record<string, unknown> }[]
  content?: DocumentNode[]
}

/** What Markdown and Jira have in common, by Jira's names, nested as freely as Markdown allows. */
export const documentSchema = new Schema({
  nodes: {
    doc: { content: 'block*' },
    paragraph: { group: 'block', content: 'inline*' },
    heading: { group: 'block', content: 'inline*', attrs: { level: { default: 1 } } },
    codeBlock: { group: 'block', content: 'text*', attrs: { language: { default: '' } } },
    blockquote: { group: 'block', content: 'block+' },
    rule: { group: 'block' },
    bulletList: { group: 'block', content: 'listItem+' },
    orderedList: { group: 'block', content: 'listItem+', attrs: { order: { default: 1 } } },
    listItem: { content: 'block+' },
    table: { group: 'block', content: 'tableRow+' },
    tableRow: { content: '(tableHeader | tableCell)*' },
    tableHeader: { content: 'block+' },
    tableCell: { content: 'block+' },
    text: { group: 'inline' },
    hardBreak: { group: 'inline', inline: true },
  },
  // From the outermost to the innermost.
  marks: { link: { attrs: { href: {} } }, em: {}, strong: {}, strike: {}, code: {} },
})

export function isWebAddress(href: unknown): href is string {
  return typeof href === 'string' && /^(?:https?:\/\/|mailto:)\S+$/i.test(href)
}
