import type { Access } from '@/lib/access/authorize'
import { inBatches, unique } from '@/lib/core/lists'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import type { Entry } from '@/lib/db/records/entry'
import { toIssue, type Issue } from '@/lib/db/records/issue'
import { tallyIssues } from '@/lib/issues/tally-issues'
import { followText } from '@/lib/knowledge/entries/derive-again'
import { requireEntry } from '@/lib/knowledge/entries/find-entry'
import { artifactsAsText } from '@/lib/knowledge/entries/write-entries'
import type { ConsideredChange } from '@/lib/knowledge/review/review-schemas'
import type { Drift } from '@/lib/model/anchor'
import { BLANK_CONTENT } from '@/lib/model/entry'
import { issueTitle } from '@/lib/model/issue'
import { strictnessOf } from '@/lib/model/project-settings'
import { fitBrief } from '@/lib/outputs/building/brief-budget'
import { isEntry } from '@/lib/outputs/building/brief-item'
import {
  briefItems,
  selectEarlierWork,
  selectForBrief,
  type BriefSelections,
} from '@/lib/outputs/building/brief-selection'
import { libraryUrlOf } from '@/lib/outputs/building/open-context'
import type { OutputContext, Subject } from '@/lib/outputs/building/output'
import { isChosen } from '@/lib/outputs/building/select-hits'
import { subjectOf } from '@/lib/outputs/building/subject'
import { gatherOpinions } from '@/lib/outputs/opinions/gather-opinions'
import { entryText } from '@/lib/ranking/documents'
import { take } from '@/lib/ranking/hit'
import { rank } from '@/lib/ranking/rank'
import { mayAnyBeShown } from '@/lib/ranking/rank-entries'
import { embedUnsaved, storedMeaning } from '@/lib/search/find-meaning'
import { openIndex, SCREEN_PATIENCE_MS } from '@/lib/search/open-index'
import type { UnsavedEntry, ProjectIndex } from '@/lib/search/project-index'

/** In a larger tracker, only the open issues nearest to the entries are examined. */
const MAX_ISSUES = 50
const ISSUES_PER_TURN = 5
const NEW_ENTRY = 'new'
const NO_EARLIER_WORK = { similar: [], changes: [] }

interface Item {
  key: string
  title: string
}

export interface Impact {
  /** Nothing is examined until the index has caught up. */
  isIndexing: boolean
  openIssues: number
  examined: number
  issues: (Item & { gains: Item[]; loses: Item[]; reworded: Item[] })[]
}

