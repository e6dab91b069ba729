import { isServed } from '@/lib/entries/entry-model'
import type { Entry } from '@/lib/entries/stored-entry'
import { ownTextOf } from '@/lib/issues/own-text'
import type { Issue } from '@/lib/issues/stored-issue'
import { classicTextOf } from '@/lib/ranking/classic/worklog-rule'
import { entryText, fileText, issueText } from '@/lib/ranking/documents'
import type { EntryCandidate, FileCandidate, IssueCandidate } from '@/lib/ranking/hit'
import { TextIndex } from '@/lib/ranking/text-index'
import { unique } from '@/lib/core/lists'

/** Everything searchable in one project. It is derived from the database and lives in memory. */
export class ProjectIndex {
  readonly issues = new TextIndex<IssueCandidate>({ phrases: true })
  /** Comments are searched, but too chatty to rank related work by. */
  readonly comments = new TextIndex<IssueCandidate>({ phrases: false })
  readonly entries = new TextIndex<EntryCandidate>({ phrases: true, background: this.issues })
  readonly files = new TextIndex<FileCandidate>({ phrases: false })
  private readonly artifactTexts = new Map<string, string>()

  setEntry(entry: Entry, artifactText = ''): void {
    const { id, key, sourceId, kind, category, keywords, files, status, successorId } = entry
    this.artifactTexts.set(id, artifactText)
    this.entries.set(id, entryText(entry, entry.derived, artifactText), {
      id,
      key,
      sourceId,
      kind,
      category,
      keywords,
      files,
      status,
      successorId,
      isServed: isServed(entry),
      createdAt: entry.createdAt.getTime(),
    })
  }

  setIssue(issue: Issue, comments: string[]): void {
    const { id, key, sourceId, parentKey, dependencies } = issue
    if (issue.state === 'deleted') return this.delete(id)
    const labels = unique(issue.labels.map((label) => label.toLowerCase()))
    const createdAt = issue.createdAt.getTime()
    const candidate = { id, key, sourceId, parentKey, dependencies, labels, createdAt }
    this.issues.set(id, issueText({ ...issue, ownText: ownTextOf(issue.body) }), candidate)
    if (comments.length === 0) this.comments.delete(id)
    else this.comments.set(id, { title: '', tags: '', body: comments.join('\n') }, candidate)
  }

  setFile(file: { id: string; path: string; content: string }): void {
    const candidate = { id: file.id, key: file.path, classicText: classicTextOf(file) }
    this.files.set(file.id, fileText(file), candidate)
  }

  /** Runs `look` as if these entries were stored. It is synchronous, so nobody else sees them. */
  imagining<Result>(entries: Entry[], look: () => Result): Result {
    const restorers = entries.map(({ id }) => this.entries.remember(id))
    try {
      for (const entry of entries) this.setEntry(entry, this.artifactTexts.get(entry.id))
      return look()
    } finally {
      for (const restore of restorers) restore()
    }
  }

  delete(id: string): void {
    this.artifactTexts.delete(id)
    for (const index of [this.issues, this.comments, this.entries, this.files]) index.delete(id)
  }
}
