import { listWholeEntries } from '@/lib/entries/list-entries'
import { pickContent } from '@/lib/entries/entry-model'
import type { Entry } from '@/lib/entries/stored-entry'
import { issueTitle } from '@/lib/issues/issue-model'
import { listWholeIssues } from '@/lib/issues/list-issues'
import type { Issue } from '@/lib/issues/stored-issue'
import { openIndex } from '@/lib/search/open-index'
import { quickSearch } from '@/lib/search/quick-search'
import { formatConfidence } from '@/lib/trust/confidence'
import { chooseProject } from '../choose-project'
import type { Handler } from '../run-command'
import { table } from '../table'

export const entriesCommand: Handler<{ all?: boolean }> = async (_args, options) => {
  const access = await chooseProject(options, 'project.read')
  const entries = await listWholeEntries(access, options.all ? 'all' : 'served')
  const rows = entries.map(({ key, kind, status, confidence, title }) => [
    key,
    kind,
    ...(options.all ? [status] : []),
    formatConfidence(confidence),
    title,
  ])
  return { json: entries.map(entryJson), text: table(rows), ifEmpty: 'There are no entries.' }
}

export const issuesCommand: Handler = async (_args, options) => {
  const issues = await listWholeIssues(await chooseProject(options, 'project.read'))
  const rows = issues.map((issue) => [issue.key, issue.status, issueTitle(issue)])
  return { json: issues.map(issueJson), text: table(rows), ifEmpty: 'There are no issues.' }
}

export const searchCommand: Handler<{ issues?: boolean; top: number }> = async (words, options) => {
  const text = words.join(' ')
  const access = await chooseProject(options, 'project.read', text)
  // A screen settles for a part-built index; a script must get the whole answer.
  await openIndex(access)
  const among = options.issues ? 'issues' : 'entries'
  const results = await quickSearch(access, text, { among, limit: options.top })
  return {
    json: results.map(({ key, sourceId, title, score }) => ({ id: key, sourceId, title, score })),
    text: table(results.map(({ key, score, title }) => [key, score.toFixed(3), title])),
    ifEmpty: options.issues
      ? 'No issue matches.'
      : 'No entry matches. To search issues, add --issues.',
  }
}

function entryJson(entry: Entry): object {
  return {
    id: entry.key,
    sourceId: entry.sourceId,
    status: entry.status,
    validity: entry.validity,
    ...pickContent(entry),
    derived: entry.derived,
    confidence: entry.confidence / 100,
    timesApplied: entry.timesApplied,
    retention: Number(entry.retention.toFixed(4)),
    unverifiedReason: entry.unverifiedReason,
    checked: entry.isChecked,
    missingFiles: entry.missingFiles,
    version: entry.version,
    archiveReason: entry.archiveReason,
    sourceFormat: entry.sourceFormat,
    sourceIssue: entry.sourceIssue,
    sourceTrack: entry.sourceTrack,
    learnedFrom: entry.learnedFrom,
    source: entry.source,
    fingerprint: entry.fingerprint,
    lastVerified: entry.lastVerified,
    createdAt: entry.createdAt,
    updatedAt: entry.updatedAt,
  }
}

function issueJson(issue: Issue): object {
  return {
    id: issue.key,
    sourceId: issue.sourceId,
    title: issueTitle(issue),
    body: issue.body,
    labels: issue.labels,
    status: issue.status,
    state: issue.state,
    type: issue.type,
    resolution: issue.resolution,
    parent: issue.parentKey,
    dependencies: issue.dependencies,
    sourceFormat: issue.sourceFormat,
    createdAt: issue.createdAt,
    updatedAt: issue.updatedAt,
    closedAt: issue.closedAt,
  }
}
