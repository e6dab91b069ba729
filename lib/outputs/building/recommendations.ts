// What to do about a brief's items. Each line adds something that the lists do not show.
import { oneLine, shorten } from '@/lib/core/wording'
import type { Entry } from '@/lib/db/records/entry'
import { asPercent } from '@/lib/model/chance'
import { asSentence, cutAtSentence, isVague } from '@/lib/ranking/quoting/wording'
import { isShortest, type BriefItem } from './brief-item'

const NOTHING_FOUND = 'No prior patterns found. Document solutions discovered in this track.'
const DETAIL_LENGTH = 160
const MOST_FILES = 3
const DOCUMENT = /\.(?:md|txt|rst)$/i

type EntryItem = Exclude<BriefItem, { group: 'similar' }>
type IssueItem = Extract<BriefItem, { group: 'similar' }>

/** At most one for each group, as plain text with code spans. */
export function recommendationsOf(items: BriefItem[]): string[] {
  const entries = items.filter((item) => item.group !== 'similar')
  const forEntries = (['patterns', 'errors'] as const).map((group) =>
    aboutEntries(entries.filter((item) => item.group === group)),
  )
  const forIssues = items
    .filter((item) => item.group === 'similar')
    .filter(isSure)
    .map(aboutIssue)
  const lines = [...forEntries, forIssues[0] ?? ''].filter(Boolean)
  if (lines.length > 0) return lines
  return entries.length === 0 ? [NOTHING_FOUND] : [askForFeedback(entries)]
}

/** Only a hit that is very likely to help, or that a person pinned, is turned into something to do. */
function isSure({ relevance, isPinned }: BriefItem): boolean {
  return Boolean(isPinned) || relevance === 'high'
}

function aboutEntries(items: EntryItem[]): string {
  const action = items.filter(isSure).map(actionFor).find(Boolean)
  const unsure = items.filter((item) => !isSure(item))
  return [action, unsure.length > 0 && cautionAbout(unsure)].filter(Boolean).join(' ')
}

/** The first of these that the entry has. */
function actionFor(item: EntryItem): string {
  const { key, validityScope, invalidatedWhen, signature, title } = item.entry
  const precaution = isShortest(item) ? '' : item.precautionBeside(item.quote)
  if (precaution) return `Before you finish (${key}): ${precaution}`
  if (validityScope)
    return `Check that this is within the scope of ${key}: ${detail(validityScope)}`
  if (invalidatedWhen)
    return `Check that ${key} still holds. It stops when: ${detail(invalidatedWhen)}`
  if (signature && !title.startsWith(signature.slice(0, 40)))
    return `You have hit ${key} if you see: ${detail(signature)}`
  const files = codeFilesOf(item.entry).map((path) => `\`${path}\``)
  return files.length > 0 ? `Start from the code that ${key} names: ${files.join(', ')}.` : ''
}

/** It says what the first was written for, so that the reader can tell whether this is the same. */
function cautionAbout(items: EntryItem[]): string {
  const names = items.map(({ entry, hit }) =>
    hit.chance ? `${entry.key} (${asPercent(hit.chance.value)} likely to help)` : entry.key,
  )
  const caution = `${new Intl.ListFormat('en').format(names)} may not apply here.`
  const [first] = items as [EntryItem]
  const situation = isShortest(first) ? '' : first.situation
  const subject = items.length > 1 ? first.entry.key : 'It'
  return situation && !isVague(situation)
    ? `${caution} ${subject} was written for this case: ${detail(situation)}`
    : caution
}

function aboutIssue({ issue, ending }: IssueItem): string {
  const work = `${issue.planPath ? 'Track' : 'Issue'} ${shorten(issue.key, 80)}`
  switch (ending.outcome) {
    case 'open':
      return `${work} may be the same work. Agree with whoever has it before you start.`
    case 'duplicate':
      return `${work} was reported before too. Look for the answer in ${ending.duplicateOf ?? 'the issue that it repeats'}.`
    case 'declined':
      return `${work} was closed without a change. Check whether its reason still holds before you start.`
    default:
      return `${work} may cover this already. Check whether its change is missing a case, or has come undone.`
  }
}

function askForFeedback(items: EntryItem[]): string {
  const keys = new Intl.ListFormat('en').format(items.map(({ entry }) => entry.key))
  return `When the work is done, tell Cairn whether ${keys} helped.`
}

function codeFilesOf({ files, missingFiles }: Entry): string[] {
  return files
    .filter((path) => path.includes('/') && !DOCUMENT.test(path) && !missingFiles.includes(path))
    .slice(0, MOST_FILES)
}

function detail(text: string): string {
  return cutAtSentence(asSentence(oneLine(text)), DETAIL_LENGTH)
}
