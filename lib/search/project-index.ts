import { inBatches, unique } from '@/lib/core/lists'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import type { Entry } from '@/lib/db/records/entry'
import type { Issue } from '@/lib/db/records/issue'
import { isServed } from '@/lib/model/entry'
import { namesInCommits } from '@/lib/model/names-in-commits'
import { ownTextOf } from '@/lib/model/own-text'
import { toChangeCandidate, type IndexedChange } from '@/lib/ranking/changes/change-candidate'
import { History } from '@/lib/ranking/changes/history'
import { changeText, entryText, fileText, issueText } from '@/lib/ranking/documents'
import { toFileCandidate, type IndexedFile } from '@/lib/ranking/files/file-candidate'
import type { EntryCandidate, FileCandidate, IssueCandidate, Query } from '@/lib/ranking/hit'
import { entryPassages, issuePassages } from '@/lib/ranking/passages'
import { queryExcerpt } from '@/lib/ranking/query-excerpt'
import { piecesOf, Tally } from '@/lib/ranking/tally'
import { Template } from '@/lib/ranking/template'
import { TextIndex, type DocumentText } from '@/lib/ranking/text-index'
import type { Passage } from '@/lib/ranking/vectors'
import { VectorStore } from './vector-store'

const READ_AT_ONCE = 10_000

export interface UnsavedEntry {
  entry: Entry
  passages: Passage[]
}

/** Everything searchable in one project. It is derived from the database and lives in memory. */
export class ProjectIndex {
  readonly template = new Template()
  readonly issues = new TextIndex<IssueCandidate>(undefined, this.template)
  /** Comments and a template's wording are searched, but related work is not ranked by them. */
  readonly comments = new TextIndex<IssueCandidate>()
  readonly entries = new TextIndex<EntryCandidate>(this.issues, this.template)
  readonly files = new TextIndex<FileCandidate>(undefined, this.template)
  readonly history = new History(this.template)
  /** Null when embeddings are off. */
  readonly vectors: VectorStore | null
  private readonly artifactTexts = new Map<string, string>()

  constructor(model?: string) {
    this.vectors = model ? new VectorStore(model) : null
  }

  async setEntry(entry: Entry, artifactText = ''): Promise<void> {
    const text = entryText(entry, entry.derived, artifactText)
    const tally = await tallyFor(this.entries, text)
    this.artifactTexts.set(entry.id, artifactText)
    const passages = this.vectors?.claim(entry.id, entryPassages(text)) ?? []
    this.entries.set(tally, toCandidate(entry, passages))
  }

  async setIssue(issue: Issue, comments: string[]): Promise<void> {
    const { id, key, sourceId, parentKey, dependencies } = issue
    if (issue.state === 'deleted') return this.delete(id)
    const written = { title: issue.title, body: ownTextOf(issue.body) }
    const [title, body] = [
      this.template.splitTitle(written.title),
      this.template.split(written.body),
    ]
    const text = issueText({ ...issue, title: title.own, ownText: body.own })
    const rest = [title.given, body.given, ...comments].filter(Boolean).join('\n')
    const tally = await tallyFor(this.issues, text)
    const talk = await tallyFor(this.comments, { title: '', tags: '', body: rest })
    const candidate = {
      id,
      key,
      sourceId,
      names: namesInCommits(issue),
      parentKey,
      dependencies,
      isOpen: issue.state === 'open',
      labels: unique(issue.labels.map((label) => label.toLowerCase())),
      createdAt: issue.createdAt.getTime(),
      passages: this.vectors?.claim(id, issuePassages(text)) ?? [],
    }
    this.issues.set(tally, candidate)
    this.template.set(id, written)
    if (rest === '') this.comments.delete(id)
    else this.comments.set(talk, candidate)
  }

  /** What is embedded of a query. For a stored issue, it is the text whose vector is kept. */
  passageOf({ title, body }: Pick<Query, 'title' | 'body'>): string {
    const { template } = this
    const own = { title: template.splitTitle(title).own, body: template.split(body).own }
    return issuePassages(own)[0] ?? ''
  }

  async setFile(file: IndexedFile): Promise<void> {
    const tally = await tallyFor(this.files, fileText(file))
    this.files.set(tally, toFileCandidate(file, tally))
  }

  async setChange(change: IndexedChange): Promise<void> {
    const tally = await tallyFor(this.history.changes, changeText(change))
    this.history.set(tally, toChangeCandidate(change))
  }

  artifactTextOf({ id }: Entry): string {
    return this.artifactTexts.get(id) ?? ''
  }

  textOf(entry: Entry): DocumentText {
    return entryText(entry, entry.derived, this.artifactTexts.get(entry.id))
  }

  /** Runs `look` as if these entries were stored. It is synchronous, so nobody else sees them. */
  withUnsaved<Result>(unsaved: UnsavedEntry[], look: () => Result): Result {
    const ids = unsaved.map(({ entry }) => entry.id)
    return this.entries.withUnsaved(ids, () => {
      for (const { entry, passages } of unsaved) {
        const text = this.textOf(entry)
        // Nothing else can run meanwhile, so a very long text is judged by its two ends.
        this.entries.set({ ...text, body: queryExcerpt(text.body) }, toCandidate(entry, passages))
      }
      return look()
    })
  }

  delete(id: string): void {
    this.artifactTexts.delete(id)
    this.template.delete(id)
    this.vectors?.release(id)
    this.history.delete(id)
    for (const index of [this.issues, this.comments, this.entries, this.files]) index.delete(id)
  }
}

/** Reads a document without holding up the server, so that setting it takes a moment. */
async function tallyFor(index: TextIndex, text: DocumentText): Promise<Tally> {
  if (text.body.length <= READ_AT_ONCE) return Tally.of(text)
  const tally = new Tally()
  for await (const piece of yieldingToRequests(piecesOf(text))) tally.add(piece)
  for await (const terms of yieldingToRequests(inBatches([...tally.counts.keys()], 1000)))
    index.expect(terms)
  return tally
}

function toCandidate(entry: Entry, passages: Passage[]): EntryCandidate {
  const { id, key, sourceId, kind, category, keywords, files, status, successorId } = entry
  return {
    id,
    key,
    sourceId,
    kind,
    category,
    keywords,
    files,
    status,
    successorId,
    passages,
    isServed: isServed(entry),
    createdAt: entry.createdAt.getTime(),
  }
}
