import { db } from '@/lib/db/client'
import type { IssueRecord } from '@/lib/formats/format'
import { insertIssues } from '@/lib/issues/write-issues'
import { foldIssueKey } from '@/lib/model/issue'
import type { ImportContext } from './import-context'
import type { Step } from './import-step'
import { reportIssue, sourcedFields, type IssueKeys } from './issue-keys'
import type { NewMatch } from './match-records'
import { findTakenRecords, rememberNew } from './source-records'

type NewIssue = NewMatch<IssueRecord>

/** Creates the issues whose keys are still free. */
export function newIssuesStep(
  context: ImportContext,
  batch: NewIssue[],
  keys: IssueKeys,
): Step<NewIssue[]> {
  const foldedKeyOf = (match: NewIssue): string => foldIssueKey(keys.keyOf(match))
  return {
    async decide() {
      const taken = await findTakenKeys(context.projectId, batch.map(foldedKeyOf))
      const stored = await findTakenRecords(batch)
      return batch.filter((match) => {
        // Another import may have stored it between this one's matching and its choice of keys.
        if (stored.has(match.recordId)) {
          reportIssue(context, 'unchanged', match, keys)
          return false
        }
        const isFree = !taken.has(foldedKeyOf(match))
        if (!isFree)
          context.warn(match.place, 'Its id was taken while this import ran. Import again.')
        reportIssue(context, isFree ? 'created' : 'skipped', match, keys)
        return isFree
      })
    },
    async apply(write, free) {
      const ids = await insertIssues(
        write,
        free.map((match) => ({
          ...sourcedFields(match, keys),
          key: keys.keyOf(match),
          sourceFormat: match.format,
          sourceId: match.sourceId,
          comments: match.value.comments,
        })),
      )
      await rememberNew(
        write,
        free,
        ids.map((issueId) => ({ issueId })),
      )
    },
  }
}

async function findTakenKeys(projectId: string | null, foldedKeys: string[]): Promise<Set<string>> {
  if (!projectId) return new Set()
  const rows = await db().issue.findMany({
    where: { projectId, foldedKey: { in: foldedKeys } },
    select: { foldedKey: true },
  })
  return new Set(rows.map(({ foldedKey }) => foldedKey))
}
