import type { Turn } from '@/lib/formats/conversations/transcript'
import { filesIn } from '../failures'
import type { Passage } from '../passages'
import type { Statement } from '../statements'
import { asFix, pointsBack } from './standalone'

const MAX_CODE_LENGTH = 600
const MAX_INLINE_LENGTH = 100
const CODE_BLOCK = /^\s*(```[^\n`]*\n([^]*?)\n *```)/
const STANDS_FOR_CODE = /\b(?:this|these|the following)(?: (?:line|command|setting)s?)?(?=[ .])/
const FIXED_WITH = /^(?:(?:I|we) )?(?:fixed|solved|resolved)(?: it| this)? (?:with|using|via) /i
const OFFERS_CHOICE = /\b(?:options|alternatives|ways|either)\b[^.]{0,40}[:.]$/i
const SAYS_NOTHING = /^\w+ (?:it|them|that|this)\.$/
const ADDS_TESTS = /^\w+ (?:\S+ ){0,2}tests?\b/

interface Told {
  fix?: Passage
  edits: string[]
  /** The cause, as a sentence. */
  why: string
  /** The sentence before the fix. */
  leadIn: string
}

/** What to do, for someone who has not read the conversation. `how` is its first step. */
export function guidanceOf(
  { fix, edits, why, leadIn }: Told,
  turns: Turn[],
): Record<'guidance' | 'how', string> {
  const steps = (fix?.map((step) => stepOf(step, turns)) ?? [fromEdit(edits)]).filter(
    (step, at) => at === 0 || !ADDS_TESTS.test(step),
  )
  const [told = '', ...others] = steps
  const how = (SAYS_NOTHING.test(told) && fromEdit(edits)) || told
  const isChoice = OFFERS_CHOICE.test(leadIn)
  const further = others.map((step) =>
    isChoice ? `Or ${step[0]!.toLowerCase()}${step.slice(1)}` : step,
  )
  const isBare = fix && !asFix(fix[0].text).isInstruction && /\b(?:it|them)\b/.test(how)
  const guidance = [...(how && why && (isBare || pointsBack(how)) ? [why] : []), how, ...further]
    .map((step) => (step.endsWith('```') ? `${step}\n\n` : `${step} `))
    .join('')
    .trim()
  return { guidance, how }
}

/** With the code that it announces. */
function stepOf({ text, turn, start }: Statement, turns: Turn[]): string {
  const step = asFix(text).text.replace(FIXED_WITH, 'Use ')
  const end = start + text.length
  const [, block, code] =
    CODE_BLOCK.exec(turns[turn - 1]!.text.slice(end, end + MAX_CODE_LENGTH)) ?? []
  if (!code) return step
  const isInline = !/[\n`]/.test(code) && code.length <= MAX_INLINE_LENGTH
  if (!isInline)
    return `${step.replace(STANDS_FOR_CODE, 'the following').slice(0, -1)}:\n\n${block}`
  const inline = `\`${code.trim()}\``
  return STANDS_FOR_CODE.test(step)
    ? step.replace(STANDS_FOR_CODE, () => inline)
    : `${step.slice(0, -1)}: ${inline}.`
}

/** Where nobody put the change into words, an edit of one line speaks for itself. */
function fromEdit(edits: string[]): string {
  if (edits.length !== 1) return ''
  const lines = edits[0]!.split('\n')
  const marked = (mark: string): Set<string> =>
    new Set(
      lines
        .filter((line) => line.startsWith(mark) && !line.startsWith(`${mark.repeat(3)} `))
        .map((line) => line.slice(1).trim()),
    )
  const [before, after] = [marked('-'), marked('+')]
  const removed = [...before].filter((line) => !after.has(line))
  const added = [...after].filter((line) => !before.has(line))
  const file = filesIn(edits[0]!)[0]?.split(/[\\/]/).at(-1)
  const isSmall = [...removed, ...added].every(
    (line) => line.length <= MAX_INLINE_LENGTH && !line.includes('`'),
  )
  if (!file || !isSmall || added.length !== 1 || removed.length > 1) return ''
  return removed[0]
    ? `In \`${file}\`, replace \`${removed[0]}\` with \`${added[0]}\`.`
    : `In \`${file}\`, add \`${added[0]}\`.`
}
