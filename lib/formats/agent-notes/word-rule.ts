// Puts a rule into an entry's fields, so that it is true away from its file.
import { unique } from '@/lib/core/lists'
import { shorten } from '@/lib/core/wording'
import { sentencesOf } from '@/lib/markdown/prose'
import type { EntryRecord } from '../format'
import { readNamedBullet } from '../reading/bullets'
import { isCondition, mayForbid, stanceOf, subjectOf, wordsOf } from './labels'
import type { Scope } from './rule-files'
import { forbids, forceOf, isImperative, plain } from './sentences'

export interface Rule {
  line: number
  /** The headings and lead-ins over it, outermost first. */
  labels: string[]
  /** As written, with its inner list, its example and its reason. */
  text: string
  /** Its words before any list or code. */
  opening: string
  /** The sentence that gives the order. */
  order: string
  /** The label without which it would say the opposite. A sign such as ❌ is its own. */
  stance?: { label: string; isOwn: boolean }
  /** The prohibition that its list completes. */
  listUnder?: string
}

const EASY_LENGTH = 100
const MAX_TITLE_LENGTH = 150
const MAX_LIST_LENGTH = 60
const MAX_SUBJECT_LENGTH = 32
const MAX_CATEGORY_LENGTH = 80
const MAX_SUMMARY_LENGTH = 240
const SIGN = /^(?:\[ \] |[\p{Extended_Pictographic}\uFE0F✓✗✘\s])+/u
const ALARM =
  /^(?:important|critical|note|warning|caution|remember|rule|convention|tip|mandatory)[:!]? ?[-–—:] ?/i
const REASON =
  /,? (?:because|since|so that|as it) |, otherwise |(?<!\b(?:needs?|have|has|obligation|want|sure)) to (?:avoid|prevent|ensure) |; | [–—] | \([^()]*\)\.?$/
