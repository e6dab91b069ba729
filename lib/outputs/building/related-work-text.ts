import { codeSpan, inlineText, quietText } from '@/lib/markdown/escape'
import { scanLines } from '@/lib/markdown/outline'
import { REPORT_TITLE } from '@/lib/model/sections'
import { commitInCode, factsOf, filesOf, fixedBy } from './change-text'
import type { DescribedChange } from './described-changes'
import type { Fix } from './issue-fixes'

export interface ReportIssue {
  key: string
  title: string
  status: string
  link?: string | null
  fix?: Fix
}

export interface ReportFile {
  path: string
  keywords: string[]
  /** In Markdown. */
  reasons?: string[]
}

interface Report {
  issues: ReportIssue[]
  files: ReportFile[]
  changes: DescribedChange[]
}

const ISSUES_HEADING = '### Related work items'
const FILES_HEADING = '### Repository file matches'
const CHANGES_HEADING = '### Related changes'
const NOTHING_FOUND = 'No related work items or documentation matches found.'

const SUBHEADING = /^#{2,6} (?:Related work items|Repository file matches|Related changes)\s*$/
const ISSUE_LINE = /^- \*\*(?:\\.|[^*\\])+\*\* – \S.*$/
const ENDS_IN_A_STATUS = /\((?:in |to |on )?[\w-]+\)$/i
const FILE_LINE = /^- `.+` — matched: .*$/s
const CHANGE_LINE = /^- Change `[0-9a-f]+` – .* \(\d{4}-\d\d-\d\d[^()]*\)$/
const DETAIL_LINE = /^ {2}— (?:why: |files: |(?:fixed by|worked on in) `)/

/**
 * The layout of find-related's report, to the byte: other tools parse it. So what Cairn adds to
 * an item goes on lines of its own, and the changes come last.
 */
export function renderReport({ issues, files, changes }: Report, keywordsPerFile: number): string {
  const subsections = [
    [ISSUES_HEADING, ...issues.map(issueLine)],
    [FILES_HEADING, ...files.map((file) => fileLine(file, keywordsPerFile))],
    [CHANGES_HEADING, ...changes.map(changeLine)],
  ].filter((lines) => lines.length > 1)
  if (subsections.length === 0) return `\n## ${REPORT_TITLE}\n\n${NOTHING_FOUND}`
  return `\n## ${REPORT_TITLE}\n\n${subsections.map((lines) => lines.join('\n')).join('\n\n')}\n`
}

/** What remains of an old report without the lines that a script wrote, such as `ownLines`. */
export function proseOf(reportText: string, ownLines: Set<string>): string {
  const lines = scanLines(reportText).filter(
    ({ text, isFenced }) => isFenced || !DETAIL_LINE.test(text),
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
  if (text === NOTHING_FOUND || FILE_LINE.test(text) || CHANGE_LINE.test(text)) return true
  // People imitate the item line, but end it as a sentence and not with a status.
  return isUnderSubheading && ISSUE_LINE.test(text) && ENDS_IN_A_STATUS.test(text)
}

function issueLine({ key, title, status, link, fix }: ReportIssue): string {
  const id = link ? `[${inlineText(key)}](${link})` : inlineText(key)
  const line = `- **${id}** – ${inlineText(title)}${status ? ` (${inlineText(status)})` : ''}`
  return fix ? withDetail(line, `${fixedBy(fix)} – ${describe(fix.change)}`) : line
}

function changeLine(change: DescribedChange): string {
  return `- Change ${commitInCode(change.id)} – ${describe(change)}`
}

function describe(change: DescribedChange): string {
  const line = `${quietText(change.title)} (${factsOf(change)})`
  return change.files.length > 0 ? withDetail(line, `files: ${filesOf(change)}`) : line
}

function withDetail(line: string, detail: string): string {
  return `${line}\n  — ${detail}`
}

function fileLine({ path, keywords, reasons = [] }: ReportFile, limit: number): string {
  const more = keywords.length > limit ? ` (+${keywords.length - limit} more)` : ''
  const line = `- ${codeSpan(path)} — matched: ${inlineText(keywords.slice(0, limit).join(', '))}${more}`
  return reasons.length > 0 ? withDetail(line, `why: ${reasons.join('; ')}`) : line
}
