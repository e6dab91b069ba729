// Takes a change's message apart. That of a merge or a squash holds several commits' messages.
import { statementsOf, type Statement } from '../built-in/statements'

export interface Message {
  title: string
  body: string
}

export interface Subject {
  /** Without its type, and without issues' ids. */
  subject: string
  /** Such as `fix`. Empty if it has none. */
  type: string
}

/** What one commit says. */
export interface Note extends Subject {
  statements: Statement[]
  /** The text in which the statements have their places. */
  text: string
}

const MAX_SUBJECT_LENGTH = 160
const ID = /(?:[\w./-]*#\d+|(?:gh|GH|[A-Z]{2,10})-[0-9A-Z]*\d[0-9A-Z]*)/.source
const LEADING_IDS = new RegExp(
  `^(?:\\* |\\d{3,}: |\\[[^\\]]{1,30}\\]:? |(?:(?:[Ff]ix(?:e[sd])?|[Ii]ssue) )?${ID}(?:[:,]| -)? )+`,
)
const TRAILING_IDS = new RegExp(
  `[.,;]? \\(?(?:[Ff]ix(?:e[sd])?|[Cc]lose[sd]?|[Rr]efs?):? ${ID}.*$|(?: \\(?${ID}\\)?)+\\.?$|\\.$`,
)
const TYPE =
  /^(fix|bug|bugfix|hotfix|feat|feature|perf|refactor|improve|revert|chore|ci|build|docs?|tests?|testing|style|release|deps)(?:\(([^)]+)\))?!?: +/i
/** A line that stands by itself, and does not carry on the one above. */
const OWN_LINE = /^\s*(?:[-*+•]\s|\d{1,2}[.)]\s|#{1,6} |```|\||>|\*\*[^*]+\*\*)/
/** Such as "Root cause:". The end of a wrapped sentence can look the same. */
const LABEL = /^\p{Lu}\p{L}*(?: \p{L}+)?:(?: |$)/u
const REFERENCE =
  /^(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|see|reopens?):? +\S*[#\d]|^\S+$|^[\w-]+: \S+$/i

export function notesOf({ title, body }: Message, mayHaveSeveral: boolean): Note[] {
  const parts: [string, ...string[]][] = [[title]]
  for (const paragraph of body.split(/\n\s*\n/)) {
    if (isSubject(paragraph) && (mayHaveSeveral || paragraph.startsWith('* ')))
      parts.push([paragraph])
    else parts.at(-1)!.push(unwrap(paragraph))
  }
  // The later commits of a squash mostly mend the first, in code that never reached the branch.
  return (mayHaveSeveral ? parts : parts.slice(0, 2)).map(([subject, ...paragraphs]) => {
    const text = paragraphs.join('\n\n')
    const turn = { role: 'user', speaker: '', text, isError: false } as const
    return { ...readSubject(subject), text, statements: statementsOf([turn], true) }
  })
}

export function readSubject(line: string): Subject {
  const bare = line.trim().replace(LEADING_IDS, '').replace(TRAILING_IDS, '')
  const [prefix = '', type = '', scope] = TYPE.exec(bare) ?? []
  const rest = bare.slice(prefix.length)
  return { type: type.toLowerCase(), subject: scope ? `${scope}: ${rest}` : rest }
}

function isSubject(paragraph: string): boolean {
  return (
    paragraph.length <= MAX_SUBJECT_LENGTH &&
    !/\n|[.:!?]$|^(?:[-#|>\s`]|\*\*)/.test(paragraph) &&
    !REFERENCE.test(paragraph)
  )
}

/** Messages are wrapped by hand. Indented code is fenced, so that it is not read as prose. */
function unwrap(paragraph: string): string {
  if (/^(?: {2,}|\t)(?![\s\-*+•]|\d[.)])/.test(paragraph)) return `\`\`\`\n${paragraph}\n\`\`\``
  return paragraph.split('\n').reduce((text, line) => {
    const isAfterMarkup = /(?:^|\n)(?:#{1,6} |```)[^\n]*$|:$/.test(text.slice(-200))
    if (isAfterMarkup || OWN_LINE.test(line) || LABEL.test(line)) return `${text}\n${line}`
    return `${text}${/\w-$/.test(text.slice(-2)) ? '' : ' '}${line.trim()}`
  })
}
