import { titleFrom } from '@/lib/formats/complete-entry'
import type { Finding } from '../distiller'
import { notesOfDecision } from './artifacts'
import { isBookkeeping, isHedged } from './error-cues'
import {
  asSentence,
  isQuestion,
  passageFrom,
  quoteOf,
  textOfPassage,
  type Passage,
  type Reading,
} from './passages'
import type { Statement } from './statements'

const CHOICE =
  /\b(?:decided (?:to|on|against|not)|chose|opted (?:to|for)|went with|settled on|(?:we're|we are|let's|let us|we'll|we will) (?:go(?:ing)? with|stick(?:ing)? (?:with|to)|stay(?:ing)? (?:with|on))|(?:let's|we'll|we will) (?:use|keep|store) .+ (?:instead of|rather than|over))\b/i
const BEFORE_REASON =
  /,? \b(?:because|since(?! \d)|so that|as it|as they|in order to|to (?:avoid|prevent|keep))\b/i
const GIVES_REASON =
  /^(?:(?:this|that|it) (?:way|avoids|keeps|prevents|lets|means|gives|ensures|saves|reduces)|the reason|otherwise|because)\b/i
const OPENING = /^(?:I|we)(?:'ve| have)? (?:decided to|opted to) |^(?:let's|we'll|we will) /i
/** "Doing this instead of that kept…": an approach, then what came of it. */
const LESSON =
  /^\w+ing\b.{10,}?(?= (?:kept|let|made|gave|avoided|prevented|saved|reduced|caught|caused|cost|broke|was (?:\w+er|more|less))\b)/

/** A decision with its reason. A retrospective's lesson is one, with what came of it for a reason. */
export function findDecisions({ turns, statements }: Reading): Finding[] {
  return statements.flatMap((statement): Finding | [] => {
    const isLesson = statement.topic === 'lesson'
    const isChoice =
      (statement.topic === 'decision' && !/^(?:this|that|it)\b/i.test(statement.text)) ||
      CHOICE.test(statement.text)
    if (!isLesson && !isChoice) return []
    if (statement.topic === 'aside' || isQuestion(statement) || isBookkeeping(statement)) return []

    const passage = passageFrom(statement, statements, isReasonFor(statement))
    const parts = (isLesson && partsOfLesson(statement)) || partsOfDecision(passage)
    if (!parts) return []
    const title = titleFrom(parts.choice)
    const sameTurn = statements.filter(({ turn }) => turn === statement.turn)
    return {
      content: { kind: isLesson ? 'pattern' : 'decision', title, guidance: textOfPassage(passage) },
      quotes: [quoteOf(passage, turns, 'point')],
      support: isHedged(statement)
        ? 'speculative'
        : statement.role === 'user'
          ? 'clear'
          : 'uncertain',
      artifacts: isLesson ? [] : notesOfDecision({ title, ...parts }, sameTurn),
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
    choice: asSentence(text.slice(0, at || undefined)),
    reason: `${within} ${textOfPassage(rest)}`.trim(),
  }
}

function partsOfLesson({ text }: Statement): { choice: string; reason: string } | null {
  const [approach] = LESSON.exec(text) ?? []
  return approach ? { choice: approach, reason: text } : null
}
