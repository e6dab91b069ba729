import { db } from '@/lib/db/client'
import type { IssueRecord } from '@/lib/formats/format'
import type { IssueChanges } from '@/lib/issues/write-issues'
import { foldIssueKey, stateOf, type IssueContent } from '@/lib/model/issue'
import type { ImportContext } from './import-context'
import type { Outcome } from './import-summary'
import type { Match } from './match-records'

export interface IssueKeys {
  keyOf(match: Match<IssueRecord>): string
  /** The key of the issue that a record refers to by its source's id. */
  resolve(match: Match<IssueRecord>, sourceId: string): string
}

/** An issue keeps its source's id. If another issue has that id, it gets its source as a prefix. */
export async function assignIssueKeys(
  context: ImportContext,
  matches: Match<IssueRecord>[],
): Promise<IssueKeys> {
  const existing = context.projectId
    ? await db().issue.findMany({
        where: { projectId: context.projectId },
        select: { id: true, key: true },
      })
    : []
  const keysById = new Map(existing.map(({ id, key }) => [id, key]))
  const taken = new Set(existing.map(({ key }) => foldIssueKey(key)))
  const keys = new Map<Match<IssueRecord>, string>()
  const claim = (match: Match<IssueRecord>, key: string): boolean => {
    if (taken.has(foldIssueKey(key))) return false
    taken.add(foldIssueKey(key))
    keys.set(match, key)
    return true
  }

  // Every free id is handed out before any is made up, so that a made-up one never takes it.
  const unplaced = matches.filter((match) => {
    if ('known' in match) keys.set(match, keysById.get(match.known.targetId ?? '') ?? '')
    // An issue that had a made-up key takes its source's, if that is free.
    if ('known' in match && match.newRecordId && isUsable(match.sourceId))
      claim(match, match.sourceId)
    return match.status === 'new' && !(isUsable(match.sourceId) && claim(match, match.sourceId))
  })
  let lastNumber = 0
  for (const match of unplaced) {
    const { sourceId } = match
    if (isUsable(sourceId)) {
      let copy = 1
      while (!claim(match, `${prefixOf(match)}${copy > 1 ? copy : ''}-${sourceId}`)) copy += 1
      context.warn(
        match.place,
        `Another issue has the id ${sourceId}, so this one is ${keys.get(match)}.`,
      )
    } else {
      do lastNumber += 1
      while (!claim(match, `${context.projectKey}-${lastNumber}`))
    }
  }

  const reference = (match: Match<IssueRecord>, sourceId: string | null): string =>
    `${match.format}\n${match.store}\n${sourceId}`
  const keysBySource = new Map(
    [...keys].map(([match, key]) => [reference(match, match.sourceId), key]),
  )
  return {
    keyOf: (match) => keys.get(match) ?? match.sourceId ?? '',
    resolve: (match, sourceId) => keysBySource.get(reference(match, sourceId)) ?? sourceId,
  }
}

/** What a record says of its issue, with the source's ids turned into keys. */
export function sourcedFields(
  match: Match<IssueRecord>,
  keys: IssueKeys,
): IssueContent & IssueChanges {
  const { content, state, duplicateOf, planPath, createdAt, updatedAt, closedAt } = match.value
  return {
    ...content,
    parentKey: content.parentKey && keys.resolve(match, content.parentKey),
    dependencies: content.dependencies.map((id) => keys.resolve(match, id)),
    state: state ?? stateOf(content.status),
    duplicateOf: duplicateOf && keys.resolve(match, duplicateOf),
    planPath,
    createdAt: createdAt ?? undefined,
    updatedAt: updatedAt ?? undefined,
    closedAt,
  }
}

export function reportIssue(
  context: ImportContext,
  outcome: Outcome,
  match: Match<IssueRecord>,
  keys: IssueKeys,
): void {
  context.report('issue', outcome, { id: keys.keyOf(match), title: match.value.content.title })
}

/** An id of only dots cannot be part of an address. */
function isUsable(sourceId: string | null): sourceId is string {
  return sourceId !== null && !/^\.+$/.test(sourceId)
}

/** The nearest name in the file's path that says something about it, else its format. */
function prefixOf({ store, format, place }: Match<IssueRecord>): string {
  const names = (format.endsWith('-jsonl') ? place.file : store).toLowerCase().split(/[\\/]/)
  const words = names.map((name) => name.replace(/\..*/, '').replace(/issues|[^a-z0-9]/g, ''))
  return words.findLast(Boolean)?.slice(0, 20) ?? format.replace('-jsonl', '')
}
