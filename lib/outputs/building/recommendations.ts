// What to do about a brief's items. Each line adds something that the lists do not show.
import { counted, oneLine, shorten } from '@/lib/core/wording'
import type { Entry } from '@/lib/db/records/entry'
import { asSentence, cutAtSentence } from '@/lib/ranking/quoting/wording'
import { hasRoomForMore, type BriefItem } from './brief-item'

const NOTHING_FOUND = 'No prior patterns found. Document solutions discovered in this track.'
const DETAIL_LENGTH = 200
const MOST_FILES = 2
const DOCUMENT = /\.(?:md|txt|rst)$/i

type EntryItem = Exclude<BriefItem, { group: 'similar' }>
type IssueItem = Extract<BriefItem, { group: 'similar' }>

/** One for each group that has items, as plain text with code spans. */
export function recommendationsOf(items: BriefItem[]): string[] {
  const entries = items.filter((item) => item.group !== 'similar')
  const lines = [
    aboutEntries(entries.filter(({ group }) => group === 'patterns')),
    aboutEntries(entries.filter(({ group }) => group === 'errors')),
    aboutIssues(items.filter((item) => item.group === 'similar')),
  ].filter(Boolean)
  return lines.length > 0 ? lines : [NOTHING_FOUND]
}

/** Only a hit that is very likely to help, or that a person pinned, is turned into something to do. */
function isSure({ relevance, isPinned }: BriefItem): boolean {
  return Boolean(isPinned) || relevance === 'high'
}

function aboutEntries(items: EntryItem[]): string {
  const sure = items.filter(isSure)
  const unsure = items.filter((item) => !isSure(item))
  const caution = unsure.length > 0 ? cautionAbout(unsure) : ''
  if (sure[0])
    return `${sure.map(actionFor).find(Boolean) ?? backgroundOf(sure[0])} ${caution}`.trim()
  return unsure[0]
    ? `${caution} ${situationOf(unsure[0], unsure.length === 1 ? 'It' : undefined)}`.trim()
    : ''
}

function aboutIssues(items: IssueItem[]): string {
  const sure = items.find(isSure)
  if (sure) return aboutIssue(sure)
  const open = items.find(({ ending }) => ending.outcome === 'open')
  const ifSame =
    open && ` If ${shorten(open.issue.key, 80)} is the same work, it is worth agreeing who does it.`
  return items.length > 0 ? `${cautionAbout(items)}${ifSame ?? ''}` : ''
}

/** The first of these that the entry has. */
function actionFor(item: EntryItem): string {
  const { key, validityScope, invalidatedWhen, signature, title } = item.entry
  const precaution = hasRoomForMore(item) ? item.precautionBeside(item.quote) : ''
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

function backgroundOf(item: EntryItem): string {
  const { key, timesApplied } = item.entry
  if (situationOf(item)) return situationOf(item)
  return timesApplied > 0
    ? `${key} has been applied ${counted(timesApplied, 'time')}.`
    : `${key} has no recorded use yet. Tell Cairn afterwards whether it helped.`
}

/** So that the reader can tell whether this is the same case. */
function situationOf(item: EntryItem, name = item.entry.key): string {
  return hasRoomForMore(item) && item.situation
    ? `${name} was written for this case: ${detail(item.situation)}`
    : ''
}

/** With no figure: any new issue or entry moves a chance, and the text would then differ from its preview. */
function cautionAbout(items: BriefItem[]): string {
  const names = new Intl.ListFormat('en').format(items.map(({ hit }) => shorten(hit.item.key, 80)))
  return items.length > 1
    ? `Check that ${names} fit this case before you rely on them: they are not sure matches.`
    : `Check that ${names} fits this case before you rely on it: it is not a sure match.`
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

function codeFilesOf({ files, missingFiles, derived, isChecked }: Entry): string[] {
  // Of paths that were only picked from the text, the later ones may be another project's.
  const most = derived.includes('files') && !isChecked ? 1 : MOST_FILES
  return files
    .filter((path) => path.includes('/') && !DOCUMENT.test(path) && !missingFiles.includes(path))
    .slice(0, most)
}

function detail(text: string): string {
  return cutAtSentence(asSentence(oneLine(text)), DETAIL_LENGTH)
}
