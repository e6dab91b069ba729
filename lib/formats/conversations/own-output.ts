import { scanLines } from '@/lib/markdown/outline'
import { ownTextOf } from '@/lib/model/own-text'

const MAY_HOLD_OUTPUT = /Knowledge Brief for|Knowledge context found|PRIOR ART|\(\[?K\d{3,}[,)\]]/i
/** A brief's lines may be quoted, or pasted from a page without their Markdown. */
const MARKS = /^[\s>]*(?:#+ *)?/
const OPENING = /^Knowledge Brief for \S|^Knowledge context found:/i
const HEADING =
  /^(?:Relevant Patterns|Known Errors|Previous Similar Work|Recommendations)(?: \(.*\))?$/i
/** With the openings of a brief's recommendations; recommendations.test.ts holds the two together. */
const ITEM =
  /^(?:\d+\. )?(?:\*\*.+\*\*|.+ — .+)|^(?:[-*] )?(?:(?:Issue|Track) \S+ — |(?:Issue|Track) \S+ (?:may (?:be|cover)|was (?:closed|reported)|(?:is|has|needs) .*this issue\.) |(?:Before you finish|Check that|You have hit|Start from the code).* \(?K\d{3}|K\d{3,} (?:was written for|has been applied|has no recorded)|.* not (?:a )?sure match|Apply "|Watch for "|Read how |Coordinate with |No prior patterns |None found\.$)/
/** A line of prior art, of the prompt check, of what applies or of the summaries, which stands by itself. */
const CITATION =
  /^[-*] (?:\*\*\[PRIOR ART\]\*\*|(?=.* - \d+ matches$)".*" \(K\d+\)|\*\*.*\*\* \(K\d+\)(?: — |$)|\*\*.*\*\* \((?:K\d+|\[K\d+\]\(\S+\)), [a-z-]+[,)])/
const UNDER_ITEM = /^(?:> ?)* {2,}[->] /
const MOST_BRIEF_LINES = 100

/** A text less the briefs and reports that it quotes, so that Cairn never learns from itself. */
export function withoutOwnOutput(given: string): string {
  const text = ownTextOf(given)
  if (!MAY_HOLD_OUTPUT.test(text)) return text
  const lines = scanLines(text)
  const bareLines = lines.map((line) => line.text.replace(MARKS, '').trim())
  let isInBrief = false
  let isInCitation = false
  let listsEnd = 0
  const kept = lines.filter((line, at) => {
    const bare = bareLines[at]!
    // A quote's lists and code can look like anything, so all up to the last heading is the brief's.
    if (OPENING.test(bare)) {
      isInBrief = true
      const ahead = /brief/i.test(bare) ? bareLines.slice(at, at + MOST_BRIEF_LINES) : []
      listsEnd = at + ahead.findIndex((other) => /^Recommendations$/i.test(other))
    } else if (at > listsEnd && bare !== '' && !HEADING.test(bare) && !ITEM.test(bare)) {
      isInBrief = false
    }
    isInCitation = CITATION.test(bare) || (isInCitation && UNDER_ITEM.test(line.text))
    return !isInBrief && !isInCitation
  })
  return kept.map(({ start, end }) => text.slice(start, end)).join('')
}
