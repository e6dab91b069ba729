import type { ChangeCandidate, IssueCandidate } from '../hit'
import type { TextIndex } from '../text-index'

/** Tells the changes that name an issue. They are its own work, and so not related to it. */
export function ownChangeTest(
  { issues }: { issues: TextIndex<IssueCandidate> },
  issueKey: string | undefined,
): (change: ChangeCandidate) => boolean {
  const names = issues.named(issueKey ?? '')?.item.names ?? []
  return ({ closes, mentions }) =>
    names.some((name) => closes.includes(name) || mentions.includes(name))
}
