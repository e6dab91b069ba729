import { groupBy } from '@/lib/core/lists'
import { titleFrom } from '@/lib/formats/complete-entry'
import type { Finding } from '../distiller'
import { notesOfDecision } from './artifacts'
import {
  asSentence,
  isQuestion,
  passageFrom,
  quoteOf,
  textOfPassage,
  type Passage,
  type ParsedTranscript,
} from './passages'
import { isHedged } from './remarks'
import type { Statement } from './statements'

const CHOICE =
  /\b(?:decided (?:to|on|against|not)|chose|opted (?:to|for)|went with|settled on|(?:we're|we are|let's|let us|we'll|we will) (?:go(?:ing)? with|stick(?:ing)? (?:with|to)|stay(?:ing)? (?:with|on))|(?:let's|we'll|we will) (?:use|keep|store) .+ (?:instead of|rather than|over))\b/i
/** From a person in a chat. In an issue or from an assistant, these words only tell of the next step. */
const RESOLVE =
  /\b(?:we'll|we will|we're going to|let's) (?:use|store|switch to|move to|standardi[sz]e on)\b/i
const LEAST_CHANCE = 0.5
/** A reason that would suit any choice. */
const MERE_CONVENIENCE =
  /^(?:it|that|this)(?:'s| is| was| seemed| felt| looks| looked) (?:\w+ ){0,2}(?:simple|easie|cleane|quicke|neate|nice|tidie|shorte)(?:r|st)(?: \w+){0,3}\.$/i
const BEFORE_REASON =
  /,? \b(?:because|since(?! \d)|so that|as it|as they|in order to|to (?:avoid|prevent|keep))\b/i
const GIVES_REASON =
  /^(?:(?:this|that|it) (?:way|avoids|keeps|prevents|lets|means|gives|ensures|saves|reduces)|the reason|otherwise|because)\b/i
const OPENING = /^(?:I|we)(?:'ve| have)? (?:decided to|opted to) |^(?:let's|we'll|we will) /i
/** "Doing this instead of that kept…": an approach, then what came of it. */
const LESSON =
  /^\w+ing\b.{10,}?(?= (?:kept|let|made|gave|avoided|prevented|saved|reduced|caught|caused|cost|broke|was (?:\w+er|more|less))\b)/

/** A decision with its reason. A retrospective's lesson is one, with what came of it for a reason. */
export function findDecisions(
  { turns, statements }: ParsedTranscript,
  isIssue: boolean,
): Finding[] {
  const byTurn = groupBy(statements, ({ turn }) => turn)
  return statements.flatMap((statement): Finding | [] => {
    const { chances } = statement
    const isLesson = statement.topic === 'lesson'
    const isPersonInChat = !isIssue && statement.role === 'user'
    const isChoice =
      (statement.topic === 'decision' && !/^(?:this|that|it)\b/i.test(statement.text)) ||
      CHOICE.test(statement.text) ||
      (isPersonInChat && (RESOLVE.test(statement.text) || chances.decision >= LEAST_CHANCE))
    if (!isLesson && !isChoice) return []
    const isAboutTheWork = !isLesson && !isPersonInChat && chances.other >= 0.9
    if (statement.topic === 'aside' || isQuestion(statement) || isAboutTheWork) return []

    const passage = passageFrom(statement, statements, isReasonFor(statement))
    const parts = (isLesson && partsOfLesson(statement)) || partsOfDecision(passage)
    if (!parts) return []
    const title = titleFrom(parts.choice)
    const sameTurn = byTurn.get(statement.turn)!
    const isPassingRemark = statement.role === 'assistant' && MERE_CONVENIENCE.test(parts.reason)
    return {
      content: { kind: isLesson ? 'pattern' : 'decision', title, guidance: textOfPassage(passage) },
      quotes: [quoteOf(passage, turns, 'point')],
      support: isHedged(statement)
        ? 'speculative'
        : statement.role === 'user'
          ? 'clear'
          : 'uncertain',
      artifacts: isLesson ? [] : notesOfDecision({ title, ...parts }, sameTurn),
      flaw: isPassingRemark ? 'one-off' : undefined,
    }
  })
}

function isReasonFor(decision: Statement): (next: Statement) => boolean {
  return ({ topic, block, text }) =>
    topic === 'reason' || (block === decision.block && GIVES_REASON.test(text))
}

function partsOfDecision([first, ...rest]: Passage): { choice: string; reason: string } | null {
  const text = asSentence(first.text).replace(OPENING, '')
  const at = BEFORE_REASON.exec(text)?.index
  if (!at && rest.length === 0) return null
  const within = at ? asSentence(text.slice(at).replace(/^,? (?:because|since|as) /, '')) : ''
  return {
    choice: asSentence(text.slice(0, at || undefined).replace(/,? then$/, '')),
    reason: `${within} ${textOfPassage(rest)}`.trim(),
  }
}

function partsOfLesson({ text }: Statement): { choice: string; reason: string } | null {
  const [approach] = LESSON.exec(text) ?? []
  return approach ? { choice: approach, reason: text } : null
}
