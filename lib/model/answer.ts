import { VERDICTS, type Verdict } from './confidence'

/** What people say of a hit. Only an entry can be wrong. */
export const ANSWER_LABELS = { useful: 'Useful', irrelevant: 'Not relevant', wrong: 'Wrong' }
export type Answer = keyof typeof ANSWER_LABELS

/** What commands and agents can say. "None" takes back what they said before. */
export const FEEDBACK = [...VERDICTS, 'irrelevant', 'none'] as const
export type Feedback = (typeof FEEDBACK)[number]

/** Whether it goes into the entry's ledger. */
export function isVerdict(feedback: Feedback): feedback is Verdict {
  return feedback !== 'irrelevant' && feedback !== 'none'
}

export const ANSWER_OF: Record<Feedback, Answer | null> = {
  applied: null,
  helped: 'useful',
  hurt: 'wrong',
  irrelevant: 'irrelevant',
  none: null,
}

export const FEEDBACK_OF = {
  useful: 'helped',
  irrelevant: 'irrelevant',
  wrong: 'hurt',
} satisfies Record<Answer, Feedback>
