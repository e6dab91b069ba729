import path from 'node:path'
import { OPERATOR } from '@/lib/access/actor'
import { authorize, requirePermission, type Access } from '@/lib/access/authorize'
import { isAppError } from '@/lib/core/app-error'
import { unique } from '@/lib/core/lists'
import { limitHeapGrowth } from '@/lib/core/own-process'
import { counted } from '@/lib/core/wording'
import type { Problem } from '@/lib/formats/format'
import { NOT_THE_TEAMS_OWN } from '@/lib/formats/placing'
import {
  describeUnread,
  type Answers,
  type ColumnAnswers,
  type Question,
} from '@/lib/formats/questions'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { hasRepository } from '@/lib/model/project'
import { updateProject } from '@/lib/projects/update-project'
import { getHistoryStatus } from '@/lib/repository/changes/get-history-status'
import { findCheckoutRoot, requireFolder } from '@/lib/repository/checkout'
import { checkoutOf } from '@/lib/repository/clone'
import { syncRepository } from '@/lib/repository/sync-repository'
import {
  describeStore,
  hasRefusals,
  OUTCOMES,
  type ImportSummary,
} from '@/lib/transfer/importing/import-summary'
import { recallTables } from '@/lib/transfer/importing/remembered-columns'
import { runImport, planFirstImport } from '@/lib/transfer/importing/run-import'
import { diskSource } from '@/lib/transfer/sources/disk-source'
import { readSources } from '@/lib/transfer/sources/read-sources'
import { normalisePath } from '@/lib/transfer/sources/source-paths'
import { runDueJobs } from '@/lib/workflows/background/run-jobs'
import { catchUpOnHistory } from '../catch-up-on-history'
import { chooseDestination, createIfMissing } from '../choose-destination'
import { connectUrl, findUrl } from '../connect-url'
import { printNotice, printProblems, type Handler } from '../run-command'
import { table } from '../table'
import { connectAndSync } from './projects'

interface ImportFlags extends Pick<Answers, 'dateOrder' | 'sameIds'> {
  dryRun?: boolean
  review?: boolean
  column?: ColumnAnswers
}

export const importCommand: Handler<ImportFlags> = async (given, options) => {
  const isDryRun = options.dryRun ?? false
  limitHeapGrowth()
  const answers = { dateOrder: options.dateOrder, sameIds: options.sameIds, ...options.column }
  const url = findUrl(given)
  const remote = url ? await connectUrl(url, options) : null
  const paths = remote ? [remote.source.name] : given
  const checkout = await firstCheckoutRoot(paths)
  const found = remote ? [remote.source] : await Promise.all(paths.map(diskSource))
  // A repository with no knowledge files still has its history.
  const sources = found.map((source) => ({ ...source, mayBeEmpty: source.name === checkout }))
  let input = readSources(sources, answers)
  const { key, isNew } = await chooseDestination(remote?.key ?? options.project, input, paths)

  let summary: ImportSummary
  let changes: number | null = null
  // A mistyped path must not leave an empty project behind.
  const foundNothing = !checkout && input.stores.length === 0
  if (isNew && (isDryRun || foundNothing)) {
    summary = await planFirstImport(key, input)
  } else {
    if (isNew) await createIfMissing(key)
    const access = await authorize(OPERATOR, key, 'issue.import')
    // Only the files tell which project they go to, and only that knows what was chosen for them.
    const hasTables = input.questions.some(({ type }) => type === 'columns')
    const knownTables = hasTables ? await recallTables(access.project.id) : []
    if (knownTables.length > 0) input = readSources(sources, { ...answers, knownTables })
    summary = await runImport(access, input, {
      isDryRun,
      isForReview: options.review,
      onProgress,
    })
    if (!isDryRun) {
      changes = await checkRepository(access, checkout, options.review)
      await runDueJobs({ projectId: access.project.id, kind: 'distill' })
    }
  }

  if (checkout) summary.problems = summary.problems.map((each) => excusingFixtures(each, checkout))
  printProblems([...summary.problems, ...summary.unread])
  for (const hint of unique(summary.questions.flatMap(hintFor))) printNotice(hint)
  const partlyRead = summary.questions
    .filter((question) => question.type === 'columns')
    .filter(({ mapping, unread }) => mapping.title && unread.length > 0)
  for (const question of partlyRead) printNotice(describeUnread(question))
  const { entries, issues, conversations, proposed, problems, unread, stores } = summary
  const waiting = `\n${counted(proposed, 'entry waits', 'entries wait')} in Review.`
  return {
    json: {
      project: key,
      dryRun: isDryRun,
      entries,
      issues,
      conversations,
      proposed,
      changes: changes ?? 0,
      problems,
      unreadFiles: unread.map(({ file, message }) => ({ file, reason: message })),
      stores,
      unreadColumns: partlyRead.map(({ file, unread }) => ({ file, columns: unread })),
    },
    text:
      describe(summary, key, isDryRun, checkout !== null, changes) +
      (proposed > 0 && !isDryRun ? waiting : ''),
    failed:
      hasRefusals(summary) ||
      (!isDryRun && stores.length + entries.updated === 0 && changes === null),
  }
}

