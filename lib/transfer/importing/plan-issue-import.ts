import type { IssueRecord } from '@/lib/formats/format'
import type { SourcedStore } from '../sources/read-sources'
import { changedIssueStep } from './changed-issue-step'
import { withEarlierIds } from './decimal-ids'
import type { ImportContext } from './import-context'
import { stepForEach, stepForEachBatch, type Batch } from './import-step'
import { toIncomingIssue } from './incoming-issue'
import { issueAdditionStep } from './issue-addition-step'
import { assignIssueKeys, reportIssue } from './issue-keys'
import { loadKnown, pairRecords, type KnownMatch, type NewMatch } from './match-records'
import { newIssuesStep } from './new-issues-step'
import { withoutReturning } from './returning-issues'
import { tellSameNameFilesApart } from './same-name-files'
import { findBlankIssues, strayIssueStep } from './stray-issue-step'
import { withoutSynced } from './synced-issues'
import { matchUnkeyedIssues } from './unkeyed-issues'

export async function planIssueImport(
  context: ImportContext,
  stores: SourcedStore[],
): Promise<Batch[]> {
  const records = await Promise.all(stores.map((store) => withEarlierIds(context.projectId, store)))
  const read = stores.flatMap((store, at) =>
    records[at]!.map((record) => toIncomingIssue(store, record)),
  )
  const issueAdditions = stores.flatMap((store) =>
    stepForEach(store.issueAdditions ?? [], (addition) =>
      issueAdditionStep(context, store, addition),
    ),
  )
  const removing = (ids: string[]): Batch[] => stepForEach(ids, (id) => strayIssueStep(context, id))
  const blanks = removing(await findBlankIssues(context, stores))
  if (read.length === 0) return [...issueAdditions, ...blanks]
  const known = await loadKnown(context.projectId, read)
  const incomingRecords = tellSameNameFilesApart(context, read, known)
  const paired = pairRecords(context.projectId, incomingRecords, known, context.warn)
  const { matches, copies } = await matchUnkeyedIssues(
    context,
    await withoutSynced(context, await withoutReturning(context, paired)),
  )
  const keys = await assignIssueKeys(context, matches)

  const fresh: NewMatch<IssueRecord>[] = []
  const changed: KnownMatch<IssueRecord>[] = []
  for (const match of matches) {
    if (match.status === 'new') fresh.push(match)
    else if (match.status === 'superseded') reportIssue(context, 'skipped', match, keys)
    else if (match.status === 'unchanged') reportIssue(context, 'unchanged', match, keys)
    else changed.push(match)
  }

  return [
    ...issueAdditions,
    ...blanks,
    ...removing(copies),
    ...stepForEachBatch(fresh, (batch) => newIssuesStep(context, batch, keys)),
    ...stepForEach(changed, (match) => changedIssueStep(context, match, keys)),
  ]
}