/** Such a label is the start of each sentence under it. */
const RUNS_ON = /(?:\b(?:never|not|must|should|always)|n't)$/i
/** It forbids, and sets no limit to that. */
const BARE_LABEL =
  /^(?:(?:things|what|common)(?: [\w-]+){0,3} )?(?:never|(?:do |must )?not|don'?ts?|do nots|avoid|bad|wrong)(?: to)?(?: do)?(?: this| these)?$/i

export function wordRule(rule: Rule, { files: scope, occasion }: Scope): EntryRecord['content'] {
  const { labels, stance } = rule
  const conditions = labels.filter((label) => isCondition(label) && !stanceOf(label)).map(wordsOf)
  const quoted = labels.filter(mayForbid).map(wordsOf)
  const leadIn =
    stance?.label ??
    labels
      .slice(-1)
      .find(
        (label) =>
          stanceOf(label) === 'do' &&
          RUNS_ON.test(wordsOf(label)) &&
          !forceOf(rule.order)?.startsWith('firm'),
      )
  const underLabel = (text: string): string => (leadIn ? joined(leadIn, text) : text)
  const subjects = labels.map(subjectOf).filter((subject) => subject !== '')
  const isProhibition = stance
    ? stanceOf(stance.label) !== 'ask'
    : forbids(
        rule.order
          .replace(ALARM, '')
          .replace(/^[^:`]{1,30}: (?=\p{Lu})/u, (name) => (forbids(name) ? name : '')),
      )
  const statement = underLabel(
    stance || leadIn ? rule.text.replace(SIGN, '') : rule.text.replace(/^\[ \] /, ''),
  )

  return {
    kind: isProhibition ? 'anti-pattern' : 'pattern',
    title: titleOf([...quoted.slice(-1), underLabel(nameOf(rule))].join(': '), subjects.at(-1)),
    summary: summaryOf(subjects, scope),
    guidance: [...unique([...conditions, ...quoted]).map((label) => `${label}:`), statement].join(
      ' ',
    ),
    appliesWhen: conditions.join('; ') || occasion,
    category: shorten(subjects.at(-1) ?? '', MAX_CATEGORY_LENGTH),
    files: scope,
  }
}

/** "Never" and "Run it" make "Never run it". Any other label goes before a colon, as it is. */
function joined(label: string, text: string): string {
  const words = wordsOf(label).replace(
    / \((?!(?:in|on|when|without|unless|if|except|only|what)\b)[^()]*\)$/i,
    '',
  )
  const isVerb = isImperative(`${plain(text).split(' ')[0]} it`)
  const rest = text.replace(/(?<=^[*_]*)\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase())
  const isBare = BARE_LABEL.test(words) || !stanceOf(words)
  if (isVerb && isBare) return `${/never/i.test(words) ? 'Never' : 'Do not'} ${rest}`
  if (isVerb && RUNS_ON.test(words)) return `${words} ${rest}`
  return `${isBare && !/^never$/i.test(words) ? 'Avoid' : words}: ${text}`
}

/** The order without its reason, unless a bold name says it better. */
function nameOf({ opening, order, stance, text }: Rule): string {
  const name = plain(readNamedBullet(opening.replace(SIGN, '')).title)
  const [first = ''] = sentencesOf(plain(opening))
  if (name.split(' ').length >= 4 && !stance && (first !== order || forceOf(name))) return name

  // In "It holds secrets. Do not commit it", the order needs the sentence before it.
  const leansBack =
    order !== first &&
    (order.split(' ').length <= 3 || /\b(?:it|them|this|these|here)\W*$/.test(order))
  const said = (leansBack ? `${first} ${order}` : order).replace(ALARM, '')
  const command = /:\W*\n```.*\n(.{1,60})\n```/.exec(text)?.[1]
  const sentence = said.replace(/[:：]$/, command ? ` \`${command}\`` : listIn(text, opening))
  const cut = REASON.exec(sentence.replace(/`[^`]*`/g, (code) => '_'.repeat(code.length)))?.index
  const head = sentence.slice(0, cut)
  const isLimited = /\b(?:except|unless|only)\b/i.test(sentence.slice(head.length))
  return head.split(' ').length >= 4 && !isLimited && (stance || forceOf(head, true))
    ? head
    : sentence
}

/** A short list finishes the title that leads into it. */
function listIn(text: string, opening: string): string {
  const items = text.slice(opening.length).match(/(?<=^- ).*/gm) ?? []
  const list = items.map(plain).join(', ')
  return list !== '' && list.length <= MAX_LIST_LENGTH ? `: ${list}` : ''
}

function titleOf(name: string, subject = ''): string {
  const whole = name.replace(/[.。]$/, '')
  const short = whole.length <= EASY_LENGTH ? whole : whole.replace(/ \([^()]*\)(?=[ ,]|$)/g, '')
  // A title that is cut may lose the condition that makes it true, so a long one is let stand.
  const title = short.length <= MAX_TITLE_LENGTH ? short : shorten(short, MAX_TITLE_LENGTH)
  const isSaid = subject
    .toLowerCase()
    .split(' ')
    .some((word) => word.length > 2 && title.toLowerCase().includes(word.slice(0, 4)))
  const fits = subject.length <= MAX_SUBJECT_LENGTH && subject.length + title.length <= EASY_LENGTH
  if (subject && fits && !isSaid && !/^(?!Never|Avoid)[^`]*: /.test(title))
    return `${subject}: ${title}`
  return title.replace(/^\p{Ll}(?=\p{Ll}* )/u, (letter) => letter.toUpperCase())
}

function summaryOf(subjects: string[], scope: string[]): string {
  const where = scope.length > 0 ? scope.map((glob) => `\`${glob}\``).join(', ') : 'this repository'
  const under = subjects.length > 0 ? `, under “${subjects.join(' › ')}”` : ''
  return shorten(`A rule for ${where}${under}.`, MAX_SUMMARY_LENGTH)
}