async function firstCheckoutRoot(paths: string[]): Promise<string | null> {
  for (const given of paths) {
    if ((await findCheckoutRoot(path.resolve(given))) === path.resolve(given)) return given
  }
  return null
}

/**
 * Returns how many changes the checkout's history has, if it was read. The import has succeeded by
 * now, so a repository that cannot be read only gets a warning.
 */
async function checkRepository(
  access: Access,
  checkout: string | null,
  isForReview = false,
): Promise<number | null> {
  try {
    if (checkout && !hasRepository(access.project)) {
      // Later checks must not serve unread what this import was told to hold back.
      if (isForReview)
        await updateProject(requirePermission(access, 'settings.manage'), {
          repositoryImport: 'review',
        })
      printNotice(await connectAndSync(requirePermission(access, 'repository.connect'), checkout))
    } else {
      await checkValidity(access)
      if (!checkout) return null
      if ((await requireFolder(checkout)) !== (await checkoutOf(access.project))) {
        printNotice(
          `${access.project.key} is connected to another repository, so this one’s history was not read. Name a new project with --project.`,
        )
        return null
      }
      await syncRepository(access)
      await catchUpOnHistory(access)
    }
    const { changeCount, error } = await getHistoryStatus(access)
    return error ? null : changeCount
  } catch (error) {
    if (!isAppError(error)) throw error
    printNotice(`The repository could not be read. ${error.message}`)
    return null
  }
}

/** A repository's tests may hold files that are broken on purpose. */
function excusingFixtures(problem: Problem, checkout: string): Problem {
  const inside = normalisePath(path.relative(checkout, problem.file))
  const isFixture = !inside.startsWith('../') && NOT_THE_TEAMS_OWN.test(inside)
  return isFixture ? { ...problem, severity: 'warning' } : problem
}

function hintFor(question: Question): string[] {
  if (question.type === 'date-order')
    return ['Say which with --date-order day-first or --date-order month-first.']
  if (question.isSure) return []
  return question.type === 'same-ids'
    ? ['Give --same-ids replace if they are the same issues, and --same-ids keep-both if not.']
    : ['Name the columns with --column title=HEADER --column body=HEADER.']
}

function onProgress(done: number, total: number): void {
  if (process.stderr.isTTY) process.stderr.write(`${done} of ${total}\x1b[K\r`)
}

function describe(
  summary: ImportSummary,
  key: string,
  isDryRun: boolean,
  isRepository: boolean,
  changes: number | null,
): string {
  const history = changes === null ? [] : [`Git history: ${counted(changes, 'change')}`]
  if (summary.stores.length + summary.entries.updated === 0) {
    if (isDryRun && isRepository)
      return 'This repository has no knowledge files. Without --dry-run, its files and history are read.'
    if (changes === null) return 'Nothing was imported.'
    const next = `For a first preview, run cairn serve, and describe a task in the Playground.`
    return [...history, `Project: ${key}`, next].join('\n\n')
  }
  const found = summary.stores.map(
    (store) =>
      `${store.label} in ${store.path === '.' ? 'the root' : store.path}: ${describeStore(store)}`,
  )
  const counts = table([
    ['', ...OUTCOMES],
    ['Entries', ...OUTCOMES.map((outcome) => summary.entries[outcome])],
    ['Issues', ...OUTCOMES.map((outcome) => summary.issues[outcome])],
    ...(summary.stores.some(({ conversations }) => conversations > 0)
      ? [['Conversations', ...OUTCOMES.map((outcome) => summary.conversations[outcome])]]
      : []),
  ])
  const verdict = isDryRun ? `This was a dry run: nothing was stored in ${key}.` : `Project: ${key}`
  return [[...found, ...history].join('\n'), counts, verdict].filter(Boolean).join('\n\n')
}
