// A line scanner, not a parser: callers splice by offset and must leave every other byte alone,
// and an unclosed HTML block or a loose list must not hide a heading from them.

export interface Line {
  /** Without its line end. */
  text: string
  start: number
  /** Just past its line end. */
  end: number
  /** Inside a code fence, or one of its two fence lines. */
  isFenced: boolean
}

export interface Heading {
  level: number
  title: string
  start: number
  end: number
}

const FENCE_OPEN = /^[ \t]*(?:(?:[-*+]|\d{1,9}[.)]) +)?(?:(`{3,})[^`]*|(~{3,}).*)$/s
const HASH_HEADING = /^ {0,3}(#{1,6})(?:[ \t\u00a0]+(.*))?$/s
const UNDERLINE = /^ {0,3}(=+|-{2,})[ \t]*$/
const STARTS_OTHER_BLOCK = /^(?: {4}|\t| {0,3}(?:[-*+>|<#=]|\d+[.)]))/

export function scanLines(markdown: string): Line[] {
  return [...eachLine(markdown)]
}

/** The fence that the text leaves open at its end, if it does. */
export function unclosedFence(markdown: string): string | null {
  const lines = eachLine(markdown)
  for (;;) {
    const next = lines.next()
    if (next.done) return next.value
  }
}

/** The headings outside code fences, in either of Markdown's two spellings. */
export function findHeadings(markdown: string): Heading[] {
  const lines = scanLines(markdown)
  return lines.flatMap((line, at): Heading[] => {
    if (line.isFenced) return []
    const hashed = HASH_HEADING.exec(line.text)
    if (hashed) {
      const title = (hashed[2] ?? '')
        .trim()
        .replace(/(?:^| )#+$/, '')
        .trim()
      return [{ level: hashed[1]!.length, title, start: line.start, end: line.end }]
    }
    const next = lines[at + 1]
    const isParagraph = line.text.trim() !== '' && !STARTS_OTHER_BLOCK.test(line.text)
    if (!next || !UNDERLINE.test(next.text) || !isParagraph) return []
    const level = next.text.includes('=') ? 1 : 2
    return [{ level, title: line.text.trim(), start: line.start, end: next.end }]
  })
}

/** For a caller that may stop early. It returns the fence that is left open. */
export function* eachLine(markdown: string): Generator<Line, string | null> {
  let openFence: string | null = null
  let start = 0
  while (start < markdown.length) {
    const end = markdown.indexOf('\n', start) + 1 || markdown.length
    const text = withoutLineEnd(markdown.slice(start, end))
    const wasFenced: boolean = openFence !== null
    if (openFence === null) {
      const opening = FENCE_OPEN.exec(text)
      openFence = opening?.[1] ?? opening?.[2] ?? null
    } else if (closes(text.trim(), openFence)) {
      openFence = null
    }
    yield { text, start, end, isFenced: wasFenced || openFence !== null }
    start = end
  }
  return openFence
}

function withoutLineEnd(line: string): string {
  return line.endsWith('\n') ? line.slice(0, line.endsWith('\r\n') ? -2 : -1) : line
}

function closes(text: string, fence: string): boolean {
  return text.startsWith(fence) && text.replaceAll(fence.charAt(0), '') === ''
}
