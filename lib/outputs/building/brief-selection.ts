import type { Entry } from '@/lib/db/records/entry'
import { findPaths } from '@/lib/markdown/prose'
import { LIKELY, VERY_LIKELY } from '@/lib/model/chance'
import { conductorKeywords } from '@/lib/ranking/classic/conductor-rule'
import type { Candidate, ChangeCandidate, Hit, IssueCandidate } from '@/lib/ranking/hit'
import { quoteAsText, type Quote } from '@/lib/ranking/quoting/quote'
import { precautionFor, situationFor } from '@/lib/ranking/quoting/quote-advice'
import { quotableOf } from '@/lib/search/quotable-of'
import { adjustmentsFor } from './adjustments'
import { QUOTE_LENGTHS, type BriefEntry, type BriefItem, type Relevance } from './brief-item'
import { changeAdjustments, hasChanges, selectChanges, withoutFixes } from './change-selection'
import {
  isServedAmong,
  rankChangesForBrief,
  rankEntriesForBrief,
  rankIssuesForBrief,
} from './choose-ranking'
import { withChanges } from './described-changes'
import { withEndings, type EndedIssue } from './ended-issues'
import { withFixes, type FixedIssue } from './issue-fixes'
import { withEntries, withIssues, type EntrySelection } from './load-hits'
import type { OutputContext, Subject } from './output'
import { quoterIn, withoutOutdated } from './quoted-entries'
import { relationOf, type Relation } from './related-issues'
import { isChosen, selectHits, type Selection } from './select-hits'

export const PER_GROUP = 3
export const CHANGES_IN_A_BRIEF = 1
/** The place in QUOTE_LENGTHS at which a brief of many entries starts. */
const USUAL_LEVEL = 1
/** The default ranker's chance, or the classic one's share of keywords, for high and for medium. */
const CUT_OFFS = {
  default: { high: VERY_LIKELY, medium: LIKELY },
  classic: { high: 0.5, medium: 0.25 },
}

interface EarlierWork {
  similar: Selection[]
  changes: Selection<ChangeCandidate>[]
}

export interface BriefSelections extends EarlierWork {
  patterns: Selection[]
  errors: Selection[]
  /** For the classic ranker, which shows its scores out of this. */
  keywordCount: number | null
}

/** Reads only the index. `earlierWork` is for a caller that knows it has not changed. */
export function selectForBrief(
  context: OutputContext,
  earlierWork = selectEarlierWork(context),
): BriefSelections {
  const { index, subject, ranker } = context
  const entriesThat = (areErrors: boolean): Selection[] =>
    selectHits(
      rankEntriesForBrief(context, areErrors),
      PER_GROUP,
      adjustmentsFor(context, 'entry', index.entries, isServedAmong(areErrors)),
    )
  return {
    patterns: entriesThat(false),
    errors: entriesThat(true),
    ...earlierWork,
    keywordCount: ranker === 'classic' ? conductorKeywords(subject).length : null,
  }
}

export function selectEarlierWork(context: OutputContext): EarlierWork {
  const { index, subject } = context
  return {
    similar: selectHits(
      rankIssuesForBrief(context, (issue) => isEarlier(issue, subject)),
      PER_GROUP,
      adjustmentsFor(context, 'issue', index.issues, ({ id }) => id !== subject.id),
    ),
    changes: hasChanges(context)
      ? selectChanges(
          context,
          rankChangesForBrief(context, (change) => isEarlierChange(change, subject)),
          CHANGES_IN_A_BRIEF,
        )
      : [],
  }
}

/** Work on a branch is not earlier work: it may yet be changed, or given up. */
export function isEarlierChange(change: ChangeCandidate, subject: Subject): boolean {
  return change.position !== null && change.createdAt <= subject.createdAt
}

/** Tracks often carry a day and no time, so work from the same moment counts as earlier. */
export function isEarlier(issue: IssueCandidate, subject: Subject): boolean {
  return issue.id !== subject.id && issue.createdAt <= subject.createdAt
}

/** Each at the fullest length that so many leave room for. `unsaved` entries stand in for the stored ones. */
export async function briefItems(
  context: OutputContext,
  selections: BriefSelections,
  unsaved: Entry[] = [],
): Promise<BriefItem[]> {
  const { subject, index } = context
  const entriesOf = async (selected: Selection[]): Promise<EntrySelection[]> =>
    withoutOutdated(context, await withEntries(selected, unsaved), QUOTE_LENGTHS[0])
  const withAnyFixes = async (issues: EndedIssue[]): Promise<(EndedIssue & FixedIssue)[]> =>
    hasChanges(context) ? withFixes(context, issues, changeAdjustments(context).excluded) : issues
  const [patterns, errors, similar, changes] = await Promise.all([
    entriesOf(selections.patterns),
    entriesOf(selections.errors),
    withIssues(selections.similar).then(withEndings).then(withAnyFixes),
    withChanges(context, selections.changes),
  ])
  const entryCount = [...patterns, ...errors].filter(isChosen).length
  const length = QUOTE_LENGTHS[Math.min(Math.max(entryCount - 1, 0), USUAL_LEVEL)]!
  const sharedBy = ({ hit }: Selection): Pick<BriefItem, 'relevance' | 'length'> => ({
    relevance: relevanceOf(hit, selections.keywordCount),
    length,
  })
  const relationTo = ({ hit }: Selection): Relation | null => {
    const issue = index.issues.get(hit.item.id)
    return issue ? relationOf(issue, subject) : null
  }
  const quote = quoterIn(context)
  const issueFiles = findPaths(`${subject.title}\n${subject.body}`)
  const itemsOf = (group: BriefEntry['group'], found: EntrySelection[]): BriefItem[] =>
    found.map((selection) => {
      const { entry } = selection
      const quoteWithin = remembered((room: number) => quote(entry, room))
      return {
        ...selection,
        ...sharedBy(selection),
        group,
        quote: quoteWithin(length),
        quoteWithin,
        issueFiles,
        situation: situationFor(subject, entry),
        precautionBeside: remembered((quoted: Quote) =>
          precautionFor(subject, quotableOf(index, entry), quoteAsText(quoted)),
        ),
      }
    })
  return [
    ...itemsOf('patterns', patterns),
    ...itemsOf('errors', errors),
    ...similar.map((selection): BriefItem => ({
      ...selection,
      ...sharedBy(selection),
      group: 'similar',
      relation: selection.ending.duplicateOf === subject.key ? 'duplicate' : relationTo(selection),
    })),
    ...withoutFixes(changes, similar).map((selection): BriefItem => ({
      ...selection,
      ...sharedBy(selection),
      group: 'change',
    })),
  ]
}

function relevanceOf({ chance, score }: Hit<Candidate>, keywordCount: number | null): Relevance {
  const strength = keywordCount === null ? (chance?.value ?? 0) : score / keywordCount
  const { high, medium } = CUT_OFFS[keywordCount === null ? 'default' : 'classic']
  return strength >= high ? 'high' : strength >= medium ? 'medium' : 'low'
}

/** Fitting a brief asks for the same quotes many times. */
function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>()
  return (key) => values.get(key) ?? values.set(key, compute(key)).get(key)!
}
