// The change that closed a similar issue, which an output names under that issue.
import type { LinkedChange } from '@/lib/ranking/changes/history'
import { roleOf } from '@/lib/ranking/files/roles'
import type { ChangeCandidate } from '@/lib/ranking/hit'
import { issuesInBranch, issuesInMessage, revertedTitle } from '@/lib/repository/changes/references'
import { withChanges, type ChangeSelection, type DescribedChange } from './described-changes'
import type { IssueSelection } from './load-hits'
import type { OutputContext } from './output'
import { isChosen, withoutScore } from './select-hits'

/** A long-lived issue may be named by hundreds. */
const MOST_CANDIDATES = 10

export interface Fix extends ChangeSelection {
  /** It says that it fixes the issue. Otherwise it has a closed issue's id in its title or branch. */
  closes: boolean
}

export type FixJson = DescribedChange & Pick<Fix, 'closes'>

export interface FixedIssue extends IssueSelection {
  fix?: Fix
}

/** Gives each chosen issue its fix. A change among the `excluded` is passed over. */
export async function withFixes<Issue extends IssueSelection>(
  context: OutputContext,
  issues: Issue[],
  excluded: ChangeCandidate[],
): Promise<(Issue & FixedIssue)[]> {
  const fixed: (Issue & FixedIssue)[] = []
  for (const issue of issues)
    fixed.push(isChosen(issue) ? { ...issue, fix: await fixOf(context, issue, excluded) } : issue)
  return fixed
}

export function fixAsJson({ change, closes }: Fix): FixJson {
  return { ...change, closes }
}

async function fixOf(
  context: OutputContext,
  { hit, issue }: IssueSelection,
  excluded: ChangeCandidate[],
): Promise<Fix | undefined> {
  const { issues, history } = context.index
  const names = issues.get(hit.item.id)?.names ?? []
  const links = history
    .changesOf({ names })
    .filter(({ change }) => change.position !== null && !excluded.includes(change))
    .filter((link) => link.closes || (issue.state === 'closed' && mayBeTheWork(link.change)))
    .sort(bestFirst)
    .slice(0, MOST_CANDIDATES)
  const selections = links.map(({ change, closes }) => ({
    hit: withoutScore(change),
    leftOutBecause: null,
    closes,
  }))
  return (await withChanges(context, selections)).find(
    ({ change, closes }) => closes || isWorkOn(names, change),
  )
}

function mayBeTheWork({ isByBot, isBulk, isReverted }: ChangeCandidate): boolean {
  return !isByBot && !isBulk && !isReverted
}

/** Many teams never write "fixes". But an id further down a message is often only an aside. */
function isWorkOn(names: string[], { title, branch }: DescribedChange): boolean {
  const named = [...issuesInMessage(title, null), ...issuesInBranch(branch ?? '')]
  return !revertedTitle(title) && named.some(({ target }) => names.includes(target))
}

/** What says that it fixes, then what stands, then what changed source. Ties stay newest first. */
function bestFirst(a: LinkedChange, b: LinkedChange): number {
  const hasSource = ({ change }: LinkedChange): number =>
    Number(change.paths.some((path) => roleOf(path) === 'source'))
  return (
    Number(b.closes) - Number(a.closes) ||
    Number(a.change.isReverted) - Number(b.change.isReverted) ||
    hasSource(b) - hasSource(a)
  )
}
