// How much an entry makes of each name that it cites, which tells its subject from a passing mention.
import type { Entry } from '@/lib/db/records/entry'
import { citedWordsIn } from '@/lib/knowledge/anchors/cited-words'
import { eachLine } from '@/lib/markdown/outline'

const MOST_TEXT = 100_000
const LONGEST_LINE = 2000
const HEADING = /^ {0,3}(#{1,6})\s+(.*)/
const POINTS_ELSEWHERE =
  /^[\W\d]*(?:related|references?|see also|further reading|links|sources|resources|cross-references)\b/i
const LABEL = /^\W*[a-z]+(?: [a-z]+){0,2}\W*:/i

/** What one mention counts for. */
const IN_TITLE = 3
const IN_GUIDANCE = 2
const IN_PROSE = 1
/** An example calls much that the entry is not about. A path there says where the example is from. */
const IN_EXAMPLE = 0.2

/** By the names that anchors have. What is only listed as related has none. */
export function emphasisIn(entry: Entry, body: string): Map<string, number> {
  const weights = new Map<string, number>()
  const count = (line: string, weight: number, ofDefinition = weight): void => {
    const words = citedWordsIn(line.slice(0, LONGEST_LINE), () => true)
    for (const [name, { definition }] of new Map(words.map((word) => [word.name, word])))
      weights.set(name, (weights.get(name) ?? 0) + (definition ? ofDefinition : weight))
  }
  const read = (markdown: string, weight: number): void => {
    let asideLevel = Infinity
    let isUnderLabel = false
    for (const { text, isFenced } of eachLine(markdown.slice(0, MOST_TEXT))) {
      const [, marks, title] = (!isFenced && HEADING.exec(text)) || []
      if (marks && marks.length <= asideLevel)
        asideLevel = POINTS_ELSEWHERE.test(title!) ? marks.length : Infinity
      const isPointer = !isFenced && LABEL.test(text) && POINTS_ELSEWHERE.test(text)
      if (!/^\s*(?:[-*+] |\d+[.)] |$)/.test(text)) isUnderLabel = isPointer
      if (asideLevel === Infinity && !isUnderLabel && !isPointer)
        count(text, weight, isFenced ? IN_EXAMPLE : weight)
    }
  }
  const written = (field: 'summary' | 'guidance' | 'snippet'): string =>
    entry.derived.includes(field) ? '' : entry[field]
  count(entry.title, IN_TITLE)
  read(written('guidance'), IN_GUIDANCE)
  for (const text of [written('summary'), entry.appliesWhen, body]) read(text, IN_PROSE)
  for (const line of written('snippet').slice(0, MOST_TEXT).split('\n'))
    count(line, IN_PROSE, IN_EXAMPLE)
  return weights
}
