import { entryJson, issuesJson } from '@/lib/api/json-forms'
import { listWholeIssues } from '@/lib/issues/list-issues'
import { listWholeEntries } from '@/lib/knowledge/library/list-entries'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { shortCommit } from '@/lib/model/change'
import { formatConfidence } from '@/lib/model/confidence'
import { issueTitle } from '@/lib/model/issue'
import { WEAKNESS_WORDS } from '@/lib/model/weak-guidance'
import { openIndex } from '@/lib/search/open-index'
import { quickSearch } from '@/lib/search/quick-search'
import { chooseProject } from '../choose-project'
import { fetchHistory } from '../catch-up-on-history'
import { refresh } from '../refresh'
import type { Handler } from '../run-command'
import { table } from '../table'

export const entriesCommand: Handler<{ all?: boolean; weakGuidance?: boolean }> = async (
  _args,
  options,
) => {
  const access = await chooseProject(options, 'project.read')
  await refresh(checkValidity, access)
  const entries = await listWholeEntries(
    access,
    options.all ? 'all' : 'served',
    options.weakGuidance,
  )
  const rows = entries.map(({ key, kind, status, confidence, title, weakGuidance }) => [
    key,
    kind,
    ...(options.all ? [status] : []),
    formatConfidence(confidence),
    ...(options.weakGuidance ? [WEAKNESS_WORDS[weakGuidance!].label] : []),
    title,
  ])
  return {
    json: entries.map(entryJson),
    text: table(rows),
    ifEmpty: options.weakGuidance ? 'No entry has weak guidance.' : 'There are no entries.',
  }
}

export const issuesCommand: Handler = async (_args, options) => {
  const access = await chooseProject(options, 'project.read')
  if (options.json) await fetchHistory(access)
  const issues = await listWholeIssues(access)
  const json = options.json ? await issuesJson(access, issues) : []
  const rows = issues.map((issue) => [issue.key, issue.status, issueTitle(issue)])
  return { json, text: table(rows), ifEmpty: 'There are no issues.' }
}

interface SearchOptions {
  issues?: boolean
  changes?: boolean
  top: number
}

const NO_MATCH = {
  entries: 'No entry matches. To search issues, add --issues. For the history, add --changes.',
  issues: 'No issue matches.',
  changes: 'No change matches.',
}

export const searchCommand: Handler<SearchOptions> = async (words, options) => {
  const text = words.join(' ')
  const access = await chooseProject(options, 'project.read', text)
  const among = options.changes ? 'changes' : options.issues ? 'issues' : 'entries'
  if (among === 'entries') await refresh(checkValidity, access)
  if (among === 'changes') await fetchHistory(access)
  // A screen settles for a part-built index; a script must get the whole answer.
  await openIndex(access)
  const results = await quickSearch(access, text, { among, limit: options.top })
  return {
    json: results.map(({ key, sourceId, title, score }) => ({ id: key, sourceId, title, score })),
    text: table(
      results.map(({ key, score, title }) => [
        options.changes ? shortCommit(key) : key,
        score.toFixed(3),
        title,
      ]),
    ),
    ifEmpty: NO_MATCH[among],
  }
}
