import type { Transcript } from '@/lib/formats/conversations/transcript'
import type { Usage } from '@/lib/language-model/ask-model'
import type { EntryContent } from '@/lib/model/entry'
import type { Quote } from '@/lib/model/stored-conversation'

/** How far the conversation bears a finding out, and the confidence that this gives it. */
export const CONFIDENCE_BY_SUPPORT = {
  repeated: 80,
  confirmed: 70,
  clear: 60,
  stated: 50,
  uncertain: 40,
  speculative: 20,
} as const
export type Support = keyof typeof CONFIDENCE_BY_SUPPORT

/** Something that may be worth keeping. It is data from a transcript, and can only become a proposal. */
export interface Finding {
  content: Partial<EntryContent> & Pick<EntryContent, 'kind' | 'title'>
  quotes: Quote[]
  support: Support
  artifacts: { path: string; text: string }[]
  /** Why the distiller itself would not keep it. */
  flaw?: 'generic' | 'one-off' | 'off-topic' | 'refuted' | 'taken-back'
  /** It says that something is no longer true, and adds nothing of its own. */
  isRetraction?: boolean
  /** The ids of the entries that it is said to concern. A retraction has one at most. */
  about?: string[]
  /** The sentences that its quotes were picked from. Another pick of them is the same finding. */
  drawnFrom?: string[]
}

/** A place in a transcript: after so many whole turns, and so many characters of the next. */
export interface Position {
  turns: number
  offset: number
}

/** One stretch of a transcript, read. Each is stored before the next is asked for. */
export interface Step {
  upTo: Position
  findings: Finding[]
  usage?: Usage
  /** It ends the run, after the usage has been counted. */
  failure?: Error
}

export type Distiller = (
  transcript: Pick<Transcript, 'format' | 'title' | 'turns' | 'issue'>,
  from: Position,
  signal: AbortSignal,
) => Iterable<Step> | AsyncIterable<Step>

export function oneForEachEntry(retraction: Finding): Finding[] {
  const { about = [] } = retraction
  return about.length > 0 ? about.map((key) => ({ ...retraction, about: [key] })) : [retraction]
}

/** The conversation itself went on to undo it, so a proposal made of it earlier is withdrawn. */
export function isOverturned({ flaw }: Finding): boolean {
  return flaw === 'refuted' || flaw === 'taken-back'
}

export function mainQuotesOf(quotes: Quote[]): Quote[] {
  return quotes.filter(({ shows }) => shows !== 'symptom' && shows !== 'confirmation')
}
