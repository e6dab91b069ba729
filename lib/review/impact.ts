import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Access } from '@/lib/access/authorize'
import { inBatches, unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { requireEntry, type Entry } from '@/lib/entries/stored-entry'
import { issueTitle } from '@/lib/issues/issue-model'
import { toIssue, type Issue } from '@/lib/issues/stored-issue'
import { strictnessOf } from '@/lib/projects/project-settings'
import { entryText } from '@/lib/ranking/documents'
import { take } from '@/lib/ranking/hit'
import { rank } from '@/lib/ranking/rank'
import { fitBrief } from '@/lib/reports/brief-budget'
import { briefItems, selectForBrief, type BriefSelections } from '@/lib/reports/brief-selection'
import type { OutputContext } from '@/lib/reports/output'
import { isChosen } from '@/lib/reports/select-hits'
import { subjectOf } from '@/lib/reports/subject'
import { embedImagined, storedMeaning } from '@/lib/search/find-meaning'
import { openIndex, SCREEN_PATIENCE_MS } from '@/lib/search/open-index'
import type { ProjectIndex } from '@/lib/search/project-index'
import type { ConsideredChange } from './review-schemas'

/** In a larger tracker, only the open issues nearest to the entries are examined. */
const MAX_ISSUES = 100
const ISSUES_PER_TURN = 10
const NEW_ENTRY = 'new'

interface Item {
  key: string
  title: string
}

export interface Impact {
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
  const { index } = await openIndex(access)
  const before = await Promise.all(keys.map((key) => requireEntry(projectId, key)))
  const after = before.map((entry): Entry => ({ ...entry, status: 'archived' }))
  if (content) after[0] = { ...(before[0] ?? blankEntry()), ...content, derived: [] }

  const open = await db().issue.findMany({
    where: { projectId, state: 'open' },
    select: { id: true },
  })
  const ids = nearestIssues(index, [...before, ...after], new Set(open.map(({ id }) => id)))
  const issues = (
    await db().issue.findMany({ where: { id: { in: ids } }, orderBy: { createdAt: 'desc' } })
  ).map(toIssue)
  const embedded = await embedImagined(index, after, SCREEN_PATIENCE_MS)
  const imagined = embedded ?? after.map((entry) => ({ entry, passages: [] }))
  const contextOf = (issue: Issue): OutputContext => {
    const subject = subjectOf(issue)
    const meaning = embedded && storedMeaning(index, subject)
    return {
      subject: { ...subject, meaning, strictness: strictnessOf(settings) },
      index,
      files: index.files,
      settings,
      ranker: settings.ranker,
    }
  }

  // Similar issues are the same before and after, and matter only to a brief that changes.
  const contexts = issues.map(contextOf)
  const now: BriefSelections[] = []
  const then: BriefSelections[] = []
  for (const batch of inBatches(contexts, ISSUES_PER_TURN)) {
    const select = (): BriefSelections[] => batch.map((context) => selectForBrief(context, []))
    now.push(...select())
    then.push(...index.imagining(imagined, select))
    await nextTurn()
  }

  const impact: Impact = { openIssues: open.length, examined: issues.length, issues: [] }
  const involves = ({ patterns, errors }: BriefSelections): boolean =>
    [...patterns, ...errors].some(
      (selection) => isChosen(selection) && after.some(({ id }) => id === selection.hit.item.id),
    )
  for (const [at, issue] of issues.entries()) {
    if (!involves(now[at]!) && !involves(then[at]!)) continue
    await nextTurn()
    const { similar } = selectForBrief(contexts[at]!)
    const served = async (selections: BriefSelections, entries: Entry[]): Promise<Item[]> => {
      const items = (await briefItems({ ...selections, similar }, entries)).filter(isChosen)
      const fitted = await fitBrief(
        { issueKey: issue.key, keywordCount: selections.keywordCount, items },
        settings.briefTokens,
      )
      return fitted.items.flatMap((item) =>
        item.group === 'similar' ? [] : [{ key: item.entry.key, title: item.entry.title }],
      )
    }
    const [has, wouldHave] = [await served(now[at]!, []), await served(then[at]!, after)]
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

function nearestIssues(index: ProjectIndex, entries: Entry[], openIds: Set<string>): string[] {
  if (openIds.size <= MAX_ISSUES) return [...openIds]
  const hits = entries.slice(0, MAX_ISSUES).flatMap((entry) =>
    take(
      rank(index.issues, entryText(entry, entry.derived), {
        accept: ({ id }) => openIds.has(id),
        titleCoverage: 0,
        threshold: Infinity,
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
  const standing = {
    status: 'active',
    validity: 'valid',
    sourceId: null,
    successorId: null,
    createdAt: new Date(),
  }
  return { id: NEW_ENTRY, key: NEW_ENTRY, ...standing } as Entry
}
