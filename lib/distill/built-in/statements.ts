import { isSpeech, type Turn } from '@/lib/formats/conversations/transcript'
import { scanLines } from '@/lib/markdown/outline'
import { topicOf, type Topic } from './topics'

/** One sentence of a turn, exactly as it stands there. */
export interface Statement {
  text: string
  /** From 1. */
  turn: number
  role: Turn['role']
  start: number
  /** What the heading above it, or the label before it, announces. */
  topic: Topic
  /** Equal for the sentences of one paragraph or bullet, and of one heading or label. */
  block: number
  section: number
}

interface Block {
  text: string
  start: number
  heading?: string
}

/** Anything longer is pasted data, and would only make the patterns slow. */
const MAX_SENTENCE_LENGTH = 900
const LEAD = /^\s*(?:> ?)?(?:(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ x]\]\s+)?)?/
const HEADING =
  /^#{1,6} +(.+)|^\*\*([^*]{2,70})\*\*:?$|^(\p{Lu}[^.!?:`]{1,50}):$|^(\p{Lu}\p{L}+(?: [\p{L}/&]+){0,3})$/u
const LABEL = /^\*{0,2}(\p{L}[\p{L} /-]{1,40}?)(?: \([^)]{1,40}\))?\*{0,2}:\*{0,2}\s+/u
const BETWEEN_SENTENCES = /(?<!\b(?:e\.g|i\.e|vs|etc)\.)(?<=[.!?])\s+(?=[^\sa-z]|[a-z]+[A-Z(_])/g
const BETWEEN_LOWER_CASE_SENTENCES = /(?<!\b(?:e\.g|i\.e|vs|etc|approx)\.|\.\.)(?<=\S[.!?])\s+/g

/** The prose of a conversation's speech. Code, tables and tools' output are left out. */
export function statementsOf(turns: Turn[], isIssue: boolean): Statement[] {
  const statements: Statement[] = []
  let block = 0
  let section = 0
  for (const [at, { role, text: whole }] of turns.entries()) {
    if (!isSpeech({ role })) continue
    let heading: Topic = 'other'
    section += 1
    for (const paragraph of blocksOf(whole)) {
      if (paragraph.heading !== undefined) {
        heading = topicOf(paragraph.heading)
        section += 1
        continue
      }
      block += 1
      let topic = heading
      for (const sentence of sentencesOf(paragraph, isIssue)) {
        const [label = '', name = ''] = LABEL.exec(sentence.text) ?? []
        const announced = topicOf(name)
        if (announced !== 'other') [topic, section] = [announced, section + 1]
        const skip = announced === 'other' ? 0 : label.length
        const text = sentence.text.slice(skip)
        const start = sentence.start + skip
        if (text.length <= MAX_SENTENCE_LENGTH)
          statements.push({ text, start, turn: at + 1, role, topic, block, section })
      }
      if (topic !== heading) section += 1
    }
  }
  return statements
}

function blocksOf(text: string): Block[] {
  const blocks: Block[] = []
  let open: Block | null = null
  for (const line of scanLines(text)) {
    const lead = LEAD.exec(line.text)![0]
    const content = line.text.slice(lead.length).trimEnd()
    const start = line.start + lead.length
    if (line.isFenced || /^(?:$|\||[-=*_]{3,}$)/.test(content)) {
      open = null
    } else if (open && lead.trim() === '' && /^[a-z]/.test(content)) {
      // A paragraph that was wrapped by hand.
      open.text = text.slice(open.start, start + content.length)
    } else {
      const heading = lead.trim() === '' ? headingIn(content) : undefined
      blocks.push({ text: content, start, heading })
      open = heading === undefined ? blocks.at(-1)! : null
    }
  }
  return blocks
}

/** A few bare words may as well be a short remark, so they count only if they name a topic. */
function headingIn(line: string): string | undefined {
  const [, hashed, bold, withColon, bare] = HEADING.exec(line) ?? []
  const unmarked = withColon ?? bare
  return hashed ?? bold ?? (unmarked && topicOf(unmarked) !== 'other' ? unmarked : undefined)
}

function sentencesOf({ text, start }: Block, isIssue: boolean): Block[] {
  // Someone who opens a message without a capital gives none to its other sentences.
  const isCasual = !isIssue && /^[a-z]+\b/.test(text)
  const gaps = [...text.matchAll(isCasual ? BETWEEN_LOWER_CASE_SENTENCES : BETWEEN_SENTENCES)]
  const starts = [0, ...gaps.map((gap) => gap.index + gap[0].length)]
  return starts.map((from, at) => ({
    text: text.slice(from, gaps[at]?.index),
    start: start + from,
  }))
}
