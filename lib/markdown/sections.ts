// The parts of a document that follows a template, whether headings or labels mark them.
import { findHeadings, scanLines } from './outline'

export interface Section<Topic> {
  title: string
  topic: Topic | undefined
  /** That of its heading. A label is below every heading. */
  level: number
  /** Where its heading or label starts. */
  opening: number
  /** Where its text starts, and where the next section opens. */
  start: number
  end: number
}

export const LABEL_LEVEL = 7
const MAX_NAME_LENGTH = 200
/** `Cause: …`, `- **Cause:** …`, or a line with nothing but `**Cause**`. */
const LABEL =
  /^[^\p{L}|]{0,12}(\p{L}[\p{L}\p{M} &/()'’-]{0,50}?)[*_ ]{0,4}(?:[:：][*_]{0,2}[ \t]*|$)/u

/** A heading always opens a section, and a label does if it names a topic. */
export function findSections<Topic>(
  markdown: string,
  topicOf: (title: string) => Topic | undefined,
): Section<Topic>[] {
  const headings = new Map(findHeadings(markdown).map((heading) => [heading.start, heading]))
  const opened = scanLines(markdown).flatMap(({ text, start: opening, isFenced }) => {
    const heading = headings.get(opening)
    if (heading) {
      const { title, level, end: start } = heading
      return { title, topic: topicOf(title), level, opening, start }
    }
    const [label, title] = (!isFenced && LABEL.exec(text)) || []
    // The last line of a paragraph may be one word too.
    if (!label || !title || (label === title && /^\p{Ll}/u.test(title))) return []
    const topic = topicOf(title)
    return topic ? { title, topic, level: LABEL_LEVEL, opening, start: opening + label.length } : []
  })
  return opened.map((section, at) => ({
    ...section,
    end: opened[at + 1]?.opening ?? markdown.length,
  }))
}

/** Only the words, in small letters and without accents: `## 2. 🎯 Décision:` gives `decision`. */
export function plainWords(text: string): string {
  const letters = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  return (letters.match(/\p{L}+/gu) ?? []).join(' ')
}

/** Looks a title up among each topic's names, which commas part. One that ends in `*` may go on. */
export function topicsNamed<Topic extends string>(
  names: Record<Topic, string>,
): (title: string) => Topic | undefined {
  const patterns = (Object.keys(names) as Topic[]).map((topic) => {
    const choices = names[topic]
      .split(',')
      .map((name) => plainWords(name) + (name.trim().endsWith('*') ? '.*' : ''))
    return { topic, pattern: new RegExp(`^(?:the )?(?:${choices.join('|')})$`) }
  })
  return (title) => {
    // "Estado / Status" and "Status (as of May)" are both a status.
    const parts = title
      .slice(0, MAX_NAME_LENGTH)
      .replace(/<!--.*|\{#.*/, '')
      .split(/[/(（]/, 2)
      .map(plainWords)
    return parts
      .map((words) => patterns.find(({ pattern }) => pattern.test(words))?.topic)
      .find(Boolean)
  }
}
