// The files that someone is working on, what their change does to each, and the anchors there.
import { AppError } from '@/lib/core/app-error'
import { LIMITS } from '@/lib/core/limits'
import { groupBy, inBatches, unique } from '@/lib/core/lists'
import { yieldingToRequests } from '@/lib/core/yield-to-requests'
import { db } from '@/lib/db/client'
import { ANCHORED, toAnchor, type Anchor } from '@/lib/db/records/anchor'
import { SERVED } from '@/lib/model/entry'
import type { Project } from '@/lib/model/project'
import {
  ANY_OWNER,
  changedDefinitions,
  type ChangedDefinitions,
} from '@/lib/repository/diffs/changed-definitions'
import { linesOf, readDiff, type FileDiff } from '@/lib/repository/diffs/read-diff'
import { History } from '@/lib/repository/history'
import { Code } from '@/lib/repository/names/code'
import type { AppliesRequest } from './applies-schemas'
import { foldersOf, PATHS_PER_QUERY, placePaths, todaysNames, withFilesInside } from './place-paths'

export interface WorkFile {
  /** As the person has it, after their change. */
  path: string
  /** Every name that it goes by: that one, the one before the change, and today's. */
  names: string[]
  diff?: FileDiff
  definitions?: ChangedDefinitions
  /** Those of served entries, on the file or in it. */
  anchors: Anchor[]
}

export interface Work {
  files: WorkFile[]
  subjects: string[]
  /** Those on the folders that hold the files. */
  folderAnchors: Anchor[]
  openCode(): Promise<Code | null>
}

/** Past so many files, definitions are told from the diff's lines alone. */
const MOST_PARSED = 60

export async function openWork(
  project: Project,
  request: AppliesRequest,
  folder?: string,
): Promise<Work> {
  const { files: diffs, subjects } = readDiff(request.diff ?? '')
  if (diffs.length > LIMITS.changedFiles)
    throw new AppError('too-large', `A diff has at most ${LIMITS.changedFiles} files.`)
  const given = [
    ...(request.paths ?? []).map((path) => ({ path, isLoose: false })),
    ...diffs.flatMap((diff) =>
      pathsOf(diff).map((path) => ({ path, isLoose: !diff.patches[0]!.isGit })),
    ),
  ]
  const placed = await placePaths(project, given, folder)
  const place = (path: string | null): string | null => path && placed.get(path)!

  const asked = await withFilesInside(
    project.id,
    (request.paths ?? []).map((path) => placed.get(path)!),
  )

  let code: Promise<Code | null> | undefined
  // Listing a large repository takes a while, and most questions need only the anchors.
  const openCode = (): Promise<Code | null> =>
    (code ??= History.open(project).then(
      (history) => history && new Code(project.id, history),
      () => null,
    ))
  const today = await todaysNames(project.id, unique(placed.values()), openCode)
  const paths = unique([...placed.values(), ...asked, ...today.values()])
  const folders = unique(paths.flatMap(foldersOf))
  const anchors = await anchorsOn(project.id, unique([...paths, ...folders]))
  const fileOf = (own: string[], diff?: FileDiff): WorkFile => {
    const names = unique([...own, ...own.flatMap((path) => today.get(path) ?? [])])
    return { path: own[0]!, names, diff, anchors: names.flatMap((name) => anchors.get(name) ?? []) }
  }
  const files = [
    ...diffs
      .map((diff) => ({ ...diff, oldPath: place(diff.oldPath), newPath: place(diff.newPath) }))
      .map((diff) => fileOf(pathsOf(diff), diff)),
    ...asked.map((path) => fileOf([path])),
  ]
  await readDefinitions(files, openCode)
  return {
    files,
    subjects,
    folderAnchors: folders.flatMap((path) => anchors.get(path) ?? []),
    openCode,
  }
}

/** Whether a list of changed definitions has this one. */
export function hasDefinition(names: string[], definition: string): boolean {
  return names.includes(definition) || names.includes(ANY_OWNER + lastNameOf(definition))
}

export function lastNameOf(definition: string): string {
  return definition.slice(definition.lastIndexOf('.') + 1)
}

function pathsOf({ oldPath, newPath }: FileDiff): string[] {
  return unique([newPath, oldPath].filter((path) => path !== null))
}

async function anchorsOn(projectId: string, paths: string[]): Promise<Map<string, Anchor[]>> {
  const anchors: Anchor[][] = []
  for (const batch of inBatches(paths, PATHS_PER_QUERY)) {
    const rows = await db().anchor.findMany({
      where: { projectId, path: { in: batch }, ...ANCHORED, entry: SERVED },
      orderBy: { name: 'asc' },
    })
    anchors.push(rows.map(toAnchor))
  }
  return groupBy(anchors.flat(), ({ path }) => path!)
}

/** Of the files that have a cited definition, and then of those that a removed one may have moved to. */
async function readDefinitions(files: WorkFile[], openCode: Work['openCode']): Promise<void> {
  let parsed = 0
  const read = async (wanted: (file: WorkFile, diff: FileDiff) => boolean): Promise<void> => {
    for await (const file of yieldingToRequests(files)) {
      if (!file.diff || file.definitions || !wanted(file, file.diff)) continue
      const code = parsed < MOST_PARSED ? await openCode() : null
      const path = file.names.findLast((name) => code?.history.has(name)) ?? file.path
      file.definitions = await changedDefinitions(code, file.diff, path)
      parsed += 1
    }
  }
  await read(({ anchors }) => anchors.some(({ definition }) => definition))
  const removed = new Set(files.flatMap((file) => file.definitions?.removed ?? []).map(lastNameOf))
  if (removed.size === 0) return
  await read((_file, diff) =>
    linesOf(diff, '+').some((line) =>
      line.match(/[\p{L}\p{N}_$]+[?!]?/gu)?.some((word) => removed.has(word)),
    ),
  )
}
