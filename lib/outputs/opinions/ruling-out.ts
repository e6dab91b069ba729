// Browsers load this file, so it stays apart from the reading of answers.
import type { Answer } from '@/lib/model/answer'

export function rulesOut({ answer }: { answer: Answer }): boolean {
  return answer !== 'useful'
}

/** A person's pin stands against an agent's answer. */
export function overrules(
  judgement: { answer: Answer; isByAgent: boolean; pinId: string },
  pinned: string[],
): boolean {
  return rulesOut(judgement) && !(judgement.isByAgent && pinned.includes(judgement.pinId))
}

export function namesAnyOf(
  { issueIds, changes }: { issueIds: string[]; changes: { commit: string }[] },
  hitIds: string[],
): boolean {
  return [...issueIds, ...changes.map(({ commit }) => commit)].some((id) => hitIds.includes(id))
}
