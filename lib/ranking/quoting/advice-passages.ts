import { findHeadings } from '@/lib/markdown/outline'
import { firstParagraph, sentencesOf } from '@/lib/markdown/prose'
import { blocksOf, type Block } from './blocks'
import { roleNamedBy, roleOf, sinceRemedy, type Role } from './roles'
import { announces, asSentence, forbids, instructs, standsAlone, withoutPointer } from './wording'

/** In characters: two or three sentences. */
const PASSAGE_LENGTH = 320
const CODE = { length: 480, lines: 12 }
/** It tells the good example from the bad one, which a quote leaves out. */
const VERDICT = /^\W*✅\uFE0F?\W*(?:(?:CORRECT|RIGHT|GOOD|DO|Correct|Right|Good)(?: ?[-–—:] ?|$))?/u
const BOLD_NAME = /^((?:[-*+]|\d+[.)]) +\*\*[^*]+?):?\*\*(?: [-–—] )/
const NUMBER = /^(?:(?:\p{L}+ )?(?:\d{1,2}|[A-E])(?:[.:)]| [-–—])) +/u
const INNER_ITEM = /^\s+(?:[-*+]|\d+[.)]) /
const COMMENT = /^(?:#|\/\/) /
/** Its first group is a code span, whose stars stay. */
const EMPHASIS =
  /(`[^`]*`)|(?<![\w*])\*(?![\s*])([^*`]{1,400})(?<!\s)\*(?!\w)|(?<!\S)\*\*(?=\w)|(?<=[\w.!?:])\*\*(?!\S)/g
