// What to do about a brief's items. Each line adds something that the lists do not show.
import { posix } from 'node:path'
import { counted, oneLine, shorten } from '@/lib/core/wording'
import { findPaths } from '@/lib/markdown/prose'
import { quoteAsText } from '@/lib/ranking/quoting/quote'
import { asSentence, cutAtSentence } from '@/lib/ranking/quoting/wording'
import { hasRoomForMore, isEntry, type BriefEntry, type BriefItem } from './brief-item'
import { commitInCode } from './change-text'

const NOTHING_FOUND = 'No prior patterns found. Document solutions discovered in this track.'
const DETAIL_LENGTH = 200
const MOST_FILES = 2
const DOCUMENT = /\.(?:md|txt|rst)$/i
const LINKS: Record<NonNullable<IssueItem['relation']>, string> = {
  parent: 'is the parent of this issue. Read it for the wider goal.',
  child: 'is a part of this issue. Check what it leaves to do.',
  sibling: 'has the same parent as this issue. Check where its work ends and this begins.',
  dependency: 'is needed by this issue. Check how far it has got before you start.',
  dependent: 'needs this issue. Check what it expects.',
  duplicate: 'was closed as a duplicate of this issue. It may have details that this one lacks.',
}

type EntryItem = BriefItem & BriefEntry
type IssueItem = Extract<BriefItem, { group: 'similar' }>

/** At most one for each group, as plain text with code spans. */
export function recommendationsOf(items: BriefItem[]): string[] {
  const entries = items.filter(isEntry)
  const lines = [
    aboutEntries(entries.filter(({ group }) => group === 'patterns')),
    aboutEntries(entries.filter(({ group }) => group === 'errors')),
    aboutIssues(items.filter((item) => item.group === 'similar')) || aboutChange(items),
  ].filter(Boolean)
  if (lines.length > 0) return lines
  return [entries[0] ? useOf(entries[0]) : NOTHING_FOUND]
}

/** Only a hit that is very likely to help, or that a person pinned, is turned into something to do. */
function isSure({ relevance, isPinned }: BriefItem): boolean {
  return Boolean(isPinned) || relevance === 'high'
}

function aboutEntries(items: EntryItem[]): string {
  const sure = items.filter(isSure)
  const unsure = items.filter((item) => !isSure(item))
  const caution = unsure.length > 0 ? cautionAbout(unsure) : ''
  if (sure[0]) return `${actionFor(sure[0]) || situationOf(sure[0])} ${caution}`.trim()
  return unsure[0]
    ? `${caution} ${situationOf(unsure[0], unsure.length === 1 ? 'It' : undefined)}`.trim()
    : ''
}

function aboutIssues(items: IssueItem[]): string {
  // A linked issue is known to be related, and known not to be the same work.
  const unlinked = items.filter(({ relation }) => !relation)
  const sure = unlinked.find(isSure) ?? items.find(({ relation }) => relation)
  if (sure) return aboutIssue(sure)
  const open = items.find(({ ending }) => ending.outcome === 'open')
  const ifSame =
    open && ` If ${shorten(open.issue.key, 80)} is the same work, it is worth agreeing who does it.`
  return items.length > 0 ? `${cautionAbout(items)}${ifSame ?? ''}` : ''
}

function aboutChange(items: BriefItem[]): string {
  const change = items.find((item) => item.group === 'change')?.change
  if (!change) return ''
  const name = `Change ${commitInCode(change.id)}`
  if (change.revertedBy)
    return `${name} was taken back. Read why in ${commitInCode(change.revertedBy)} before you try the same.`
  return change.state === 'unmerged'
    ? `${name} may be the same work. Agree with its author before you start.`
    : `${name} may cover this already. Check whether it is missing a case, or has come undone.`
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
  const files = codeFilesOf(item).map((path) => `\`${path}\``)
  return files.length > 0 ? `Start from the code that ${key} names: ${files.join(', ')}.` : ''
}

/** For when there is nothing else to say. */
function useOf({ entry: { key, timesApplied } }: EntryItem): string {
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

function aboutIssue({ issue, ending, relation }: IssueItem): string {
  const work = `${issue.planPath ? 'Track' : 'Issue'} ${shorten(issue.key, 80)}`
  if (relation === 'dependency' && ending.outcome === 'done')
    return `${work} is needed by this issue. It is done, so build on what it left.`
  if (relation) return `${work} ${LINKS[relation]}`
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

/** An entry names many files in passing, so one counts only if the issue or the quote names it too. */
function codeFilesOf({ entry: { files, missingFiles }, issueFiles, quote }: EntryItem): string[] {
  const isOnlyOneNamed = (name: string): boolean =>
    files.filter((path) => posix.basename(path) === name).length === 1
  const named = [...issueFiles, ...findPaths(quoteAsText(quote))]
  const isNamed = (path: string, name = posix.basename(path)): boolean =>
    named.includes(path) || (issueFiles.includes(name) && isOnlyOneNamed(name))
  // A path that starts with a slash is the end of a glob, or is outside the repository.
  return files
    .filter((path) => path.indexOf('/') > 0 && !DOCUMENT.test(path) && !missingFiles.includes(path))
    .filter((path) => isNamed(path))
    .slice(0, MOST_FILES)
}

function detail(text: string): string {
  return cutAtSentence(asSentence(oneLine(text)), DETAIL_LENGTH)
}
