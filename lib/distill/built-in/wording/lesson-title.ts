import { titleFrom } from '@/lib/formats/complete-entry'
import { shareFoundIn, subjectTerms } from '../../subject-terms'
import { masked } from '../clauses'
import { fallsShort, wordCount } from '../remarks'
import { gistOfSymptom } from './complaint'
import { openingVerb } from './instruction'
import { pointsBack } from './standalone'
import { verbOf } from './verbs'

const MAX_LENGTH = 120
const LEAST_WORDS = 4
/** What a complaint adds that a title can do without. */
const DETAIL =
  / in `?[\w.-]*\/[\w./-]*\w`?| (?:with|saying):? [`"'].*|(?<! says \S+): .*|, (?:but|and|which|though) .*| since .*/g
const GIVES_ERROR = / gives:? [`"'].*/
const CLAUSE_END =
  /[;:] |,? (?:so|causing|leading|resulting|making|meaning) |,? which |, whose |, (?:\w+ing|and) | [—–-] /g
/** It would not read as one side of "because". */
const NO_REASON =
  /\b(?:because|since|why|caus(?:es|ed|ing))\b|^(?:this|that|when|if|after|for|with|in|on|then|what|previously|(?:the )?(?:root )?(?:cause|issue|problem|bug))\b/i
/** It names a piece of work, or asks, or speaks of the speaker. */
const NO_STATEMENT =
  /^(?:\S+: )?(?:fix(?:ed)?|investigate|debug|resolve|improve|address|why|how|what|any|can|could|please|help|I|I'm|I've|we|my|it|this|that|here|got|getting|you|ah|hmm|is|are|does|should|then)\b/i
const POINTS_ELSEWHERE =
  /\bthis\b(?! (?:machine|project|repo|repository|team)\b)|^(?:that|they|these|there|(?:the )?(?:root )?(?:cause|issue|problem|bug))\b/i
const FIX_TO = /^Fix (?=(?:\S+ ){1,4}to )/i

interface Parts {
  /** What was seen to go wrong. */
  seen: string
  why: string
  how: string
  /** An issue's title, which may say any of these, or only name the work. */
  named?: string
}

/** What goes wrong and why, or as much of that as fits, or else what to do. */
export function lessonTitle({ seen, why, how, named = '' }: Parts): string {
  const faults = [seen.replace(GIVES_ERROR, ' fails').replace(DETAIL, ''), seen]
    .map(bare)
    .filter(isStatement)
  const causes = clausesIn(why)
  const joined = (these: string[]): string[] =>
    causes
      .filter((cause) => !NO_REASON.test(cause))
      .flatMap((cause) =>
        these
          .filter((fault) => !NO_REASON.test(fault) && !saysTheSame(fault, cause))
          .map((fault) => `${fault} because ${lowered(cause)}`),
      )
  const isTelling = (text: string): boolean => wordCount(text) > 5 && isStatement(text)
  const accounts = causes.filter((cause) => isTelling(cause) && !POINTS_ELSEWHERE.test(cause))
  const fixes = clausesIn(how).filter((fix) => openingVerb(fix) && !pointsBack(fix))
  const candidates = [
    ...joined(faults),
    ...joined(named ? [] : [gistOfSymptom(seen)].filter(isStatement)),
    ...[bare(named).replace(FIX_TO, 'Change ')].filter(
      (title) => isTelling(title) && !/\bfix\b/i.test(title),
    ),
    ...accounts.filter(fallsShort),
    ...(named ? [] : faults).flatMap((fault) => fixes.map((fix) => `${fault}: ${lowered(fix)}`)),
    ...fixes.filter(isTelling),
    ...accounts,
    ...faults.filter((fault) => wordCount(fault) >= LEAST_WORDS),
    ...[bare(named)].filter(Boolean),
  ]
  const isSound = (title: string): boolean =>
    title.length <= MAX_LENGTH && title.split('`').length % 2 === 1
  return candidates.find(isSound) ?? titleFrom(why || how)
}

function saysTheSame(one: string, other: string): boolean {
  return shareFoundIn(subjectTerms(one), subjectTerms(other)) > 0.7
}

/** The sentence, and then each shorter opening of it that is whole. */
function clausesIn(sentence: string): string[] {
  const text = bare(sentence.split('\n')[0]!).replace(/ \([^()]*\)/g, '')
  const heads = Array.from(masked(text).matchAll(CLAUSE_END), ({ index }) => text.slice(0, index))
  const isWhole = (head: string): boolean =>
    wordCount(head) >= LEAST_WORDS &&
    !/^(?:when|if|since|because|after|with|without|in|for)\b[^,]*$/i.test(head)
  return text ? [text, ...heads.reverse().filter(isWhole)] : []
}

function isStatement(text: string): boolean {
  return wordCount(text) >= 2 && !NO_STATEMENT.test(text)
}

function bare(sentence: string): string {
  return sentence.replace(/[.:!]$/, '')
}

/** A name keeps its capital. */
function lowered(text: string): string {
  return text.replace(/^[A-Z][a-z]*(?= )/, (word) =>
    verbOf(word) || /(?:ing|ed)$/.test(word) || subjectTerms(word).size === 0
      ? word.toLowerCase()
      : word,
  )
}
