import MarkdownIt from 'markdown-it'

const TAG = /<(\/?)([a-z][\w:]*)(\s[^<>]*|\/)?>|<!--[^<>]*-->/gi
const ENTITY = /&#?\w{1,32};/g
const BLOCKS = /^(?:p|h[1-6]|[uo]l|table|blockquote|hr)$/
const LINES = /^(?:div|tr)$/

const { unescapeAll } = new MarkdownIt().utils

export function isHtml(text: string): boolean {
  return /^\s*<(?:div|p|span|[uo]l|h[1-6]|table|pre|b|img|a)[\s>]|<br ?\/?>|<\/div>/i.test(text)
}

/** The text of a rich-text field, with its lines, lists, links and code as Markdown. */
export function markdownOfHtml(html: string): string {
  const parts: string[] = []
  /** For each open list, its last number; null if it has bullets. */
  const lists: (number | null)[] = []
  let inside: 'pre' | 'hidden' | undefined
  let link: string | undefined
  let gap = ''
  const write = (text: string): void => {
    if (text === '' || (gap && text.trim() === '')) return
    parts.push(gap, gap && inside !== 'pre' ? text.trimStart() : text)
    gap = ''
  }
  const writeText = (text: string): void => {
    if (inside !== 'hidden') write(decoded(inside === 'pre' ? text : text.replace(/\s+/g, ' ')))
  }

  let at = 0
  for (const { 0: tag, 1: closes, 2: given = '', 3: attributes = '', index } of html.matchAll(
    TAG,
  )) {
    writeText(html.slice(at, index))
    at = index + tag.length
    const name = given.toLowerCase()
    if (name === 'style' || name === 'script') inside = closes ? undefined : 'hidden'
    else if (name === 'pre') {
      inside = closes ? undefined : 'pre'
      parts.push(closes ? '\n```' : '\n\n```')
      gap = closes ? '\n\n' : '\n'
    } else if (name === 'br') gap = gap ? '\n\n' : '\n'
    else if (name === 'li' && !closes) {
      const last = lists.at(-1) ?? null
      if (last !== null) lists[lists.length - 1] = last + 1
      const indent = '   '.repeat(Math.min(Math.max(lists.length - 1, 0), 6))
      parts.push(gap || '\n', indent, last === null ? '- ' : `${last + 1}. `)
      gap = ''
    } else if (BLOCKS.test(name) || LINES.test(name)) {
      if (name.endsWith('l') && closes) lists.pop()
      else if (name.endsWith('l')) lists.push(name === 'ol' ? 0 : null)
      const isItemsStart = /^(?:-|\d+\.) $/.test(parts.at(-1) ?? '')
      if (isItemsStart) continue
      if (LINES.test(name) || lists.length > (name.endsWith('l') && !closes ? 1 : 0)) gap ||= '\n'
      else gap = '\n\n'
    } else if (name === 'a') {
      if (closes && link && parts.at(-1) !== link) write(` (${link})`)
      link = addressIn(attributes, /\bhref="(https?:[^"]*)"/i)
    } else if (name === 'img') {
      const source = addressIn(attributes, /\bsrc="(https?:[^"]*)"/i)
      write(source ? `[image](${source})` : '')
    } else if (name === 'td' || name === 'th') write(closes ? ' ' : '')
    else if (name === 'code' && inside !== 'pre') write('`')
  }
  writeText(html.slice(at))
  return parts.join('').trim()
}

function addressIn(attributes: string, pattern: RegExp): string | undefined {
  const address = pattern.exec(attributes)?.[1]
  return address && decoded(address)
}

function decoded(text: string): string {
  return text.replace(ENTITY, (entity) => unescapeAll(entity)).replaceAll('\u00A0', ' ')
}
