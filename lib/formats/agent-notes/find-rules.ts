// Finds the passages of a file that are rules, each with what stands over it.
import { sentencesOf } from '@/lib/markdown/prose'
import { splitParts } from '../reading/bullets'
import { headOf, isItem, print, splitBlocks, textOf, type Block } from './blocks'
import { EXAMPLE, judge, MAX_LENGTH } from './judge-passage'
import {
  announcesDescription,
  announcesRules,
  isAboutManner,
  isCondition,
  isForbidding,
  signOf,
  stanceOf,
  wordsOf,
} from './labels'
import { forbids, forceOf, isPointed, isWorthKeeping, plain, type Force } from './sentences'
import { rulesInTable } from './table-rules'
import type { Rule } from './word-rule'

/** A file with more rules than this is mostly general advice, and only its pointed ones are taken. */
const FEW_RULES = 12
const MAX_NESTING = 8
const LEADS_IN = /[:：]$|\b(?:the following|these \w+|below)\b[^.]{0,40}\.$/i
const REASON =
  /^(?:why|reason|rationale|because|instead|otherwise|exceptions?|except|unless|this (?:is|keeps|ensures|prevents|avoids))\b/i
const TASK =
  /^(?:how to |to )?(?:add|creat|writ|chang|updat|modify|remov|releas)\w* (?:a|an|new|the) /i

/** `hasSubject` is for a file of rules on one thing, whose title then says what that is. */
export function findRules(markdown: string, hasSubject: boolean): Rule[] {
  const open: { level: number; title: string }[] = []
  const parts = splitParts(markdown, 6)
  const hasOneTitle =
    !hasSubject && parts.filter(({ heading }) => heading?.level === 1).length === 1
  const found = parts.flatMap(({ heading, lines }) => {
    while (heading && (open.at(-1)?.level ?? 0) >= heading.level) open.pop()
    // The file's own title names the project, unless it says how to take all that follows.
    const isTitle = hasOneTitle && heading?.level === 1 && !isForbidding(heading.title)
    if (heading && !isTitle) open.push(heading)
    return rulesIn(
      splitBlocks(lines),
      open.map(({ title }) => title),
      true,
    )
  })
  const rules = found.filter(({ labels }) => !labels.some(isAboutManner))
  if (rules.length <= FEW_RULES) return rules
  return rules.filter(({ stance, order, text }) => stance ?? isPointed(order, text))
}

/** Each paragraph is read with the code, the list and the reason that follow it. */
function rulesIn(blocks: Block[], labels: string[], isSection = false): Rule[] {
  const groups: Block[][] = []
  for (const block of blocks) {
    const group = groups.at(-1)
    if (group && belongsWith(group, block)) group.push(block)
    else groups.push([block])
  }
  return groups.flatMap((group, at) => {
    const [first, ...rest] = group as [Block, ...Block[]]
    if (first.type === 'table') return rulesInTable(first, labels)
    if (first.type === 'paragraph') return rulesLedBy(first, rest, labels)
    const heading = isSection && at === 0 ? labels.at(-1) : undefined
    if (heading && isOneRule(heading, group, labels))
      return whole(`${wordsOf(heading)}:`, group, labels.slice(0, -1))
    return rulesInList(group, labels)
  })
}

function belongsWith(group: Block[], block: Block): boolean {
  const [first, last] = [group[0]!, group.at(-1)!]
  if (first.type === 'table') return false
  if (block.type === 'code') return true
  if (block.type === 'paragraph') {
    const opening = plain(block.lines[0]!.text)
    const isExample = EXAMPLE.test(opening) && opening.length < 60
    return !isItem(last) && (isExample || (REASON.test(opening) && !LEADS_IN.test(opening)))
  }
  if (block.type === 'table') return group.length === 1 && !isItem(first) && leadInOf(first) !== ''
  return isItem(last) || isItem(first) || leadInOf(first) !== ''
}

/** The last sentence of a paragraph, if the lines after it hang on it. */
function leadInOf({ lines }: Pick<Block, 'lines'>): string {
  const text = textOf({ lines }).trim()
  if (text.length > MAX_LENGTH) return lines.length > 1 ? leadInOf({ lines: lines.slice(-1) }) : ''
  const last = sentencesOf(plain(text)).at(-1) ?? ''
  const isLabel =
    last === plain(text) &&
    (/\*\*$/.test(text) || !/[.!?。]$/.test(last)) &&
    last.split(' ').length <= 6
  if (isLabel) return text
  return LEADS_IN.test(last) ? last : ''
}

