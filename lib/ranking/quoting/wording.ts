// Telling a sentence that says something from one that only points elsewhere.
import { shorten } from '@/lib/core/wording'
import { sentencesOf } from '@/lib/markdown/prose'
import { analyse, isCommon } from '../analyse'

export type Terms = ReadonlySet<string>

const ANNOUNCES = /(?:[:：]|\bbecause[,;]?)\s*$/
/** As in "Two options." and "There are three ways to do it:". */
const COUNTS =
  /\b(?:two|three|four|five|six|several|a few|\d) (?:[\w-]+ ){0,2}(?:options|ways|approaches|fixes|changes|steps|parts|things|rules|paths|solutions|improvements|layers|features|mechanisms|strategies|techniques|measures)\b[^.:]{0,40}[.:]?$/i
const OPENS_WITH_COUNT = /^(?:There (?:are|were) )?(?:Two|Three|Four|Five|Several) .*:$/i
const POINTS_AHEAD =
  /\b(?:the following|as follows|like (?:this|so)|(?:see|shown) below)\b[^.:]{0,30}[.:]?$/i
/** The same at the very end, where the sentence may be whole without it. */
const LAST_POINTER =
  /(?<!\b(?:looks?|reads?|goes|works?|something)),? (?:like (?:this|so)|as follows|as (?:shown )?below|with the following(?: \w+)?)[.:]$/i
/** Harmless before a full stop, and unfinished before a colon. */
const HANGS =
  /\b(?:these|this|below|two|three|four|five|because|that|which|is|are|be|by|to|with|via|for|when|if|of|and|use|using|should|must|include|includes|from|into|either|recommends?)\W*$|, \w+:$|\b(?:these|two|three|four|five) (?:[\w-]+ )?\w+s:$/i
const CONDITION = /^(?:When|If|For|Before|After|While|To|In|On)\b[^,]*:$/i
const FORBIDS =
  /\b(?:never|do not|don.?ts?|avoid(?! this)|must not|not to (?:do|use)|anti-?patterns?|mistakes|pitfalls)\b/i
const INSTRUCTION =
  /(?:^|[.:;,] )(?:always|never|do not|don.t|use|prefer|avoid|add|set|keep|check|make|call|pass|run|treat|replace|ensure|put|move|remove|wrap|validate|verify|test|review|update|include|define|configure|split)\b|\b(?:must|should|instead)\b/i
const ONLY_REPORTS = /^\W*(?:\p{L}+ed|see|made)\b/iu
/** Words with which any piece of work can be described. */
const FILLER = allTermsOf(
  `fix fixed code bug issue problem error solution solved resolved change changed update updated
  implemented implementation applied added made done work works working correct correctly properly
  see above below commit pr pull request ticket details example option step approach logic thing
  following follows two three several needed accordingly tbd todo none na wip unknown careful
  file relevant necessary appropriate some now make sure check description comment link`,
)

export function termsOf(text: string): Set<string> {
  return new Set(analyse(text).flatMap(({ term }) => (isCommon(term) ? [] : term)))
}

/** Whether nearly all of these words have been said already. */
export function repeats(terms: Terms, said: Terms, share = 0.9): boolean {
  return terms.size > 0 && [...terms].filter((term) => said.has(term)).length >= share * terms.size
}

/** Whether a sentence leads into what comes after it. */
export function announces(sentence: string): boolean {
  return ANNOUNCES.test(sentence) || POINTS_AHEAD.test(sentence) || isBareCount(sentence)
}

/** "Put both kinds of job in one queue:" is advice without its example; "Two options:" is not. */
export function standsAlone(sentence: string): boolean {
  if (!announces(sentence)) return true
  const isUnfinished = [POINTS_AHEAD, COUNTS, OPENS_WITH_COUNT, HANGS, CONDITION].some((end) =>
    end.test(sentence),
  )
  return !isUnfinished && sentence.split(' ').length >= 4 && !isVague(sentence)
}

/** "Restart the queue workers like this:" is advice, but only without its last words. */
export function withoutPointer(sentence: string): string {
  const bare = sentence.replace(LAST_POINTER, ':')
  return standsAlone(bare) ? bare : sentence
}

/** It may be a whole sentence, but says little without its example. */
export function onlyIntroduces(sentence: string): boolean {
  return announces(sentence) && sentence.split(' ').length < (instructs(sentence) ? 9 : 12)
}

/** Such a lead-in is untrue with only some of its items. */
export function counts(leadIn: string): boolean {
  return !governs(leadIn) && (COUNTS.test(leadIn) || OPENS_WITH_COUNT.test(leadIn))
}

/** As in "That loop must…", which a reader cannot follow without the passage before it. */
export function leansBack(text: string): boolean {
  return /^(?:(?:This|That|These|Those|It|They|Both|And|But|Or|So|Which)\b|(?:plus|and|or|but|which|then|so|where|with) )/.test(
    text,
  )
}

/** Whether the items under this line would mean something else without it. */
export function governs(leadIn: string): boolean {
  return forbids(leadIn) || CONDITION.test(leadIn)
}

export function forbids(line: string): boolean {
  return FORBIDS.test(line)
}

export function instructs(text: string): boolean {
  return INSTRUCTION.test(text)
}

/** "Fixed the code", "See the pull request" and the like name nothing that a reader could do. */
export function isVague(text: string): boolean {
  if (/`[^`]+`/.test(text)) return false
  const named = [...allTermsOf(text)].filter(
    (term) => !FILLER.has(term) && !/^[\da-f]*\d/.test(term),
  )
  return named.length < (ONLY_REPORTS.test(text) ? 2 : 1)
}

/** With a full stop, in place of a colon or a "because" that leads nowhere. */
export function asSentence(text: string): string {
  const bare = text.replace(/,? because[,;]?$/, '').replace(/ ?[:：;,]$/, '')
  return /[.!?。！？…]["”’)*_]?$/.test(bare) ? bare : `${bare}.`
}

/** At the end of a sentence, unless that would leave little. Never inside a code span. */
export function cutAtSentence(text: string, length: number): string {
  if (text.length <= length) return text
  const sentences = sentencesOf(text.slice(0, length + 2)).slice(0, -1)
  while (sentences.length > 0 && !standsAlone(sentences.at(-1)!)) sentences.pop()
  const whole = sentences.join(' ')
  const short = whole.length > length / 4 && whole.length <= length ? whole : shorten(text, length)
  return short.split('`').length % 2 === 1 ? short : short.replace(/\s*`[^`]*$/, '…')
}

function allTermsOf(text: string): Set<string> {
  return new Set(analyse(text).map(({ term }) => term))
}

function isBareCount(sentence: string): boolean {
  return COUNTS.test(sentence) && sentence.split(' ').length <= 9 && !instructs(sentence)
}
