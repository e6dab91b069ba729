// What a hit's chance is worked out from. Each clue is 0 for an ordinary case, so that its part of
// the chance reads as "for" or "against".
import { counted } from '@/lib/core/wording'
import type { Match } from '../recipe'
import { likenessAmong } from '../signals/likeness'
import type { Embedded } from '../signals/vector-table'
import type { TextIndex } from '../text-index'
import type { Meaning } from '../vectors'

export interface Clue {
  name: string
  read(match: Match): { amount: number; reason: string }
}

const USUAL = { score: 0.25, length: 300, candidates: 20, queryWords: 35, likeness: 0.25 }
const STRONG = { score: 0.5, likeness: 0.45 }
export const FEW_CANDIDATES = 10
/** Past these there are too few labelled examples to go by. */
const RANGES = { score: [0, 1.5], length: [50, 5000], queryWords: [35, 250] } as const

/** For entries, whose chance goes on rising with the score. */
export const score: Clue = {
  name: 'Score',
  read: (match) => ({
    amount: within(RANGES.score, match.score) - USUAL.score,
    reason: scoreReason(match),
  }),
}

/** For issues, where it is a doubling of the score that counts. */
export const scoreByRatio: Clue = {
  name: 'Score',
  read: (match) => ({
    amount: Math.log((match.score + 0.03) / (USUAL.score + 0.03)),
    reason: scoreReason(match),
  }),
}

export function entryLength({ lengths }: TextIndex): Clue {
  const { body } = lengths
  return {
    name: 'Length of the entry',
    read({ slot }) {
      const words = body[slot]!
      return {
        amount: Math.log(within(RANGES.length, words) / USUAL.length),
        reason:
          words > USUAL.length
            ? 'it is a long entry, which may share words by luck'
            : 'it is a short entry, so each shared word means more',
      }
    },
  }
}

export function candidateCount({ size }: TextIndex): Clue {
  return {
    name: 'Number of candidates',
    read: () => ({
      amount: Math.log(Math.max(size / USUAL.candidates, 1)),
      reason: `it is one of ${size.toLocaleString('en')}, and among so many, some match by luck`,
    }),
  }
}

export function fewCandidates({ size }: TextIndex): Clue {
  return {
    name: 'A young library',
    read: () => ({
      amount: Math.log(Math.max(FEW_CANDIDATES / size, 1)),
      reason: `with only ${counted(size, 'entry', 'entries')}, a match is seldom luck`,
    }),
  }
}

export const queryLength: Clue = {
  name: 'Length of the text',
  read: ({ queryWords }) => ({
    amount: Math.log(within(RANGES.queryWords, queryWords) / USUAL.queryWords),
    reason: 'the issue or prompt is long, so it may share words by luck',
  }),
}

/** An entry's opening says what it is about, where its later passages may only mention things. */
export function meaningClues<Item extends Embedded>(
  index: TextIndex<Item>,
  meaning: Meaning,
  isRival: (item: Item) => boolean,
  onlySlots?: number[],
): Clue[] {
  const likeness = likenessAmong(index, meaning, onlySlots)
  const best = likeness.best(isRival)
  const subject: Clue = {
    name: 'Same subject',
    read({ slot }) {
      const opening = likeness.ofOpening(slot)
      return {
        amount: opening - USUAL.likeness,
        reason: subjectReason(opening),
      }
    },
  }
  const rivals: Clue = {
    name: 'Against the other entries',
    read({ slot }) {
      const own = likeness.bySlot[slot]!
      return {
        amount: Math.min(own - best, 0),
        reason: `${own < best ? 'another' : 'no other'} entry is nearer in meaning`,
      }
    },
  }
  return [subject, rivals]
}

function within([least, most]: readonly [number, number], value: number): number {
  return Math.min(Math.max(value, least), most)
}

function scoreReason({ score }: Match): string {
  if (score >= STRONG.score) return 'it is a strong match'
  return score >= USUAL.score ? 'it is a fair match' : 'it is a weak match'
}

function subjectReason(likeness: number): string {
  if (likeness >= STRONG.likeness) return 'it is about much the same thing'
  return likeness >= USUAL.likeness
    ? 'it is about something similar'
    : 'it seems to be about something else'
}
