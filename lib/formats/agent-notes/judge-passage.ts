// A paragraph or an item is a rule if it gives an order, or if the label over it makes it one.
import { sentencesOf } from '@/lib/markdown/prose'
import { headOf, isItem, print, textOf, type Block } from './blocks'
import {
  announcesDescription,
  announcesRules,
  isCondition,
  isForbidding,
  signOf,
  stanceOf,
} from './labels'
import {
  forbids,
  forceOf,
  isImperative,
  isSpecific,
  isWorthKeeping,
  plain,
  states,
} from './sentences'
import type { Rule } from './word-rule'

/** Anything longer is a document, which nobody could approve as one rule. */
export const MAX_LENGTH = 2500
export const EXAMPLE = /^(?:for )?(?:examples?|e\.g|good|bad|wrong|right|correct|incorrect)\b/i

const MAX_EXAMPLE_LENGTH = 1200
/** An order that comes later is a remark in a description. */
const OPENING_SENTENCES = 3
const LEANS_BACK =
  /^(?:this(?! (?:project|repo|codebase|app|package|library))|that|(?:all of )?these|those|it|they|use for|otherwise|instead|then|after that|in addition|therefore|why|reason|rationale|because|(?:must|should) be)\b/i
const POINTS_AHEAD = /\b(?:the following|\w below\.?$)/i
const POINTS_BACK = /\b(?:of these|the above)\b/i
/** A name, then only a command, a path or a gloss: a line of a reference. */
const REFERENCE =
  /^(?:[^\s`:]+ ){0,2}[^\s`:]+: `[^`]+`[^.;]{0,60}\.?$|^[^`:]{1,80}: `[^`]+ [^`]+`$|^(?:`[^`]+`(?:,? (?:and |or )?`[^`]+`)*(?: \([^()]*\))?|\w+[_/.][\w/.-]*)(?::| [-–—→]+) /
const COMMAND =
  /^(?:Run|Build|Start|Install) [^`]{0,30}(?:with|using|via) `|```(?:(?:ba|z|power)?sh(?:ell)?|console)\b/
const OCCASION = /\b(?:before|after|when(?:ever)?|instead|not|only)\b/i
const NAMED = /^[^:`]{1,40}(?::| [-–—]) /

/** `after` is the code, the reason or the other half of a pair that follows it. */
export function judge(block: Block, after: Block[], labels: string[]): Rule[] {
  const own = textOf(block).trim()
  if (own === '' || own.length > MAX_LENGTH || /^\[x\]/i.test(own)) return []
  const opening = headOf(block)
  const sentences = sentencesOf(plain(opening))
  const [first = ''] = sentences
  const example = print(after)
  const text = example && example.length <= MAX_EXAMPLE_LENGTH ? `${own}\n\n${example}` : own
  const rule = { line: block.lines[0]!.line, labels, text, opening, order: first }

  const stance = stanceFor(block, first, labels)
  if (stance) return [{ ...rule, stance }]
  const isUnfinished =
    /[:：]$/.test(plain(text)) ||
    LEANS_BACK.test(first) ||
    EXAMPLE.test(first) ||
    labels.some((label) => isCondition(label) && POINTS_BACK.test(label))
  if (isUnfinished) return []

  const isAmongRules = labels.slice(-2).some(announcesRules)
  const isCommand =
    REFERENCE.test(plain(opening)) || (COMMAND.test(text) && !OCCASION.test(opening))
  const isDescribing = labels.some(announcesDescription) && !announcesRules(labels.at(-1)!)
  const needsForce = isCommand || isDescribing || (block.type === 'step' && !isAmongRules)
  const order = sentences.slice(0, OPENING_SENTENCES).find((sentence, at) => {
    const force = forceOf(
      sentence,
      isAmongRules && isItem(block) && (at === 0 || /^No /.test(sentence)),
    )
    if (!force || !isWorthKeeping(at === 0 ? own : sentence) || LEANS_BACK.test(sentence))
      return false
    if (text === opening && POINTS_AHEAD.test(sentence)) return false
    if (force === 'firm') return true
    if (needsForce) return false
    if (at > 0)
      return (isAmongRules || /\binstead\b|\bnot `/.test(sentence)) && isSpecific(sentence)
    const isDirect = isItem(block) && (isAmongRules || !NAMED.test(sentence))
    return isDirect || isImperative(sentence) || isSpecific(sentence.replace(NAMED, ''))
  })
  return order ? [{ ...rule, order }] : []
}

/** How a line is to be taken, where its own words do not say, or say the opposite. */
function stanceFor(block: Block, first: string, labels: string[]): Rule['stance'] {
  const sign = signOf(block.lines[0]!.text)
  const saysItself =
    /^(?:always|avoid)\b/i.test(first) ||
    (forbids(first) && !isImperative(first, true)) ||
    stanceOf(NAMED.exec(first)?.[0] ?? '') === 'do'
  if (sign === 'do' || saysItself) return undefined
  if (!isItem(block) && (!isImperative(first) || /\binstead\b/i.test(first))) return undefined

  const label = labels.findLast(stanceOf) ?? ''
  const isGerund = /^(?:not )?\p{L}{2,}ing /iu.test(first) && !states(first)
  const isMistake = stanceOf(label) === 'traps' && isGerund && !forceOf(first)
  if (isForbidding(label) || stanceOf(label) === 'ask' || isMistake) return { label, isOwn: false }
  const isRule = isImperative(first, true) || isGerund || labels.some(announcesRules)
  if (sign === 'avoid' && isRule && !EXAMPLE.test(first) && !labels.some(announcesDescription))
    return { label: 'Avoid', isOwn: true }
  return undefined
}
