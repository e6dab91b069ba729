import { findHeadings, scanLines, type Line } from '@/lib/markdown/outline'
import type { Transcript, TranscriptReader, Turn } from './transcript'
import { openingOf, returned, said } from './turns'

const USER = /^(?:user|human|you|me|prompt)$/i
const ASSISTANT =
  /^(?:assistant|ai|agent|bot|model|response|chatgpt|claude|codex|copilot|cursor|gemini)$/i
const ALSO_A_HEADING = /^(?:agent|bot|model|response|cursor)$/i
const TOOL = /^tool(?: (?:output|result))?$/i
const SYSTEM = /^(?:system|developer)$/i

const NAME = String.raw`(?<name>@?\p{L}[\p{L}\d._-]{0,30}(?: \p{L}[\p{L}\d.-]{0,30})??)(?: said)?(?: \([^)]{1,40}\))?`
const TIME = String.raw`(?:\[[\d\s:/.,TZAPM-]{4,30}\] *|\d{1,2}:\d\d(?::\d\d)? +)?`
/** `Name:`, `**Name:**`, `**Name**:` and `<name>`, perhaps after a time. The speech may follow. */
const LABELS = [
  new RegExp(
    String.raw`^\s{0,3}${TIME}(?:#{1,4} +)?[*_]{0,3}${NAME}[*_]{0,3} ?[:：][*_]{0,3}(?:\s+|$)`,
    'u',
  ),
  new RegExp(String.raw`^${TIME}<${NAME}>\s+`, 'u'),
]
/** `## Name` and `**Name**`, on a line of their own. */
const HEADING = new RegExp(
  String.raw`^(?:#{1,4} +(?:\P{L}{1,3} )?|[*_]{2,3})${NAME}[*_]{0,3}\s*$`,
  'u',
)
/** What starts the lines of a write-up or a log, and names nobody. */
const NOT_A_NAME =
  /^(?:error|warn(?:ing)?|info|debug|note|todo|(?:root )?cause|fix|solution|problem|symptom|decision|reason|why|summary|status|result|example|expected|actual|steps?|files?|tests?|date|title)$/i

/** Up to this length, what comes before the first speaker is an export's title and date. */
const HEADER_LENGTH = 200

interface Opening {
  name: string
  start: number
  speechStart: number
}

/** A chat between a user and an assistant. One among named people is less certain: see `readChat`. */
export const chat: TranscriptReader = {
  isMarkdown: true,
  recognises: (opening) => roleOpenings(opening).length > 0,
  read: (text) => [readChat(text)!],
}

/** Null if nobody in the text takes turns. */
export function readChat(text: string): Transcript | null {
  const byRole = roleOpenings(text)
  const openings = byRole.length > 0 ? byRole : namedOpenings(text)
  if (openings.length === 0) return null
  const turns = openings.flatMap(({ name, speechStart }, at) => {
    const speech = text.slice(speechStart, openings[at + 1]?.start)
    return turnsOf(name, speech.replace(/\n[-*_]{3,}\s*$/, ''))
  })
  const preamble = said('user', text.slice(0, openings[0]!.start))
  const title = findHeadings(preamble[0]?.text ?? '')[0]?.title ?? openingOf(turns)
  const unlabelled = preamble.filter((turn) => turn.text.length > HEADER_LENGTH)
  return { format: 'chat', sourceId: null, title, turns: [...unlabelled, ...turns] }
}

function roleOpenings(text: string): Opening[] {
  const openings = findOpenings(text, [...LABELS, HEADING])
  const isRole = ({ name }: Opening): boolean =>
    [USER, ASSISTANT, TOOL, SYSTEM].some((role) => role.test(name))
  const answers = openings.filter(({ name }) => ASSISTANT.test(name))
  const isAnswered = answers.length > 1 || answers.some(({ name }) => !ALSO_A_HEADING.test(name))
  return openings.some(({ name }) => USER.test(name)) && isAnswered ? openings.filter(isRole) : []
}

/** Speakers take turns: there are two or more, and one of them comes back. */
function namedOpenings(text: string): Opening[] {
  const openings = findOpenings(text, LABELS).filter(({ name }) => !NOT_A_NAME.test(name))
  const speakers = new Set(openings.map(({ name }) => name)).size
  return speakers >= 2 && openings.length > speakers ? openings : []
}

function findOpenings(text: string, patterns: RegExp[]): Opening[] {
  const openingOfLine = ({ text: line, start, isFenced }: Line): Opening | [] => {
    const match = !isFenced && patterns.map((pattern) => pattern.exec(line)).find(Boolean)
    return match ? { name: match.groups!.name!, start, speechStart: start + match[0].length } : []
  }
  return scanLines(text).flatMap(openingOfLine)
}

function turnsOf(name: string, speech: string): Turn[] {
  if (SYSTEM.test(name)) return []
  if (TOOL.test(name)) return returned('', speech)
  if (ASSISTANT.test(name)) return said('assistant', speech)
  return said('user', speech, USER.test(name) ? '' : name)
}
