import { sum } from '@/lib/core/lists'
import { describeRedactions, redact, redactBytes } from '@/lib/core/secrets/redact'
import { oneLine, shorten } from '@/lib/core/wording'
import type { ArtifactFile, Place, SourceFile } from '@/lib/formats/format'
import type { Answers, Question } from '@/lib/formats/questions'
import { readFiles, UNKNOWN_FORMAT, type FilesContents, type Store } from '@/lib/formats/read-files'
import { refusedSource, type ImportSource } from './import-source'

export type SourcedStore = Store & Pick<ImportSource, 'origin' | 'root'>

/** All that was read for one import, without its secrets. */
export interface ImportInput extends FilesContents {
  stores: SourcedStore[]
  /** The answer that only storing them calls for. */
  sameIds?: Answers['sameIds']
  leftOut?: LeftOut[]
}

/** What was not read of one source, from which an earlier release may have made entries. */
export interface LeftOut {
  origin: string
  files: SourceFile[]
  /** Whether a file at this path would have been seen. */
  covers(path: string): boolean
  isOnTheSide(path: string): boolean
}

const EXAMPLE_LENGTH = 80

/** Reads every source. Nothing is stored yet, so a refused file can leave nothing behind. */
export function readSources(sources: ImportSource[], answers: Answers = {}): ImportInput {
  const contents = sources.map(({ files, unread }) =>
    withoutSecrets(readFiles(files, answers, unread)),
  )
  const empty = sources
    .filter(({ files, mayBeEmpty }) => !mayBeEmpty && files.every(({ isCandidate }) => isCandidate))
    .filter(
      (source) => source.problems.length + contents[sources.indexOf(source)]!.stores.length === 0,
    )
    .map(({ name }) => refusedSource(name, `Nothing here is in ${UNKNOWN_FORMAT}.`))
  return {
    // Shallow paths first, so that a repository's own store wins over a copy of it further down.
    stores: contents
      .flatMap(({ stores }, at) => {
        const { origin, root } = sources[at]!
        return stores.map((store) => ({ ...store, origin, root }))
      })
      .sort((a, b) => depthOf(a) - depthOf(b)),
    problems: [...sources, ...empty, ...contents].flatMap(({ problems }) => problems),
    leftOut: sources.map(({ origin, prefix, files, isLeftOut }, at) => ({
      origin,
      files: contents[at]!.passedOver ?? [],
      covers: (path) =>
        prefix === undefined ? files.some((file) => file.path === path) : path.startsWith(prefix),
      isOnTheSide: isLeftOut ?? (() => false),
    })),
    sameIds: answers.sameIds,
    questions: contents.flatMap(({ questions }) => questions),
    skipped: {
      entries: sum(contents.map(({ skipped }) => skipped.entries)),
      issues: sum(contents.map(({ skipped }) => skipped.issues)),
    },
  }
}

/** Before records are compared or stored, so that no secret is even hashed. Their order is kept. */
export function withoutSecrets(input: FilesContents): FilesContents {
  const problems = redact(input.problems)
  const clean = <Value extends { place: Place; artifacts?: ArtifactFile[] }>(
    record: Value,
  ): Value => {
    const found = new Set<string>()
    const redacted = redact(record, found)
    for (const artifact of redacted.artifacts ?? [])
      artifact.bytes = redactBytes(artifact.bytes, found)
    const message = describeRedactions(found)
    if (!message) return record
    problems.push({ ...redacted.place, severity: 'warning', message })
    return redacted
  }
  const stores = input.stores.map((store) => ({
    ...store,
    entries: store.entries.map(clean),
    issues: store.issues.map(clean),
    issueAdditions: store.issueAdditions?.map(clean),
    conversations: store.conversations?.map(clean),
    frame: redact(store.frame),
  }))
  return {
    ...input,
    stores,
    problems,
    questions: redact(input.questions).map(withShortExamples),
  }
}

/** After redacting, since half a secret is not recognised. */
function withShortExamples(question: Question): Question {
  if (question.type !== 'columns') return question
  const columns = question.columns.map(({ header, example }) => ({
    header,
    example: shorten(oneLine(example), EXAMPLE_LENGTH),
  }))
  return { ...question, columns }
}

export function depthOf(store: Store): number {
  return store.path.split('/').length
}
