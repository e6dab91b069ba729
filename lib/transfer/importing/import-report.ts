import { sum } from '@/lib/core/lists'
import { formatLabel } from '@/lib/formats/formats'
import type { Store } from '@/lib/formats/read-files'
import { stateOf } from '@/lib/model/issue'
import type { ImportInput } from '../sources/read-sources'
import type { ImportContext } from './import-context'
import { noCounts, RECORD_TYPES, type ImportSummary } from './import-summary'

const MAX_LISTED_CHANGES = 200

/** A context whose findings are gathered into a summary, which `finish` gives. */
export function startReport(
  target: Omit<ImportContext, 'warn' | 'refuse' | 'ask' | 'report'>,
  { stores, problems, questions, skipped, sameIds }: ImportInput,
  onProgress?: (done: number, total: number) => void,
): { context: ImportContext; finish(): ImportSummary } {
  const summary: ImportSummary = {
    entries: { ...noCounts(), skipped: skipped.entries },
    issues: { ...noCounts(), skipped: skipped.issues },
    conversations: noCounts(),
    problems: problems.filter(({ severity }) => severity !== 'unread'),
    unread: problems.filter(({ severity }) => severity === 'unread'),
    questions: [...questions],
    proposed: 0,
    conversationIds: [],
    stores: stores.map(countStore),
    changes: [],
  }
  const total = sum(
    summary.stores.map((store) => store.entries + store.issues + store.conversations),
  )
  let done = 0

  const context: ImportContext = {
    ...target,
    sameIds,
    ask: (question) => summary.questions.push(question),
    warn: (place, message) => summary.problems.push({ ...place, severity: 'warning', message }),
    refuse: (place, message) => summary.problems.push({ ...place, severity: 'error', message }),
    report(type, result, record) {
      const outcome =
        result === 'proposed-new' ? 'created' : result === 'proposed-change' ? 'updated' : result
      const isProposed = outcome !== result
      if (isProposed) summary.proposed += 1
      summary[RECORD_TYPES[type]][outcome] += 1
      if (type === 'conversation' && record.id) summary.conversationIds.push(record.id)
      const isChange = outcome === 'created' || outcome === 'updated'
      if (isChange && summary.changes.length < MAX_LISTED_CHANGES)
        summary.changes.push({ type, outcome, isProposed, ...record })
      done += 1
      if (done % 250 === 0) onProgress?.(done, total)
    },
  }
  const finish = (): ImportSummary => {
    summary.problems.sort(
      (a, b) =>
        a.severity.localeCompare(b.severity) || a.file.localeCompare(b.file) || a.line - b.line,
    )
    return summary
  }
  return { context, finish }
}

function countStore({
  format,
  path,
  entries,
  issues,
  conversations = [],
}: Store): ImportSummary['stores'][number] {
  const deletedIssues = issues.filter(({ content }) => stateOf(content.status) === 'deleted').length
  return {
    format,
    label: formatLabel(format),
    path,
    entries: entries.length,
    issues: issues.length,
    deletedIssues,
    conversations: conversations.length,
  }
}
