import { codeSpan, inlineText } from '@/lib/markdown/escape'
import { scanLines } from '@/lib/markdown/outline'
import { REPORT_TITLE } from '@/lib/model/sections'

export interface ReportIssue {
  key: string
  title: string
  status: string
  link?: string | null
}

export interface ReportFile {
  path: string
  keywords: string[]
  /** In Markdown. */
  reasons?: string[]
}

const ISSUES_HEADING = '### Related work items'
const FILES_HEADING = '### Repository file matches'
const NOTHING_FOUND = 'No related work items or documentation matches found.'

const SUBHEADING = /^#{2,6} (?:Related work items|Repository file matches)\s*$/
const ISSUE_LINE = /^- \*\*(?:\\.|[^*\\])+\*\* – \S.*$/
const ENDS_IN_A_STATUS = /\((?:in |to |on )?[\w-]+\)$/i
const FILE_LINE = /^- `.+` — matched: .*$/s
const REASON_START = '  — why: '

/**
 * The layout of find-related's report, to the byte: other tools parse it. So a file's reasons go
 * on a line of their own.
 */
export function renderReport(
  issues: ReportIssue[],
  files: ReportFile[],
  keywordsPerFile: number,
): string {
  if (issues.length + files.length === 0) return `\n## ${REPORT_TITLE}\n\n${NOTHING_FOUND}`
  const subsections = [
    [ISSUES_HEADING, ...issues.map(issueLine)],
    [FILES_HEADING, ...files.map((file) => fileLine(file, keywordsPerFile))],
  ].filter((lines) => lines.length > 1)
  return `\n## ${REPORT_TITLE}\n\n${subsections.map((lines) => lines.join('\n')).join('\n\n')}\n`
}

/** What remains of an old report without the lines that a script wrote, such as `ownLines`. */
export function proseOf(reportText: string, ownLines: Set<string>): string {
  const lines = scanLines(reportText).filter(
    ({ text, isFenced }) => isFenced || !text.startsWith(REASON_START),
  )
  const kept: string[] = []
  let subheading: string | null = null
  let pendingSubheading = ''

  for (const [at, { text, isFenced, start, end }] of lines.entries()) {
    const raw = reportText.slice(start, end)
    if (!isFenced && SUBHEADING.test(text)) {
      subheading = text
      pendingSubheading = raw
      continue
    }
    if (!isFenced && /^#{1,6} /.test(text)) [subheading, pendingSubheading] = [null, '']
    const hasRemarkBelow = /^[ \t]+\S/.test(lines[at + 1]?.text ?? '')
    const isScripted =
      text !== '' && (ownLines.has(text) || isScriptLine(text.trimEnd(), subheading !== null))
    if (!isFenced && !hasRemarkBelow && isScripted) continue
    if (text.trim() === '' && pendingSubheading) {
      if (pendingSubheading.split('\n').length < 3) pendingSubheading += raw
      continue
    }
    // A subheading stays only if prose follows it.
    kept.push(pendingSubheading, raw)
    pendingSubheading = ''
  }
  return kept
    .join('')
    .replace(/^\s*\n/, '')
    .trimEnd()
}

function isScriptLine(text: string, isUnderSubheading: boolean): boolean {
  if (text === NOTHING_FOUND || FILE_LINE.test(text)) return true
  // People imitate the item line, but end it as a sentence and not with a status.
  return isUnderSubheading && ISSUE_LINE.test(text) && ENDS_IN_A_STATUS.test(text)
}

function issueLine({ key, title, status, link }: ReportIssue): string {
  const id = link ? `[${inlineText(key)}](${link})` : inlineText(key)
  return `- **${id}** – ${inlineText(title)}${status ? ` (${inlineText(status)})` : ''}`
}

function fileLine({ path, keywords, reasons = [] }: ReportFile, limit: number): string {
  const more = keywords.length > limit ? ` (+${keywords.length - limit} more)` : ''
  const why = reasons.length > 0 ? `\n${REASON_START}${reasons.join('; ')}` : ''
  return `- ${codeSpan(path)} — matched: ${inlineText(keywords.slice(0, limit).join(', '))}${more}${why}`
}
