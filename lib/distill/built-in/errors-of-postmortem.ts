import { oneLine } from '@/lib/core/wording'
import { titleFrom } from '@/lib/formats/complete-entry'
import { sectionsOfPostmortem, type PostmortemPart } from '@/lib/formats/conversations/postmortem'
import type { Turn } from '@/lib/formats/conversations/transcript'
import { scanLines } from '@/lib/markdown/outline'
import { firstParagraph, firstSentence, sentencesOf } from '@/lib/markdown/prose'
import { LABEL_LEVEL } from '@/lib/markdown/sections'
import type { Quote } from '@/lib/model/stored-conversation'
import type { Finding } from '../distiller'
import { asInstruction, openingVerb } from './wording/instruction'

/** Paragraphs or items that follow one another, and the stretch of the document that they span. */
interface Passage {
  text: string
  quoted: string
  isList: boolean
  /** All the blocks of its section. */
  blocks: string[]
}

const PASSAGE_LENGTH = 600
const TITLE_LENGTH = 120
const ITEM = /^\s*(?:[-*+]|\d+[.)])\s/
const UNFILLED =
  /^(?:tbd|todo|n\/a|none|unknown|not (?:yet )?known|under investigation)\b|^[[{<_].*[\]}>_]$/i
const TITLE_NOISE =
  /\b(?:incident )?(?:post-? ?mortem|incident (?:report|review|date)|root cause analysis|RCA)(?: report| for)?\b|\d{4}[-/]\d\d[-/]\d\d|\b\p{Lu}\p{Ll}{2,8} \d\d?,? \d{4}|\(?(?:incident )?#[\w-]+\)?|\b(?:INC|PM|SEV)-?\d[\d-]*|^incident\b|\(\s*\)/giu
const CAUSE_OPENING =
  /^(?:the )?(?:\w+ )?(?:root cause|cause|issue|problem|incident|outage)(?: (?:of|for) (?:the|this) \w+)? (?:was|is)(?: caused by| due to| that|:)? /i
/** For a template with no section of its own for these. */
const BEFORE_CAUSE =
  /^(?!.*\b(?:noticed|detected|unexpected)\b).*?\b(?:because(?: of)?|due to|caused by|as a result of) |^the root cause\b/is
const AFTER_CAUSE = /^(?!this\b).*\b(?:caused|causing|result(?:ed|ing) in|led to)\b/is
const TIME_OF_DAY = / at \d\d?:\d\d(?: ?[ap]m)?(?: [A-Z]{2,4})?(?=[.,]|$| and\b)/g
const TELLS_FIX =
  /\b(?:(?:fixed|resolved|solved|mitigated|restored|recovered)(?: \w+){0,2} (?:by|after|with|when|once)|the (?:fix|solution) was)\b/i

/** A postmortem's sections say which words are the cause and which the fix, however they are put. */
export function errorsOfPostmortem(turns: Turn[], title: string): Finding[] {
  // Each edit of the report adds a turn.
  const { text } = turns.at(-1)!
  const partsOf = passagesByPart(text)
  const [both, afterBoth] = partsOf('causeAndFix')
  const [summary] = partsOf('summary')
  const story = partsOf('summary')
  // Beside "What went well", that heading is about how the incident was handled.
  const setbacks = /what went well/i.test(text) ? [] : partsOf('setbacks')
  const stated = partsOf('cause')[0] ?? both ?? setbacks[0] ?? sentenceAmong(story, BEFORE_CAUSE)
  const cause = stated ?? partsOf('factors')[0] ?? sentenceAmong(story, AFTER_CAUSE)
  const remedy = partsOf('fix')[0] ?? afterBoth ?? sentenceAmong(story, TELLS_FIX)
  const toDo =
    partsOf('prevention').find(({ blocks }) => ITEM.test(blocks[0]!)) ?? partsOf('prevention')[0]
  const fix = remedy ?? toDo ?? partsOf('relief')[0]
  if (!cause || !fix) return []

  const why = capitalised(cause.text.slice(0, 4 * PASSAGE_LENGTH).replace(CAUSE_OPENING, ''))
  // A sentence that only announces a list says less than the list's first item.
  const reason = firstSentence(firstParagraph(why.replace(/^[^\n.]*:\n+/, '').split('\n')[0]!))
  const seen = summary ? firstSentence(firstParagraph(summary.text)) : ''
  // One of several factors is not the lesson.
  const lesson = stated || !cause.isList ? reason : ''
  const quote = (shows: Quote['shows'], { quoted }: Passage): Quote => ({
    turn: turns.length,
    shows,
    text: quoted,
  })
  return [
    {
      content: {
        kind: 'error',
        title: lessonOf(title, seen, lesson) || titleFrom(reason),
        summary: reason,
        body: why === reason ? '' : why,
        appliesWhen: seen === reason ? '' : seen,
        guidance: asSteps(fix.text),
      },
      quotes: [
        ...(summary ? [quote('symptom', summary)] : []),
        quote('cause', cause),
        quote('fix', fix),
      ],
      // A list of things to do is not yet a fix that was made.
      support: remedy ? 'clear' : 'stated',
      artifacts: [],
    },
  ]
}

/** "We renewed it at 14:45" as "Renew it". A story with other sentences in it stays as it is told. */
function asSteps(told: string): string {
  const lines = told.split('\n').map((line) => {
    const [, bullet = '', words = ''] = /^(- )?(.*)/.exec(line)!
    const steps = sentencesOf(words).map((sentence) =>
      openingVerb(sentence) ? asInstruction(sentence.replace(TIME_OF_DAY, '')) : null,
    )
    return steps.includes(null) ? null : bullet + steps.join(' ')
  })
  return lines.includes(null) ? told : lines.join('\n')
}

/** What broke and why, as in "Gates refused every pass: the certificate expired". */
function lessonOf(heading: string, seen: string, reason: string): string {
  const named = oneLine(heading.replace(TITLE_NOISE, '')).replace(
    /^[^\p{L}\d`"“]+|[\s,:|–—-]+$/gu,
    '',
  )
  const what = capitalised(named.includes(' ') ? named : titleFrom(seen))
  const why = titleFrom(reason.replace(BEFORE_CAUSE, '')).replace(/:$/, '')
  const [firstClause = why] = why.split(
    /,? (?:which|causing|leading|resulting) |, (?:and|but|so) |[;:] | [—–(]/,
  )
  const fitting = [why, firstClause].find(
    (clause) =>
      !/…$|^[^(]*\)/.test(clause) &&
      clause.includes(' ') &&
      what.length + clause.length < TITLE_LENGTH,
  )
  if (!what || !fitting) return what || why
  return `${what}: ${fitting.replace(/^(?:The|An?|Our|We|It|No|On|In) /, (word) => word.toLowerCase())}`
}

function sentenceAmong(passages: Passage[], cue: RegExp): Passage | undefined {
  const blocks = passages.flatMap((passage) => passage.blocks)
  const sentence = blocks
    .flatMap(sentencesOf)
    .find((each) => each.length < PASSAGE_LENGTH && cue.test(each))
  return sentence === undefined ? undefined : passageOf([sentence])
}

/** The opening of each section that has text. A subsection belongs to the part that it is under. */
function passagesByPart(document: string): (part: PostmortemPart) => Passage[] {
  const found: { part: PostmortemPart; passage: Passage; isLabel: boolean }[] = []
  const above: { level: number; part: PostmortemPart | undefined }[] = []
  for (const { topic, level, start, end } of sectionsOfPostmortem(document)) {
    while ((above.at(-1)?.level ?? 0) >= level) above.pop()
    const outer = above.at(-1)?.part
    const inherited =
      above.length > 0 && above.at(-1)!.level === 1 && level < LABEL_LEVEL ? undefined : outer
    const part = outer === 'fix' && topic === 'relief' ? outer : (topic ?? inherited)
    above.push({ level, part })
    const blocks = blocksIn(document.slice(start, end))
    const isLabel = level === LABEL_LEVEL
    // What stands above a list of actions is mostly the template's own advice.
    const items = blocks.filter((block) => ITEM.test(block))
    const own = part === 'prevention' && items.length > 0 ? items : blocks
    // Under one heading for both, the fix comes last.
    const groups =
      part === 'causeAndFix' && own.length > 1 ? [own.slice(0, -1), own.slice(-1)] : [own]
    for (const group of groups)
      if (part && group[0]) found.push({ part, passage: passageOf(group), isLabel })
  }
  // A section says more than the line that sums it up at the top.
  return (part) =>
    found
      .filter((each) => each.part === part)
      .sort((a, b) => Number(a.isLabel) - Number(b.isLabel))
      .map(({ passage }) => passage)
}

/** Paragraphs, list items and a table's rows, each as it stands in the text. */
function blocksIn(text: string): string[] {
  const blocks: string[] = []
  let isOpen = false
  const lines = scanLines(text)
  for (const [at, { text: line, isFenced }] of lines.entries()) {
    const isHeader = /^\s*\|[\s:|-]+$/.test(lines[at + 1]?.text ?? '')
    const isProse =
      !isFenced && !isHeader && /\p{L}/u.test(line) && !/^\s*(?:<!--|!\[|\[[^\]]*\]: )/.test(line)
    if (isProse && isOpen && !ITEM.test(line) && !line.startsWith('|'))
      blocks.push(`${blocks.pop()}\n${line}`)
    else if (isProse) blocks.push(line)
    isOpen = isProse
  }
  return blocks.filter((block) => !UNFILLED.test(firstParagraph(block)))
}

function passageOf(blocks: string[]): Passage {
  const kept: string[] = []
  let room = PASSAGE_LENGTH
  for (const block of blocks) {
    const text = asProse(block)
    const sentences = sentencesOf(text)
    const fitting = sentences.filter(
      (sentence, at) => (room -= sentence.length) >= 0 || at + kept.length === 0,
    )
    if (fitting.length < sentences.length && kept.length > 0 && !kept.at(-1)!.endsWith(':')) break
    const isItem = ITEM.test(block) || block.startsWith('|')
    kept.push((isItem && blocks.length > 1 ? '- ' : '') + (fitting.join(' ') || sentences[0]))
    if (room < 0) break
  }
  // What a last line announces, such as a block of code, is not in the passage.
  const text = kept
    .join('\n\n')
    .replace(/\n\n(?=- )/g, '\n')
    .replace(/:$/, '.')
  return {
    text,
    quoted: blocks[0]!.trim().slice(0, PASSAGE_LENGTH).toWellFormed(),
    isList: kept.length > 1 && kept.some((each) => each.startsWith('- ')),
    blocks,
  }
}

/** Of a table's row, the longest cell says what is to be done, and the others by whom and when. */
function asProse(block: string): string {
  const longest = (cells: string[]): string => cells.reduce((a, b) => (b.length > a.length ? b : a))
  return firstParagraph(block.startsWith('|') ? longest(block.split('|')) : block)
}

function capitalised(text: string): string {
  return text.replace(/^[a-z]+ /, (word) => word[0]!.toUpperCase() + word.slice(1))
}
