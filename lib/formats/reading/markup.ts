import { asciidocAsMarkdown } from './asciidoc'
import { rstAsMarkdown } from './rst'

export const DOCUMENT = /\.(?:md|mdx|markdown|rst|adoc|asciidoc)(?:\.gz)?$/i

/** A document's text as Markdown, which is what Cairn searches and shows. */
export function asMarkdown(path: string, text: string): string {
  if (/\.rst(?:\.gz)?$/i.test(path)) return tidy(rstAsMarkdown(text))
  return /\.(?:adoc|asciidoc)(?:\.gz)?$/i.test(path) ? tidy(asciidocAsMarkdown(text)) : text
}

function tidy(markdown: string): string {
  return markdown.replace(/\n{3,}/g, '\n\n').trim()
}
