// What an entry cites, and how: as today's code, or as what its own fix did away with.
import { eachLine } from '@/lib/markdown/outline'
import { citedWordsIn, type CitedWord } from './cited-words'
import { isAboutThePast, isSaidToBeGone, remedyIn, turnsTo } from './past-tense'

export interface Citation extends Omit<CitedWord, 'start' | 'end'> {
  /** Somewhere outside a block of code. */
  isInProse: boolean
  /** Somewhere other than in the problem, or in code that is shown as wrong. */
  isCurrent: boolean
  /** The entry itself says that it was removed or replaced. */
  isSaidToBeGone: boolean
  /** The module that its examples take it from. */
  importedFrom: string | null
}

const MOST_TEXT = 100_000
const MOST_CITATIONS = 600
const LONGEST_NAME = 400
const LONGEST_LINE = 2000
const HEADING = /^ {0,3}(#{1,6})\s/
const FENCE = /^\s*(?:```|~~~)/
const COMMENT = /^\s*(?:#|\/\/|\/\*|--)/
const IMPORT = /^\s*(?:from ([\w.]+) import (.+)|import (.+) from ['"](.+)['"]|import ([\w.]+)\s*$)/

export function findCitations(markdown: string): Citation[] {
  const citations = new Map<string, Citation>()
  const modules = new Map<string, string>()
  let headings: string[] = []
  let leadIn = ''
  let isPast = false
  let wasFenced = false
  let isDiff = false

  for (const { text: whole, isFenced } of eachLine(markdown.slice(0, MOST_TEXT))) {
    const line = whole.slice(0, LONGEST_LINE)
    if (!isFenced && levelOf(line) > 0)
      headings = [...headings.filter((heading) => levelOf(heading) < levelOf(line)), line]
    if (!isFenced) isPast = isAboutThePast(headings, line)
    else if (!wasFenced)
      [isPast, isDiff] = [isAboutThePast(headings, leadIn), /diff|patch/.test(line)]
    else if (COMMENT.test(line)) isPast = turnsTo(line) ?? isPast
    const isFence = isFenced && FENCE.test(line)
    wasFenced = isFenced && !(isFence && wasFenced)
    if (isFence) continue

    if (isFenced) for (const [name, from] of importsIn(line)) modules.set(name, from)
    const remedyAt = isFenced ? Infinity : remedyIn(line)
    const isCode = isFenced ? () => true : inCodeSpans(line)
    for (const { start, end, ...cited } of citedWordsIn(line, isCode)) {
      const earlier = citations.get(cited.name)
      if (cited.name.length > LONGEST_NAME || (!earlier && citations.size >= MOST_CITATIONS))
        continue
      const isRemovedLine = isFenced && isDiff && line.startsWith('-')
      const isWords = !isFenced || COMMENT.test(line)
      const receiver = /^[\w$]+(?=\.)/.exec(line.slice(start, end))?.[0]
      citations.set(cited.name, {
        ...cited,
        isCalled: cited.isCalled || !!earlier?.isCalled,
        isInProse: !isFenced || !!earlier?.isInProse,
        isCurrent: !(isPast || isRemovedLine) || start > remedyAt || !!earlier?.isCurrent,
        isSaidToBeGone:
          !!earlier?.isSaidToBeGone ||
          (isWords &&
            isSaidToBeGone(line, { start, end }, isFenced ? '' : leadIn, headings.at(-1))),
        importedFrom: modules.get(receiver ?? cited.word) ?? earlier?.importedFrom ?? null,
      })
    }
    // The line above a list speaks for all its items.
    if (!isFenced && line.trim() && !/^\s*(?:[-*+]|\d+[.)])\s.*[^:*]$/.test(line)) leadIn = line
  }
  return [...citations.values()]
}

function levelOf(line: string): number {
  return HEADING.exec(line)?.[1]!.length ?? 0
}

function inCodeSpans(line: string): (at: number) => boolean {
  const spans = Array.from(line.matchAll(/`[^`]+`/g), ({ 0: span, index }) => [
    index,
    index + span.length,
  ])
  return (at) => spans.some(([start, end]) => at > start! && at < end!)
}

function importsIn(line: string): [name: string, from: string][] {
  const [, pythonModule, pythonNames, names, from, plain] = IMPORT.exec(line) ?? []
  const imported = (pythonNames ?? names ?? plain)?.match(/[\w$]+/g) ?? []
  return imported.map((name) => [name, (pythonModule ?? from ?? plain)!])
}
