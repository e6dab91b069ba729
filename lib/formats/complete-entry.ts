import { LIMITS } from '@/lib/core/limits'
import { oneLine, shorten } from '@/lib/core/wording'
import { BLANK_CONTENT, type ContentField, type EntryContent } from '@/lib/entries/entry-model'
import { findHeadings } from '@/lib/markdown/outline'
import { findPaths, firstParagraph, firstSentence } from '@/lib/markdown/prose'
import { analyse, isCommon } from '@/lib/ranking/analyse'
import type { EntryRecord } from './format'

const TITLE_LENGTH = 100
const SUMMARY_LENGTH = 240
const KEYWORD_COUNT = 6
const CLAUSE_END =
  /[;:,] | (?:so|because|instead of|rather than|where|when|while|after|before) | \(/g

/** Fills in the title, summary, keywords and files that a record lacks, and says which it did. */
export function completeEntry(record: EntryRecord): {
  content: EntryContent
  derived: ContentField[]
} {
  const content = { ...BLANK_CONTENT, ...record.content }
  const text = [content.body, content.appliesWhen, content.guidance, content.signature].join('\n\n')
  const lead = firstParagraph(text)
  const derived: ContentField[] = []
  const derive = <Field extends ContentField>(field: Field, value: EntryContent[Field]): void => {
    if (content[field].length > 0 || value.length === 0) return
    content[field] = value
    derived.push(field)
  }

  const heading = findHeadings(content.body).find(({ level }) => level === 1)?.title
  derive('title', heading || titleFrom(content.summary || lead) || record.sourceId || 'Untitled')
  derive('summary', shorten(firstSentence(lead), SUMMARY_LENGTH))
  derive('keywords', keywordsOf(content.title, text))
  derive('files', findPaths(text).slice(0, LIMITS.listItems))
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

/** The first sentence, or as many of its clauses as fit. */
function titleFrom(text: string): string {
  const sentence = firstSentence(oneLine(text)).replace(/[.。]$/, '')
  if (sentence.length <= TITLE_LENGTH) return sentence
  const clauses = [...sentence.matchAll(CLAUSE_END)]
    .map(({ index }) => sentence.slice(0, index))
    .filter((clause) => clause.length >= 30 && clause.length <= TITLE_LENGTH)
    .filter((clause) => clause.split('`').length % 2 === 1)
  return clauses.at(-1) ?? shorten(sentence, TITLE_LENGTH)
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
  return best.slice(0, KEYWORD_COUNT).map(({ word }) => word)
}
