import { groupBy, sum } from '@/lib/core/lists'
import type { Problem, ProblemLog, Records, SourceFile, StoreContents } from './format'
import { formatNamed, FORMATS } from './formats'
import { placePaths, type Placement } from './placing'
import type { Answers, Question } from './questions'
import { nameOfFile } from './reading/paths'
import { createProblemLog, type FilledProblemLog } from './reading/problem-log'
import { UnreadableError } from './reading/unreadable-error'
import { noteUnread, whyUnread, type UnreadFile } from './unread-files'

export interface Store extends Records, Omit<StoreContents, keyof Records> {
  format: string
  path: string
}

export interface FilesContents {
  stores: Store[]
  problems: Problem[]
  /** The files that no format took. */
  passedOver?: SourceFile[]
  questions: Question[]
  /** Records too damaged to read. */
  skipped: Record<keyof Records, number>
}

type PlacedFile = Placement & { file: SourceFile; isGuess?: boolean }

const GUESSED = 'Its file is outside any store, and lacks the marks of its format.'

export const UNKNOWN_FORMAT = `a format that Cairn reads (${FORMATS.map(({ label }) => label).join(', ')})`

/** Reads every known format in some files. Bad input becomes problems; it never throws. */
export function readFiles(
  files: SourceFile[],
  answers: Answers = {},
  unopened: UnreadFile[] = [],
): FilesContents {
  const placements = placePaths(files.map(({ path }) => path))
  const sorting = createProblemLog(answers)
  const unread = [...unopened]
  const placed = files.flatMap((file) => {
    const placement = placements.get(file.path)
    if (placement && !placement.format.hasCommonNames) return { ...placement, file }
    return placeByContent(file, placement, sorting, unread) ?? []
  })
  const taken = new Set(placed.map(({ file }) => file.label))

  const groups = groupBy(placed, ({ format, store }) => `${format.name}:${store}`)
  const results = Array.from(groups.values(), (group) => readStore(group, answers))
  const logs = [sorting, ...results.map(({ log }) => log)]
  return {
    stores: withoutCopies(results.map(({ store }) => store)),
    problems: [...logs.flatMap(({ problems }) => problems), ...noteUnread(unread)],
    passedOver: files.filter(({ label }) => !taken.has(label)),
    questions: logs.flatMap(({ questions }) => questions),
    skipped: {
      entries: sum(logs.map(({ skipped }) => skipped.entries)),
      issues: sum(logs.map(({ skipped }) => skipped.issues)),
    },
  }
}

function withoutCopies(stores: Store[]): Store[] {
  return Array.from(groupBy(stores, ({ format }) => format)).flatMap(
    ([name, ofFormat]) => formatNamed(name).withoutCopies?.(ofFormat) ?? ofFormat,
  )
}

function placeByContent(
  file: SourceFile,
  byName: Placement | undefined,
  log: ProblemLog,
  unread: UnreadFile[],
): PlacedFile | undefined {
  const name = nameOfFile(file.path)
  const formats = FORMATS.filter((format) => !file.isCandidate || format.mayHold?.(file.path))
  // The format's own reader reports on the file's text, so a first look stays silent.
  const placed = createProblemLog({}).file(file, (text) => {
    for (const format of formats) {
      const place = format.placeLooseFile(name, text, file.path)
      if (place === null) continue
      const path = place === name ? file.path : place
      const store = format.claim([path]).get(path) ?? format.storeOf?.(path) ?? path
      return { format, file: { ...file, path }, store, isGuess: format.isGuess?.(file, text) }
    }
    return null
  })
  if (placed) return placed
  if (byName && (placed === undefined || file.isNamed)) return { ...byName, file }

  return (file.isCandidate ? createProblemLog({}) : log).file(file, (text) => {
    const reason =
      whyUnread(file.path, text) ?? whyUnread(file.label.split('/').slice(-2).join('/'))
    if (file.isNamed) throw new UnreadableError(reason ?? `This is not ${UNKNOWN_FORMAT}.`)
    if (reason) unread.push({ file: file.label, reason })
    else if (!file.isCandidate)
      log.warn({ file: file.label, line: 1 }, 'Its format is unknown, so it was left out.')
    return undefined
  })
}

/** A store whose dates can be read either way round is read again once its others have told. */
function readStore(group: PlacedFile[], answers: Answers): { store: Store; log: FilledProblemLog } {
  const { format, store: path } = group[0]!
  const files = group
    .map(({ file }) => file)
    .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path))
  const guessed = new Set(group.flatMap(({ file, isGuess }) => (isGuess ? file.label : [])))
  const read = (dateOrder: Answers['dateOrder']): { store: Store; log: FilledProblemLog } => {
    const log = createProblemLog({ ...answers, dateOrder })
    const store: Store = {
      format: format.name,
      path,
      entries: [],
      issues: [],
      ...format.read(files, log, path),
    }
    for (const entry of store.entries)
      if (guessed.has(entry.place.file)) entry.reviewReason ??= GUESSED
    const { entries, issues, issueAdditions = [], conversations = [] } = store
    const found = [entries, issues, issueAdditions, conversations, log.problems]
    if (files[0]!.isNamed && found.every(({ length }) => length === 0))
      log.warn({ file: files[0]!.label, line: 1 }, 'The file holds no records.')
    return { store, log }
  }

  const first = read(answers.dateOrder)
  const { store, log } = first
  const [evident, ...contrary] = log.ordersSeen
  if (log.openDates.size === 0) return first
  if (evident && contrary.length === 0) return evident === answers.dateOrder ? first : read(evident)
  if (answers.dateOrder) return first

  for (const [file, { line, date }] of log.openDates) {
    const message = `${date} could have the day or the month first, and the file does not settle which. Nothing in it is imported until you say.`
    log.problems.push({ file, line, severity: 'error', message })
    log.ask({ type: 'date-order', file, example: date })
  }
  const isSettled = ({ place }: { place: { file: string } }): boolean =>
    !log.openDates.has(place.file)
  const entries = store.entries.filter(isSettled)
  const issues = store.issues.filter(isSettled)
  return {
    store: { ...store, entries, issues, issueAdditions: store.issueAdditions?.filter(isSettled) },
    log,
  }
}
