/** A longer first line is a paragraph. */
const MAX_TITLE_LINE = 200

/** Pasted text. Its first line stands for a title, unless it is a paragraph. */
export function splitDraft(text: string): { title: string; body: string } {
  const [firstLine = ''] = text.split('\n', 1)
  return firstLine.length <= MAX_TITLE_LINE
    ? { title: firstLine.replace(/^#+ /, ''), body: text.slice(firstLine.length) }
    : { title: '', body: text }
}
