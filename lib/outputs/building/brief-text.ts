import { shorten } from '@/lib/core/wording'
import { codeSpan, inlineText, quietText } from '@/lib/markdown/escape'
import {
  hasRoomForMore,
  isShortest,
  type BriefChange,
  type BriefEntry,
  type BriefIssue,
  type BriefItem,
} from './brief-item'
import { commitInCode, factsOf, filesOf, fixedBy } from './change-text'
import type { DescribedChange } from './described-changes'
import { endingAsMarkdown } from './ended-issues'
import { linkedId, quoteAsMarkdown, sourceNote } from './quoted-entries'
import { recommendationsOf } from './recommendations'

export interface Brief {
  issueKey: string
  keywordCount: number | null
  /** Where entries are linked to. Null if Cairn has no address that others can open. */
  libraryUrl: string | null
  items: BriefItem[]
}

const TITLE_LENGTH = { usual: 140, shortest: 80 }

const HEADINGS = {
  patterns: 'Relevant Patterns (Apply These)',
  errors: 'Known Errors (Avoid These)',
  similar: 'Previous Similar Work',
}

export function renderBrief({ issueKey, keywordCount, libraryUrl, items }: Brief): string {
  const sections = Object.entries(HEADINGS).map(([group, heading]) => {
    const lines = items
      .filter((item) => (item.group === 'change' ? 'similar' : item.group) === group)
      .map((item, at) => {
        const matched =
          keywordCount === null ? '' : `(${item.hit.score}/${keywordCount} keywords matched)`
        const marker = `${at + 1}. `
        if (item.group === 'change') return changeLine(item)
        return item.group === 'similar'
          ? `${similarLine(item, matched)}${fixLine(item)}`
          : `${marker}${entryLines(item, libraryUrl, matched, marker.length)}`
      })
    return `## ${heading}\n\n${lines.join('\n') || 'None found.'}`
  })
  const recommendations = recommendationsOf(items).map((text) => `- ${inlineText(text)}`)
  return [
    `# Knowledge Brief for ${inlineText(shorten(issueKey, 80))}`,
    ...sections,
    `## Recommendations\n\n${recommendations.join('\n')}\n`,
  ].join('\n\n')
}

function entryLines(
  item: BriefItem & BriefEntry,
  libraryUrl: string | null,
  matched: string,
  indent: number,
): string {
  const { entry, quote } = item
  const title = `**${titleOf(item, entry.title)}** (${linkedId(entry, libraryUrl)})`
  const after = words(isShortest(item) ? '' : sourceNote(entry, libraryUrl), matched)
  return quote.length > 0
    ? `${title} — ${quoteAsMarkdown(quote, indent, after)}`
    : words(title, after)
}

function similarLine(item: BriefItem & BriefIssue, matched: string): string {
  const { key, title, status, planPath } = item.issue
  const line = words(`${codeSpan(key)} — ${titleOf(item, title)} (${inlineText(status)})`, matched)
  const named = planPath ? `- Track ${line}; see ${codeSpan(planPath)}` : `- Issue ${line}`
  const { label, outcome } = item.ending
  const quote = hasRoomForMore(item) ? item.ending.quote : ''
  const repeatsStatus =
    label.toLowerCase() === status.toLowerCase() ||
    (outcome === 'open' && /open/i.test(status)) ||
    (label === 'Done' && /^complete/i.test(status))
  return repeatsStatus && !quote ? named : `${named}. ${endingAsMarkdown({ label, quote })}`
}

function fixLine(item: BriefItem & BriefIssue): string {
  return item.fix ? `\n  — ${fixedBy(item.fix)} ${detailsOf(item, item.fix.change)}` : ''
}

function changeLine(item: BriefItem & BriefChange): string {
  const { change } = item
  const title = titleOf(item, change.title, quietText)
  return `- Change ${commitInCode(change.id)} — ${title} ${detailsOf(item, change)}`
}

function detailsOf(item: BriefItem, change: DescribedChange): string {
  const files = hasRoomForMore(item) ? filesOf(change) : ''
  return `(${factsOf(change)})${files && `, in ${files}`}`
}

function titleOf(item: BriefItem, title: string, asText = inlineText): string {
  return asText(shorten(title, TITLE_LENGTH[isShortest(item) ? 'shortest' : 'usual']))
}

function words(...parts: string[]): string {
  return parts.filter(Boolean).join(' ')
}
