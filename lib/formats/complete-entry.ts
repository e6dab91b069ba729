import { LIMITS } from '@/lib/core/limits'
import { oneLine, shorten } from '@/lib/core/wording'
import { findHeadings } from '@/lib/markdown/outline'
import { findPaths, firstParagraph, firstSentence } from '@/lib/markdown/prose'
import { BLANK_CONTENT, type ContentField, type EntryContent } from '@/lib/model/entry'
import { analyse, isCommon } from '@/lib/ranking/analyse'
import { queryExcerpt } from '@/lib/ranking/query-excerpt'
import { guidanceIn } from '@/lib/ranking/quoting/guidance'
import type { EntryRecord } from './format'
import { proseOf } from './reading/artifacts'

const TITLE_LENGTH = 100
const SUMMARY_LENGTH = 240
const KEYWORD_COUNT = 6
const OPENING_CONDITION = /^(?:When|If|For|Before|After|While|Where)\b[^,;]{10,}, (?=\S+ \S+ \S)/
/** Where a long sentence may be cut, best first. */
const CLAUSE_ENDS = [
  /[;:] /g,
  / (?:so|because|instead of|rather than|even though|and keep|if|before) |, then /g,
]
const DATELINE = /^[*_]{0,2}\p{Lu}[\p{L} ]{2,20}[*_: ]{2,5}\d{4}-\d\d-\d\d[*_ ]{0,3}$/gmu
const ASIDE = /^(?:> ?)?[*_]{0,2}Note[*_]{0,2}:.*(?:\n.+)*/m
const GAP_BEFORE_LIST = /(?<=:)\n\n(?=(?:[-*+]|\d+[.)]) )/g

/** Fills in the title, summary, guidance, keywords and files that a record lacks, and says which. */
export function completeEntry(record: Pick<EntryRecord, 'content' | 'artifacts' | 'sourceId'>): {
  content: EntryContent
  derived: ContentField[]
} {
  const content = { ...BLANK_CONTENT, ...record.content }
  const body = content.body || proseOf(record.artifacts ?? [])
  const text = [body, content.appliesWhen, content.guidance, content.signature].join('\n\n')
  const excerpt = queryExcerpt(text)
  const lead = leadOf(excerpt)
  const derived: ContentField[] = []
  const derive = <Field extends ContentField>(field: Field, value: EntryContent[Field]): void => {
    if (content[field].length > 0 || value.length === 0) return
    content[field] = value
    derived.push(field)
  }

  const headings = content.title ? [] : findHeadings(body)
  const heading = oneLine(headings.find(({ level }) => level === 1)?.title ?? '')
  derive('title', heading || titleFrom(content.summary || lead) || record.sourceId || 'Untitled')
  derive('summary', shorten(firstSentence(lead), SUMMARY_LENGTH))
  derive('guidance', guidanceIn(body))
  derive('keywords', keywordsOf(content.title, excerpt))
  derive(
    'files',
    findPaths(text)
      .filter((path) => !path.startsWith('../'))
      .slice(0, LIMITS.listItems),
  )
  return { content: withFittingTitle(content), derived }
}

/** A title past the limit is cut, and kept whole at the top of the body. */
export function withFittingTitle<Content extends { title: string; body: string }>(
  content: Content,
): Content {
  const { title, body } = content
  if (title.length <= LIMITS.titleLength) return content
  return {
    ...content,
    title: shorten(title, LIMITS.titleLength),
    body: body ? `${title}\n\n${body}` : title,
  }
}

/** The first sentence, or the clause that carries it if it is too long. */
export function titleFrom(text: string): string {
  const sentence = firstSentence(oneLine(text)).replace(/[.。]$/, '')
  if (sentence.length <= TITLE_LENGTH) return sentence
  const condition = OPENING_CONDITION.exec(sentence)?.[0]
  if (condition) {
    const main = sentence.slice(condition.length)
    return titleFrom(main.charAt(0).toUpperCase() + main.slice(1))
  }
  const clause = CLAUSE_ENDS.flatMap((pattern) => [...sentence.matchAll(pattern)])
    .map(({ index }) => sentence.slice(0, index))
    .find(
      (head) =>
        head.length >= 30 && head.length <= TITLE_LENGTH && head.split('`').length % 2 === 1,
    )
  return clause ?? shorten(sentence, TITLE_LENGTH)
}

/** The opening, past a dateline or a note, and with the list that it announces. */
function leadOf(text: string): string {
  const prose = text.replace(DATELINE, '').replace(ASIDE, '').replace(GAP_BEFORE_LIST, '\n')
  return (firstParagraph(prose) || firstParagraph(text)).replace(/:$/, '.')
}

function keywordsOf(title: string, text: string): string[] {
  const scores = new Map<string, { word: string; score: number }>()
  // Capitals inside a sentence mark names: of libraries, services and components.
  const names = text.match(
    /(?<=[a-z,] )\p{Lu}[\p{L}\d]+|\b[a-z]*\p{Lu}[\p{L}\d]*\p{Lu}[\p{L}\d]*/gu,
  )
  for (const [source, weight] of [
    [title, 2],
    [names?.join(' ') ?? '', 2],
    [text, 1],
  ] as const) {
    for (const { term, word } of analyse(source)) {
      if (isCommon(term) || !/^\p{L}[\p{L}\d+#]{1,30}$/u.test(word)) continue
      const known = scores.get(term) ?? { word, score: 0 }
      scores.set(term, { ...known, score: known.score + weight })
    }
  }
  const best = [...scores.values()].sort((a, b) => b.score - a.score)
  return best.slice(0, KEYWORD_COUNT).map(({ word }) => word.toLowerCase())
}
