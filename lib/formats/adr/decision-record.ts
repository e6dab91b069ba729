import { humanise, oneLine, shorten } from '@/lib/core/wording'
import { decisionPartOf } from '@/lib/markdown/decision-parts'
import { findHeadings } from '@/lib/markdown/outline'
import { firstParagraph, firstSentence } from '@/lib/markdown/prose'
import { findSections, plainWords, type Section } from '@/lib/markdown/sections'
import type { JsonObject } from '../format'
import { parseDate } from '../reading/dates'
import { adrFolderOf, isNamedAdr, isNumbered, recordNameOf, withoutNumber } from './adr-paths'
import { dateTextIn } from './date-in'
import { findFacts, isFact, type Facts, type Part } from './facts'
import { listsChoices, standingOf, standingStatedBy, type Standing } from './standing'

/** What a document says of itself, if it is read as a decision record. */
export interface DecisionRecord {
  title: string
  summary: string
  body: string
  date: string | undefined
  tags: string
  /** As it is written; empty if there is none. */
  status: string
  standing: Standing | null
  /** `sure` is by the marks of a record, and `likely` by some of them. */
  likeness: 'sure' | 'likely' | 'template' | 'none'
}

const ADR_TITLE =
  /^[^\p{L}\d[(]*(?:[A-Z]{1,10}-)?\[?ADR(?:[- _#]{0,3}(?:[A-Z]{1,12}-)?\d+\]?\s*[:.：–—-]?|\s*[:：]| [–—-] )\s*/iu
const NUMBERING = /^(?:\d+[.:](?!\d)|\d{1,5}\s+[–—-]\s|0\d+\s)\s*/
const TITLE_TAG = /^[[(]([^[\]()]+)[\])]|[[(]([^[\]()]+)[\])]$|^(\p{Lu}{5,}):/u
const TEMPLATE =
  /\b(?:template|vorlage|plantilla|gabarit|modele|skeleton)\b|шаблон|テンフレート|模板/
const TEMPLATE_FILLER =
  /\b(?:m?adr|architectur\w+|decisions?|records?|bare|minimal|short|full|\w\w|x+|n+)\b/g
const PLACEHOLDER = /^(?:(?:(?:\{+[^{}]*\}+|<[^<>]*>)[ .:–—-]*)+|\[[^[\]]*\]|(?:short )?title)$/i
const STEPS_TO_FOLLOW = /(?:^|\/)(?:run|play)-?books?\//i
const SUMMARY_LENGTH = 240

export function readDecisionRecord(
  path: string,
  frontMatter: JsonObject,
  markdown: string,
): DecisionRecord {
  const { heading, body } = splitTitle(markdown)
  const text = withoutComments(body)
  const sections = findSections(text, decisionPartOf)
  const facts = findFacts(frontMatter, text, sections)
  const stated = Object.entries(frontMatter).find(([name]) => /^title$/i.test(name))?.[1]
  const fullTitle = oneLine(typeof stated === 'string' && stated ? stated : heading).slice(0, 2000)
  const name = recordNameOf(path)
  const title =
    fullTitle
      .replace(/^\*\*(.*)\*\*$/, '$1')
      .replace(ADR_TITLE, '')
      .replace(NUMBERING, '') ||
    humanise(withoutNumber(name).trim()) ||
    name
  const { status, standing } = statusOf(path, title, facts)
  const context = sections.find(({ topic }) => topic === 'context')
  const opening = context ?? sections.find((section) => !isFact(section))

  const textOf = ({ start, level }: Section<Part>): string =>
    text.slice(
      start,
      sections.find((next) => next.opening >= start && next.level <= level)?.opening,
    )

  return {
    title,
    summary: shorten(firstSentence(firstParagraph(opening ? textOf(opening) : '')), SUMMARY_LENGTH),
    body,
    date:
      dateOf(facts.date) ?? (standing === 'holds' ? dateTextIn(status.slice(0, 40)) : undefined),
    tags: facts.tags
      .replace(/[`*[\]]|(?<!\S)#/g, '')
      .replace(/^\s*- /gm, '')
      .replaceAll('\n', ','),
    status,
    standing,
    likeness: isTemplate(path, title, facts)
      ? 'template'
      : likenessOf(path, fullTitle, sections, { status, standing }),
  }
}

/** The less that its place says, the more its text has to. */
function likenessOf(
  path: string,
  title: string,
  sections: Section<Part>[],
  { status, standing }: Pick<DecisionRecord, 'status' | 'standing'>,
): DecisionRecord['likeness'] {
  const hasContext = sections.some(({ topic }) => topic === 'context')
  const hasDecision = sections.some(({ topic }) => topic === 'decision')
  const isTitledOne = ADR_TITLE.test(title)
  if (isTitledOne && (status || hasDecision)) return 'sure'
  if (STEPS_TO_FOLLOW.test(path)) return 'none'
  const isMadr = sections.some((section) => /^decision outcome/i.test(section.title))
  if (isMadr) return 'sure'

  if (adrFolderOf(path) !== undefined) {
    if (isNumbered(path) || isNamedAdr(path))
      return status || hasDecision || hasContext ? 'sure' : 'likely'
    if (hasDecision && (status || hasContext)) return 'sure'
    return hasDecision || standing || (status && hasContext) ? 'likely' : 'none'
  }
  if (!hasDecision)
    return isTitledOne || (isNamedAdr(path) && status && hasContext) ? 'likely' : 'none'
  if (isNamedAdr(path)) return status || hasContext ? 'sure' : 'likely'
  if (isNumbered(path) && hasContext) return standing ? 'sure' : 'likely'
  return standing ? 'likely' : 'none'
}

/** The first heading is the title, unless it names one of the record's parts. */
function splitTitle(markdown: string): { heading: string; body: string } {
  const [first, ...others] = findHeadings(markdown)
  const isTitle =
    first &&
    (first.level === 1 ||
      ADR_TITLE.test(first.title) ||
      (others.length > 0 && others.every(({ level }) => level > first.level))) &&
    !(
      decisionPartOf(first.title) &&
      (others.length === 0 || others.some(({ level }) => level <= first.level))
    )
  return isTitle
    ? {
        heading: first.title,
        body: (markdown.slice(0, first.start) + markdown.slice(first.end)).trim(),
      }
    : { heading: '', body: markdown.trim() }
}

/** Teams retire a record by a banner, a tag or a move, and leave its status as it was. */
function statusOf(
  path: string,
  title: string,
  { statuses, successor, banner }: Facts,
): Pick<DecisionRecord, 'status' | 'standing'> {
  const folders = path
    .slice(adrFolderOf(path)?.length ?? path.length)
    .split('/')
    .slice(1, -1)
  const tag = TITLE_TAG.exec(title)?.slice(1).find(Boolean) ?? ''
  const marks = [
    /^\S+$|\d/.test(tag) ? tag : '',
    ...folders.map((folder) => folder.replace(/^_?archives?$/i, 'archived')),
  ]
  const standings = statuses.map(standingOf)
  const retirement = [
    statuses[standings.indexOf('retired')],
    ...[successor && `Superseded by ${successor}`, banner, ...marks].filter(
      (mark) => standingStatedBy(mark) === 'retired',
    ),
  ].find(Boolean)
  if (retirement) return { status: asWords(retirement), standing: 'retired' }

  const status =
    statuses[standings.findIndex(Boolean)] ?? statuses[0] ?? marks.find(standingStatedBy) ?? ''
  return { status: asWords(status), standing: standingOf(status) }
}

/** What has digits and is no date is kept, so that it gets a warning. */
function dateOf(stated: string): string | undefined {
  const text = oneLine(stated.slice(0, 200).replace(/[*`]/g, ''))
  // A month alone stands for its first day.
  const whole = [text, `1 ${text}`, text.replace(/^(\d{4})-(\p{L}+)-(\d+)$/u, '$3 $2 $1')].find(
    (each) => parseDate(each),
  )
  if (whole) return whole
  return dateTextIn(text) ?? (/\d/.test(text) ? text : undefined)
}

function asWords(status: string): string {
  const words = status.slice(0, 1000).replace(/!\[[^[\]]*\]\([^()]*\)|\]\([^)]*\)|[*[`>]/g, '')
  return (
    oneLine(words).replace(/^[^\p{L}\p{N}]+/u, '') ||
    (/!\[/.test(status) ? `${standingOf(status) ?? 'unknown'}, by its badge` : oneLine(status))
  )
}

/** A record may well be about templates, so the word alone is not enough. */
function isTemplate(path: string, title: string, { statuses }: Facts): boolean {
  const [name, heading] = [plainWords(recordNameOf(path)), plainWords(title)]
  const isUnfilled = statuses.some(listsChoices)
  if (PLACEHOLDER.test(title) || (isUnfilled && TEMPLATE.test(`${name} ${heading}`))) return true
  if (!TEMPLATE.test(name)) return isUnfilled && !/[1-9]/.test(recordNameOf(path))
  const others = name.replace(TEMPLATE, '').replace(TEMPLATE_FILLER, '').match(/\S+/g) ?? []
  if (/[1-9]/.test(recordNameOf(path))) return others.length === 0 && !statuses.some(standingOf)
  return others.length < 2 || !statuses.some(standingOf)
}

function withoutComments(markdown: string): string {
  const [first, ...rest] = markdown.split('<!--')
  return (
    first +
    rest.map((part) => (part.includes('-->') ? part.slice(part.indexOf('-->') + 3) : part)).join('')
  )
}
