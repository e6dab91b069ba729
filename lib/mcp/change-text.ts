import { codeBlock, codeSpan, inlineText } from '@/lib/markdown/escape'
import { CHANGE_WARNINGS, changeStateOf } from '@/lib/model/change'
import type { ChangeDetails, OtherChange } from '@/lib/repository/changes/get-change'
import type { ChangeListItem } from '@/lib/search/list-changes'

type Listed = Omit<ChangeListItem, 'committedAt'> & { committedAt: Date | string }

/** An agent cannot try again with a longer id, so this one has to be unique in any history. */
const ID_LENGTH = 12

export function changeAsLine(change: Listed): string {
  const facts = [
    dayOf(change.committedAt),
    change.pullRequest && `pull request #${change.pullRequest}`,
    CHANGE_WARNINGS[changeStateOf(change)]?.toLowerCase(),
  ]
  return `- ${inlineText(nameOf(change))} (${facts.filter(Boolean).join(', ')})`
}

export function changeAsText(change: ChangeDetails): string {
  const { files, fileCount, revert } = change
  const facts = {
    Commit: change.commit,
    Author: change.author,
    Date: dayOf(change.committedAt),
    'Pull request': change.pullRequest && `#${change.pullRequest}`,
    Branch: change.branch,
    Merged: change.position === null && 'no',
    [change.isPartlyReverted ? 'Partly reverted by' : 'Reverted by']: revert && nameOf(revert),
    Reverts: change.reverted.map(nameOf).join('; '),
  }
  const sections = {
    'Linked issues': change.issues.map(
      ({ key, title, closes }) =>
        `- ${closes ? 'Fixes' : 'Names'} ${inlineText(`${key}: ${title}`)}`,
    ),
    Message: change.body ? [codeBlock(change.body)] : [],
    'Files, by today’s names': [
      ...files.map(({ path, action }) => `- ${codeSpan(path)} (${action})`),
      ...(fileCount > files.length ? [`- and ${fileCount - files.length} more`] : []),
    ],
  }
  return [
    `# ${inlineText(change.title)}`,
    Object.entries(facts)
      .flatMap(([name, text]) => (text ? `- ${name}: ${inlineText(text)}` : []))
      .join('\n'),
    ...Object.entries(sections).flatMap(([name, lines]) =>
      lines.length > 0 ? `## ${name}\n\n${lines.join('\n')}` : [],
    ),
  ].join('\n\n')
}

function nameOf({ commit, title }: OtherChange): string {
  return `${commit.slice(0, ID_LENGTH)} ${title}`
}

function dayOf(date: Date | string): string {
  return new Date(date).toISOString().slice(0, 10)
}
