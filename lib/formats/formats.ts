import { adr } from './adr/adr-format'
import { agentNotes } from './agent-notes/agent-notes-format'
import { antigravity } from './antigravity/antigravity-format'
import { beads } from './beads/beads-format'
import { conductor } from './conductor/conductor-format'
import { conversations } from './conversations/conversation-format'
import { postmortems } from './conversations/postmortem'
import { csv } from './csv/csv-format'
import { github } from './github/github-format'
import { entryLines } from './json-lines/entry-lines'
import { issueLines } from './json-lines/issue-lines'
import { markdown } from './markdown/markdown-format'
import { rashomon } from './rashomon/rashomon-format'
import { solutions } from './solutions/solutions-format'
import { tiki } from './tiki/tiki-format'
import { worklog } from './worklog/worklog-format'
import type { Format } from './writer'

/** The first format to claim a file reads it, so the most particular come first. */
export const FORMATS: Format[] = [
  tiki,
  conductor,
  antigravity,
  rashomon,
  worklog,
  agentNotes,
  solutions,
  adr,
  postmortems,
  conversations,
  markdown,
  beads,
  github,
  csv,
  entryLines,
  issueLines,
]

export const EXPORT_FORMATS = FORMATS.filter((format) => format.entryWriter ?? format.issueWriter)

export const GIT_REFS = FORMATS.flatMap(({ gitRefs }) => gitRefs ?? [])

export function formatNamed(name: string): Format {
  const format = FORMATS.find((candidate) => candidate.name === name)
  if (!format) throw new Error(`There is no format ${name}`)
  return format
}

export function formatLabel(name: string): string {
  return FORMATS.find((format) => format.name === name)?.label ?? name
}