const GENERAL_HEADING = /^key \w+ \w+s$|\b(?:details|overview|summary)$/i
const STEP = /^\W*(?:step|phase|stage)\b/i
const POINTER =
  /^Files?: `[^`]+`$|^\d+\. |,? because[^.]{0,30}\(see below\)| \(see (?:below|above)\)/g
const ONLY_A_LINK = /^\W*(?:\d+\W+)?(?:\[[^\]]*\]\([^)]*\)|<?https?:\S+)\W*$/
const SHOWS_THE_FAULT =
  /\b(?:before|old|original|previous(?:ly)?|wrong|broken|fail(?:s|ed|ing)?)\b/i
const REJECTS =
  /\b(?:were|was|we) (?:\w+,? (?:and|but) )?(?:rejected|abandoned|ruled out)\b[^.,]{0,30}:\s*$/i
/** Between the old code and the new. */
const TO_NEW_CODE = /^\s*(to|with|into)(?: this)?:?\s*$/i
const TITLE_CASE = /^(?:(?:\p{Lu}\S*|\S{1,3})(?: |$))+$/u

export interface Code {
  language: string
  text: string
}

/** A stretch of a write-up: a few sentences, or an item of a list. */
export interface AdvicePassage {
  text: string
  role: Role
  /** Outermost first. Passages under the same heading share one list. */
  headings: string[]
  /** The heading above it, if that names its case, and any that forbids it. */
  caption: string
  /** Which of a file's several rules it is a part of, or nothing. */
  rule: string
  /** How many passages come before it under the same outermost heading. */
  place: number
  block: Block
  /** For an item, the sentence that announces its list. */
  leadIn?: AdvicePassage
  /** The example that follows it, if that is short enough to quote. */
  code?: Code
  /** The code that follows it, whatever it shows. */
  example: string
}

export function advicePassagesOf(markdown: string): AdvicePassage[] {
  const blocks = withoutOldCode(blocksOf(withoutTitle(markdown)))
  const rejections = blocks.filter(({ lines }) => REJECTS.test(lines.at(-1)!.slice(-200)))
  const decision = blocks.find((block) => roleOf(block) === 'advice')
  const decided = decision?.lines[0] ?? ''
  const counts = new Map<string | undefined, number>()
  const leadIns = new Map<Block | undefined, AdvicePassage>()
  return blocks.flatMap((block, at) => {
    const { headings } = block
    const caption = captionOf(headings) || (block.type === 'item' ? subjectOf(headings) : '')
    const opensSection = blocks[at - 1]?.headings !== headings
    // A heading may be all that is said of the code below it.
    const isBareCode = block.type === 'code' && opensSection && instructs(ownCaptionOf(headings))
    const example = isBareCode ? block : blocks[at + 1]
    const texts = isBareCode ? [caption] : textsOf(block)
    const isRejected = rejections.some((rejection) => isAnnouncedBy(rejection, block))
    const isReason = isAboutChoice(block, decided)
    const role = isRejected ? 'aside' : isReason ? 'reasons' : roleOf(block)
    const passages = texts.map((text): AdvicePassage => {
      const place = counts.get(headings[0]) ?? 0
      counts.set(headings[0], place + 1)
      return {
        text,
        role,
        headings,
        caption: isBareCode ? '' : caption,
        rule: ruleOf(headings),
        place,
        block,
        example: example?.type === 'code' ? example.lines.join('\n') : '',
        leadIn: block.type === 'item' ? leadIns.get(isReason ? decision : block.leadIn) : undefined,
      }
    })
    const last = passages.at(-1)
    // What is said of the chosen option is the only reason that such a decision has.
    const isBareChoice = block === decision && /"\.?$/.test(last?.text ?? '')
    if (last && (announces(last.text) || isBareChoice)) leadIns.set(block, last)
    if (last && example?.headings === headings && !SHOWS_THE_FAULT.test(last.text))
      last.code = codeOf(example)
    return passages
  })
}

/** A heading over all the others names the entry, and says nothing of what a part is for. */
function withoutTitle(markdown: string): string {
  const [first, ...others] = findHeadings(markdown)
  const isTitle =
    first !== undefined &&
    first.title.split(' ').length > 2 &&
    others.length > 0 &&
    others.every(({ level }) => level > first.level)
  return isTitle ? markdown.slice(0, first.start) + markdown.slice(first.end) : markdown
}

/** Of "changed from: … to: …", only the second half is the fix. */
function withoutOldCode(blocks: Block[]): Block[] {
  const kept: Block[] = []
  for (const block of blocks) {
    const [leadIn, old] = [kept.at(-2), kept.at(-1)]
    const word = TO_NEW_CODE.exec(block.lines.join(' '))?.[1]
    if (word && leadIn && leadIn.type !== 'code' && old?.type === 'code') {
      const start = leadIn.lines.at(-1)!.trimEnd().replace(/:$/, '')
      const end = /\bfrom$/.test(start) ? start.slice(0, -'from'.length) : `${start} … `
      kept.splice(-2, 2, {
        ...leadIn,
        lines: leadIn.lines.with(-1, `${end}${word.toLowerCase()}:`),
      })
    } else kept.push(block)
  }
  return kept
}

/** The items of its list, or the sections that it leads into. */
function isAnnouncedBy(leadIn: Block, block: Block): boolean {
  const { headings } = leadIn
  const isBelow = headings.length > 0 && block.headings.length > headings.length
  return (
    block.leadIn === leadIn ||
    (isBelow && headings.every((title, at) => title === block.headings[at]))
  )
}

/** A decision record weighs every option, and only what it says of the chosen one is a reason. */
function isAboutChoice({ headings: [, option], type }: Block, decided: string): boolean {
  const same = (text: string): string => text.replaceAll("'", '"')
  return type === 'item' && option !== undefined && same(decided).includes(same(`"${option}"`))
}

/** The outermost heading that names a subject, and not a part of a write-up or a step of one fix. */
function ruleOf(headings: string[]): string {
  const isLesson = roleNamedBy(headings[0] ?? '') === 'prevention'
  const isRule = (heading: string): boolean =>
    NUMBER.test(heading) || (!isLesson && !roleNamedBy(heading))
  return headings.find((heading) => isRule(heading) && !STEP.test(heading)) ?? ''
}

/** A heading that forbids holds for all that is under it, however deep. */
function captionOf(headings: string[]): string {
  const own = ownCaptionOf(headings)
  const warning = sinceRemedy(headings).slice(0, -1).map(nameOf).findLast(forbids)
  return warning && !forbids(own) ? `${warning}: ${own}`.trim() : own
}

function nameOf(heading: string): string {
  return firstParagraph(heading.replace(NUMBER, '')).replace(/[.:]$/, '')
}

function ownCaptionOf(headings: string[]): string {
  const heading = headings.at(-1) ?? ''
  const name = nameOf(heading)
  const isCase = NUMBER.test(heading) || (headings.length > 1 && !roleNamedBy(heading))
  if (isCase && !GENERAL_HEADING.test(name) && name.split(' ').length >= 3)
    return TITLE_CASE.test(name) && !instructs(name) ? `${name}:` : asSentence(name)
  return forbids(name) ? `${name}:` : ''
}

/** A heading of a word or two, such as "Windows", without which an item would be about nothing. */
function subjectOf(headings: string[]): string {
  const name = headings.length > 1 ? nameOf(headings.at(-1)!) : ''
  return name === '' || roleNamedBy(name) || GENERAL_HEADING.test(name) ? '' : `${name}:`
}

/** A lead-in that says nothing by itself is a passage apart, so that the rest can go without it. */
function textsOf(block: Block): string[] {
  const isRestOfItem = block.type === 'paragraph' && INNER_ITEM.test(block.lines[0]!)
  if (
    block.type === 'code' ||
    isRestOfItem ||
    ONLY_A_LINK.test(block.lines.join(' ').slice(0, 500))
  )
    return []
  const pieces: string[] = []
  const sentences = sentencesOf(proseOf(block)).map(withoutPointer)
  for (const [at, sentence] of sentences.entries()) {
    const last = pieces.at(-1)
    const isApart = at === sentences.length - 1 && !standsAlone(sentence)
    if (last !== undefined && !isApart && last.length + sentence.length < PASSAGE_LENGTH)
      pieces[pieces.length - 1] = `${last} ${sentence}`
    else pieces.push(sentence)
  }
  return pieces
}

function proseOf({ type, lines: [first = '', ...rest] }: Block): string {
  const named = first.replace(BOLD_NAME, '$1:** ')
  const hasParts = type === 'item' && INNER_ITEM.test(rest[0] ?? '')
  const opening = hasParts && !/[.:;]\**\s*$/.test(named) ? `${named.trimEnd()}:` : named
  // A wrapped line that starts with "#12" is no heading.
  return firstParagraph([opening, ...rest].join('\n').replace(/\n\s*(?=#)/g, ' '))
    .replace(VERDICT, '')
    .replace(POINTER, '')
    .replace(EMPHASIS, (_, code?: string, words?: string) => code ?? words ?? '')
}

function codeOf({ type, lines: [fence = '', ...rest] }: Block): Code | undefined {
  if (type !== 'code' || rest.length > CODE.lines + 1) return undefined
  const indent = new RegExp(`^ {0,${fence.search(/\S/)}}`)
  const lines = rest.slice(0, -1).map((line) => line.replace(indent, '').trimEnd())
  // A comment above a single line only names it.
  const text = (lines.length === 2 && COMMENT.test(lines[0]!) ? lines.slice(1) : lines).join('\n')
  // A comment's marks could pass for those around a published section.
  const isFit = text.trim() !== '' && text.length <= CODE.length && !/<!--|-->|```|~~~/.test(text)
  return isFit ? { language: /[`~] ?([\w+#-]{1,20})/.exec(fence)?.[1] ?? '', text } : undefined
}
