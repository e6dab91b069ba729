import { oneLine } from '@/lib/core/wording'
import { findHeadings } from '@/lib/markdown/outline'
import type { EntryRecord, ProblemLog, SourceFile } from '../format'
import { checkedEntry } from './checks'
import { parseDate } from './dates'
import { Fields } from './fields'
import { readFrontMatter } from './front-matter'
import { nameOfFile } from './paths'

/** A Markdown document that is one entry. */
export interface WriteUp {
  file: SourceFile
  frontMatter: Fields
  /** The `#` heading that opens it, and the text after that. */
  heading: string
  body: string
}

/** Whether a file explains or lists the write-ups of its folder, and is not one of them. */
export function isSignpost(path: string): boolean {
  const name = nameOfFile(path)
  // A numbered record may well be about templates.
  const isTemplate =
    /^(?:\w+[-_])?template(?:-bare|-minimal)*\.(?:md|rst|adoc)$/i.test(name) &&
    !/^0*[1-9]\d*-.+-/.test(name)
  return isTemplate || /^(?:readme|index|toc)\.md$/i.test(name)
}

export function readWriteUps(
  files: SourceFile[],
  log: ProblemLog,
  read: (writeUp: WriteUp) => EntryRecord,
): EntryRecord[] {
  return files.flatMap(
    (file) =>
      log.file(file, (text) => {
        const { data, body } = readFrontMatter(text, file.label, log)
        const first = findHeadings(body)[0]
        const h1 = first?.level === 1 ? first : undefined
        return checkedEntry(
          read({
            file,
            frontMatter: new Fields(data, { file: file.label, line: 1 }, log),
            heading: oneLine(h1?.title ?? ''),
            body: (h1 ? body.slice(0, h1.start) + body.slice(h1.end) : body).trim(),
          }),
        )
      }) ?? [],
  )
}

export function dateInName(path: string): Date | null {
  const date = parseDate(
    /(?<!\d)(?:19|20)\d{2}(-?)\d{2}\1\d{2}(?!\d)/.exec(nameOfFile(path))?.[0] ?? '',
  )
  return date instanceof Date ? date : null
}
