import { hashOf } from '@/lib/core/hash'
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { withFittingTitle } from '@/lib/formats/complete-entry'
import { findIssue } from '@/lib/issues/find-issue'
import { rekeyIssue } from '@/lib/issues/rekey-issue'
import {
  insertIssues,
  noticeRemovedSections,
  noticeReturnedSections,
  putComments,
  reviseIssue,
  type IssueChanges,
  type NewIssue,
} from '@/lib/issues/write-issues'
import { foldIssueKey } from '@/lib/model/issue'
import type { Write } from '@/lib/projects/write-project'
import { isSameIssue } from './same-issue'
import type { StoredTracker } from './stored-tracker'
import type { TrackerIssue } from './tracker'

/** Starts the id of a comment that only Cairn has. */
export const KEPT_EDIT = 'cairn-edit-'

type Named = Pick<TrackerIssue, 'id' | 'key' | 'formerKeys'>

/** Brings Cairn's copies up to date. One that has not changed keeps its version, and its previews. */
export async function storeIssues(
  write: Write,
  tracker: StoredTracker,
  issues: TrackerIssue[],
  { isBacklog = false } = {},
): Promise<void> {
  const areNews = tracker.syncedAt !== null && !isBacklog
  const latest = [...new Map(issues.map((issue) => [issue.id, issue])).values()]
  const named = latest.flatMap((issue) => (issue.parent ? [issue, issue.parent] : issue))
  const rows = await db().issue.findMany({
    where: { projectId: write.projectId, sourceId: { in: unique(named.flatMap(namesOf)) } },
  })
  const stored = rows.map(toIssue)
  const synced = ({ id }: Named): Issue | undefined =>
    stored.find(
      ({ sourceId, trackerSource }) => sourceId === id && trackerSource === tracker.source,
    )
  const copyOf = (issue: TrackerIssue): Issue | undefined =>
    synced(issue) ?? stored.find((other) => isDumpOf(issue, other))
  // A parent may come later than its child, or be about to get another key.
  const parentKeyOf = (parent: Named): Promise<string> => {
    const listed = latest.find(({ id }) => id === parent.id)
    const isImported = (other: Issue): boolean =>
      other.trackerSource === null && other.sourceId === parent.key
    const copy = listed ? copyOf(listed) : (synced(parent) ?? stored.find(isImported))
    return listed || !copy ? keyFor(tracker, parent, copy) : Promise.resolve(copy.key)
  }

  const fresh: NewIssue[] = []
  const parentKeys = new Map<string, string>()
  for (const { parent } of latest)
    if (parent && !parentKeys.has(parent.id)) parentKeys.set(parent.id, await parentKeyOf(parent))
  for (const issue of latest) {
    const parentKey = issue.parent && parentKeys.get(issue.parent.id)!
    const fields = { ...fieldsOf(tracker, issue), parentKey }
    const known = copyOf(issue)
    const key = await keyFor(tracker, issue, known)
    if (known) await update(write, known, key, fields, { isNews: areNews })
    else fresh.push({ ...fields, dependencies: [], key })
  }
  if (fresh.length > 0) await insertIssues(write, fresh, { areNews })
}

export async function findSynced(
  { projectId, source }: StoredTracker,
  id: string,
): Promise<Issue | null> {
  const row = await db().issue.findFirst({
    where: { projectId, sourceId: id, trackerSource: source },
  })
  return row && toIssue(row)
}

/** By what its tracker calls it, which need not be its key in Cairn. */
export async function findSyncedByKey(
  { projectId, source, api }: StoredTracker,
  key: string,
): Promise<Issue | null> {
  const keys = [key, `${api.keyPrefix}-${key}`].map(foldIssueKey)
  const row = await db().issue.findFirst({
    where: {
      projectId,
      trackerSource: source,
      OR: [{ sourceId: key }, { foldedKey: { in: keys } }],
    },
  })
  return row && toIssue(row)
}

/** Neither database stores NUL, or half of a surrogate pair. */
export function storable(text: string): string {
  return text.replaceAll('\0', '').toWellFormed()
}

function fieldsOf(
  { provider, source }: StoredTracker,
  issue: TrackerIssue,
): Omit<NewIssue, 'key' | 'dependencies' | 'parentKey'> {
  const { id, url, status, state, type, resolution, labels, createdAt, updatedAt, closedAt } = issue
  return {
    ...withFittingTitle({ title: storable(issue.title), body: storable(issue.body) }),
    ...{ url, status, state, type, resolution, labels, createdAt, updatedAt, closedAt },
    sourceFormat: provider,
    sourceId: id,
    trackerSource: source,
    trackerHash: hashOf(issue.body),
  }
}

async function update(
  write: Write,
  known: Issue,
  key: string,
  fields: IssueChanges,
  options: { isNews: boolean },
): Promise<void> {
  // A comment moves an issue's date too, and changes nothing that a preview rests on.
  const comparable = write.redact({ ...fields, updatedAt: known.updatedAt })
  const isSame = Object.entries(comparable).every(
    ([name, value]) => hashOf(value) === hashOf(known[name as keyof Issue]),
  )
  if (isSame && key === known.key) return

  if (key !== known.key) await rekeyIssue(write, known, key)
  // A CSV gives its comments no ids, so they would stand beside the tracker's own.
  if (known.sourceFormat === 'csv')
    await db().issueComment.deleteMany({ where: { issueId: known.id } })
  if (known.editedFields.some((field) => field === 'title' || field === 'body'))
    await keepEdit(write, known)
  await reviseIssue(write, known, { ...fields, editedFields: [] }, [], options)
  // What was published in Cairn's copy alone was never in this text, so nobody has taken it out.
  await noticeRemovedSections(write, known.id, fields.body!, ['description'])
  await noticeReturnedSections(write, known, fields.body!)
}

/** The tracker's text wins over one that was edited in Cairn, which stays as a comment. */
function keepEdit(write: Write, issue: Issue): Promise<void> {
  const body = `Before it was synced, this was edited in Cairn to read:\n\n${issue.title}\n\n${issue.body}`
  const sourceId = `${KEPT_EDIT}${issue.version}`
  return putComments(write, issue, [
    { sourceId, author: 'Cairn', body, createdAt: write.now, original: {} },
  ])
}

function namesOf({ id, key, formerKeys = [] }: Named): string[] {
  return [id, key, ...formerKeys]
}

/** The same issue, imported from a file before its tracker was connected. */
function isDumpOf(issue: TrackerIssue, other: Issue): boolean {
  const key = other.trackerSource === null && other.sourceId
  return !!key && namesOf(issue).includes(key) && isSameIssue(key, issue, other)
}

/** The tracker's key, with a prefix if another issue has it. A copy keeps one that is still right. */
async function keyFor(
  { projectId, api }: StoredTracker,
  { key: wanted }: Named,
  copy?: Issue,
): Promise<string> {
  if (copy && `-${copy.foldedKey}`.endsWith(`-${foldIssueKey(wanted)}`)) return copy.key
  let key = wanted
  for (let count = 1; await findIssue(projectId, key); count += 1)
    key = `${api.keyPrefix}${count > 1 ? count : ''}-${wanted}`
  return key
}