function rulesLedBy(paragraph: Block, rest: Block[], labels: string[]): Rule[] {
  const text = textOf(paragraph).trim()
  const leadIn = leadInOf(paragraph)
  const table = rest.find(({ type }) => type === 'table')
  const inTable = table ? rulesInTable(table, labels) : []
  if (inTable.length > 0) return inTable
  if (!rest.some(isItem)) return judge(paragraph, rest, labels)
  if (isOneRule(leadIn, rest, labels)) return whole(text, rest, labels, paragraph)

  const before = text.slice(0, Math.max(0, text.lastIndexOf(leadIn.slice(0, 12))))
  const opening = { ...paragraph, lines: [{ ...paragraph.lines[0]!, text: before }] }
  return [...judge(opening, [], labels), ...rulesInList(rest, [...labels, leadIn])]
}

/** Whether a list only completes the line over it, so that no item is true or whole by itself. */
function isOneRule(leadIn: string, blocks: Block[], labels: string[]): boolean {
  const items = blocks.filter(isItem)
  const words = wordsOf(leadIn)
  if (items.length === 0 || isForbidding(leadIn)) return false
  const forces = items.map((item) => forceOf(openingOf(item), true))
  const share = (wanted: (force: Force) => boolean): number =>
    forces.filter(wanted).length / items.length
  const isBareMust = (item: Block): boolean => /^(?:must|should) /i.test(openingOf(item))
  if (items.every(isBareMust) && !announcesRules(leadIn)) return true
  const isSteps = items[0]!.type === 'step' && share((force) => force === 'firm') < 0.5
  if (isSteps && share(Boolean) >= 0.6 && (isCondition(leadIn) || TASK.test(words)))
    return !labels.some(announcesDescription)
  const force = forceOf(`${words} it`)
  if (labels.some(announcesDescription) && force !== 'firm') return false
  if (!force || (force === 'plain' && (words.split(' ').length < 4 || announcesRules(words))))
    return false
  const isOpenBan =
    forbids(words) &&
    /\b(?:following|these|this|to|by|from)\b/i.test(words) &&
    /[:：]\W*$|following/.test(leadIn)
  return isOpenBan || share(Boolean) < 0.5 || (isSteps && force === 'firm')
}

function whole(leadIn: string, blocks: Block[], labels: string[], paragraph?: Block): Rule[] {
  const text = `${leadIn}\n\n${print(blocks)}`
  const line = (paragraph ?? blocks[0]!).lines[0]!.line
  if (text.length > MAX_LENGTH || !isWorthKeeping(text)) return []
  const last = sentencesOf(plain(leadIn)).at(-1) ?? ''
  const isNegated = forbids(last)
  return [
    { line, labels, text, opening: leadIn, order: last, ...(isNegated && { listUnder: last }) },
  ]
}

function rulesInList(blocks: Block[], labels: string[]): Rule[] {
  const items: { item: Block; after: Block[] }[] = []
  const signs = blocks.filter(isItem).map((item) => signOf(item.lines[0]!.text))
  // A wrong way and its right way, in turn, make one rule.
  const isPairs =
    signs.length % 2 === 0 &&
    signs.every((sign, at) => sign && sign !== signs[at - 1]) &&
    signs.length > 2
  let count = 0
  for (const block of blocks) {
    if (isItem(block) && (!isPairs || count++ % 2 === 0)) items.push({ item: block, after: [] })
    else items.at(-1)?.after.push(block)
  }
  return items.flatMap(({ item, after }) => {
    const [head, ...inner] = splitBlocks(item.lines)
    if (!head) return []
    const name = textOf(head)
    const isLabel = stanceOf(name) !== null && plain(name).split(' ').length <= 4
    const own = isLabel && inner.some(isItem) ? [] : judge(item, after, labels)
    const isGroup =
      inner.some(isItem) &&
      !forceOf(plain(name.slice(0, MAX_LENGTH))) &&
      !isForbidding(labels.findLast(stanceOf) ?? '')
    if (own.length > 0 && !isGroup) return own
    if (labels.length > MAX_NESTING || !inner.some(isItem)) return []
    // A long line over its items describes them, and they are nothing without it.
    return plain(name).length <= 60 ? rulesIn(inner, [...labels, name], true) : own
  })
}

function openingOf(item: Block): string {
  return sentencesOf(plain(headOf(item).slice(0, MAX_LENGTH)))[0] ?? ''
}