/** Which open issues' briefs would gain or lose what. It changes nothing. */
export async function impactOf(
  access: Access,
  { keys, content }: ConsideredChange,
): Promise<Impact> {
  const { id: projectId, settings } = access.project
  const { index, isIndexing } = await openIndex(access, SCREEN_PATIENCE_MS)
  if (isIndexing) return { isIndexing, openIssues: 0, examined: 0, issues: [] }
  const before = await Promise.all(keys.map((key) => requireEntry(projectId, key)))
  const after = before.map((entry): Entry => ({ ...entry, status: 'archived' }))
  const [edited = blankEntry()] = before
  if (content) {
    const artifacts = await artifactsAsText(edited)
    after[0] = {
      ...edited,
      ...followText(edited, content, { before: artifacts, after: artifacts }),
    }
  }

  const { open: openIssues } = await tallyIssues(projectId)
  const ids =
    openIssues <= MAX_ISSUES
      ? index.issues.items().flatMap(({ id, isOpen }) => (isOpen ? id : []))
      : nearestOpenIssues(index, [...before, ...after])
  const issues = (
    await db().issue.findMany({ where: { id: { in: ids } }, orderBy: { createdAt: 'desc' } })
  ).map(toIssue)
  const embedded = await embedUnsaved(index, after, SCREEN_PATIENCE_MS)
  const unsaved = embedded ?? after.map((entry) => ({ entry, passages: [] }))
  const subjects = new Map<Issue, Subject>()
  for await (const issue of yieldingToRequests(issues)) {
    const subject = subjectOf(issue)
    const meaning = embedded && storedMeaning(index, subject)
    const query = { ...subject, meaning, strictness: strictnessOf(settings) }
    subjects.set(issue, { ...query, ...(await gatherOpinions(projectId, index, query)) })
  }
  const contextOf = (issue: Issue): OutputContext => ({
    subject: subjects.get(issue)!,
    index,
    files: index.files,
    settings,
    ranker: settings.ranker,
    libraryUrl: libraryUrlOf(access.project),
  })

  const impact: Impact = { isIndexing, openIssues, examined: issues.length, issues: [] }
  const involves = ({ patterns, errors }: BriefSelections): boolean =>
    [...patterns, ...errors].some(
      (selection) => isChosen(selection) && after.some(({ id }) => id === selection.hit.item.id),
    )
  for await (const issue of yieldingToRequests(
    await mayBeAffected(index, issues, contextOf, unsaved),
  )) {
    // Earlier work is the same before and after, and matters only to a brief that changes.
    const context = contextOf(issue)
    const now = selectForBrief(context, NO_EARLIER_WORK)
    const then = index.withUnsaved(unsaved, () => selectForBrief(context, NO_EARLIER_WORK))
    if (!involves(now) && !involves(then)) continue
    const earlierWork = selectEarlierWork(context)
    const served = async (selections: BriefSelections, entries: Entry[]): Promise<Item[]> => {
      const items = (await briefItems(context, { ...selections, ...earlierWork }, entries)).filter(
        isChosen,
      )
      const fitted = await fitBrief(
        {
          issueKey: issue.key,
          keywordCount: selections.keywordCount,
          libraryUrl: context.libraryUrl,
          items,
        },
        settings.briefTokens,
      )
      return fitted.items.filter(isEntry).map(({ entry: { key, title } }) => ({ key, title }))
    }
    const has = await served(now, [])
    const wouldHave = await served(then, after)
    const isIn =
      (items: Item[]) =>
      (item: Item): boolean =>
        items.some(({ key }) => key === item.key)
    const gains = wouldHave.filter((item) => !isIn(has)(item))
    const loses = has.filter((item) => !isIn(wouldHave)(item))
    const reworded = wouldHave.filter(isIn(has)).filter(isIn(after))
    if (gains.length + loses.length + reworded.length > 0) {
      impact.issues.push({ key: issue.key, title: issueTitle(issue), gains, loses, reworded })
    }
  }
  return impact
}

/** Scoring only the changed entries rules out most issues, at a small part of the cost of a brief. */
async function mayBeAffected(
  index: ProjectIndex,
  issues: Issue[],
  contextOf: (issue: Issue) => OutputContext,
  unsaved: UnsavedEntry[],
): Promise<Issue[]> {
  const keys = unsaved.map(({ entry }) => entry.key)
  const concerns = (issue: Issue): boolean => {
    const { ranker, subject } = contextOf(issue)
    return ranker === 'classic' || mayAnyBeShown(index.entries, subject, keys)
  }
  const affected: Issue[] = []
  for await (const batch of yieldingToRequests(inBatches(issues, ISSUES_PER_TURN))) {
    const afterwards = index.withUnsaved(unsaved, () => batch.filter(concerns))
    affected.push(...batch.filter((issue) => afterwards.includes(issue) || concerns(issue)))
  }
  return affected
}

function nearestOpenIssues(index: ProjectIndex, entries: Entry[]): string[] {
  const hits = entries.slice(0, MAX_ISSUES).flatMap((entry) =>
    take(
      rank(index.issues, entryText(entry, entry.derived), {
        accept: ({ isOpen }) => isOpen,
        titleCoverage: 0,
        decide: () => ({ shortfall: null }),
        fieldNames: { title: 'title', tags: 'labels', body: 'text' },
      }),
      MAX_ISSUES,
    ),
  )
  return unique(hits.sort((a, b) => b.score - a.score).map(({ item }) => item.id)).slice(
    0,
    MAX_ISSUES,
  )
}

/** Only what ranking and the brief read of an entry. */
function blankEntry(): Entry {
  const state = {
    status: 'active',
    validity: 'valid',
    sourceId: null,
    derived: [] as string[],
    successorId: null,
    source: null,
    missingFiles: [] as string[],
    drift: [] as Drift[],
    driftLevel: null,
    anchoredVersion: 0,
    createdAt: new Date(),
  }
  return { ...BLANK_CONTENT, id: NEW_ENTRY, key: NEW_ENTRY, ...state } as Entry
}
