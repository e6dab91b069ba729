import { humanise } from '@/lib/core/wording'
import type { IssueRecord, ProblemLog } from '../format'
import { checkedIssue } from '../reading/checks'
import { Fields } from '../reading/fields'
import { parseJsonLines, parseJsonList } from '../reading/json'
import { byPattern } from '../reading/paths'
import { readPlainIssue } from '../reading/plain-issue'
import { UnreadableError } from '../reading/unreadable-error'
import type { Format } from '../writer'

export const github: Format = {
  name: 'github-json',
  label: 'GitHub issues',
  description: 'What `gh issue list --json …` prints, saved as `issues.json`',
  hasCommonNames: true,
  isDump: true,
  holdsOnlyIssues: true,
  claim: byPattern(/^((?:.*\/)?(?:[^/]*[._-])?issues(?:[._ -][^/]*)?\.json)$/i),

  placeLooseFile(name, text) {
    const has = (field: string): boolean => new RegExp(`[{,]\\s*"${field}"\\s*:`, 'i').test(text)
    if (/\.(?:jsonl|ndjson)$/i.test(name))
      return has('number') && /"id"\s*:\s*"I_/.test(text) ? name : null
    const isJson =
      /\.json$/i.test(name) || (!/\.(?:md|csv|tsv|ya?ml)$/i.test(name) && /^\s*\[/.test(text))
    return isJson && has('title') && (has('number') || /issues/i.test(name)) ? name : null
  },

  read: (files, log) => ({
    issues: files.flatMap(
      (file) => log.file(file, (text) => readList(text, file.label, log)) ?? [],
    ),
  }),
}

function readList(text: string, file: string, log: ProblemLog): IssueRecord[] {
  const isWrapped = /^\s*\{\s*"issues"\s*:/i.test(text)
  const items = (isWrapped && parseJsonList(text, 'issues')) || parseJsonLines(text)
  if (items.length === 0) log.warn({ file, line: 1 }, 'The file holds no records.')
  return items.flatMap(({ line, read }) =>
    log.record('issues', { file, line }, () => readIssue(new Fields(read(), { file, line }, log))),
  )
}

function readIssue(fields: Fields): IssueRecord {
  if (fields.value('pull_request')) throw new UnreadableError('This is a pull request.')
  // `id` is GitHub's internal one. People know an issue by its number.
  const issue = readPlainIssue(fields.of(fields.without('parent')), ['number', 'id', 'key'])
  const status = issue.content.status.toLowerCase()
  const reason = status === 'closed' ? fields.line('stateReason').toLowerCase() : ''
  return checkedIssue({
    ...issue,
    content: {
      ...issue.content,
      status,
      resolution: humanise(reason) || issue.content.resolution,
      parentKey: fields.nested('parent').id('number'),
    },
  })
}
