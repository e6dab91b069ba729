import path from 'node:path'
import { AppError } from '@/lib/core/app-error'
import { hashOf } from '@/lib/core/hash'
import { unique } from '@/lib/core/lists'
import { db } from '@/lib/db/client'
import { FORMATS } from '@/lib/formats/formats'
import {
  mayBeKnown,
  NOT_THE_TEAMS_OWN,
  placePaths,
  unreadAmong,
  type Placement,
} from '@/lib/formats/placing'
import { isInWorktree, NO_SIDE_FOLDERS } from '@/lib/formats/side-folders'
import type { UnreadFile } from '@/lib/formats/unread-files'
import type { Format } from '@/lib/formats/writer'
import type { Project } from '@/lib/model/project'
import { findCheckoutRoot, isInside, listUnignored, withStamp } from '@/lib/repository/checkout'
import { checkoutOf } from '@/lib/repository/clone'
import { git } from '@/lib/repository/git'
import { listFolder, loadFiles, type FileOnDisk } from './folder-files'
import { listRefs, readRefs } from './git-ref-files'
import type { ImportSource } from './import-source'
import { sideFoldersOnDisk } from './side-folders-on-disk'
import { normalisePath } from './source-paths'

export interface RepositorySource {
  /** Changes whenever one of the files does. */
  stamp: string
  /** It has no knowledge files. */
  isEmpty: boolean
  /** The connected folder, from the checkout's root. */
  prefix: string
  unread: UnreadFile[]
  read(): Promise<ImportSource>
}

/** The stores of some formats in a project's repository; null if it has no repository. */
export async function repositorySource(
  project: Project,
  only?: (format: Format) => boolean,
): Promise<RepositorySource | null> {
  const folder = await checkoutOf(project)
  if (!folder) return null
  await requireBranch(project, folder)
  const root = (await findCheckoutRoot(folder)) ?? folder
  const known = await listKnownStores(project)
  const prefix = normalisePath(path.relative(root, folder))
  const isKeptCurrent = ({ format, store }: Placement): boolean =>
    known.has(`${format.name} ${store}`) ||
    !(format.isDump || NOT_THE_TEAMS_OWN.test(`${store.slice(prefix.length)}/`))

  const isWanted = only ?? (() => true)
  const listed = await listPaths(folder)
  const insides = new Map(
    listed
      .filter((inside) => !isInWorktree(inside, NO_SIDE_FOLDERS))
      .map((inside) => [path.posix.join(prefix, inside), inside]),
  )
  const placements = placePaths([...insides.keys()].sort())
  const others = only ? [] : [...insides.keys()].filter((file) => !placements.has(file)).sort()
  const wanted = [...placements].flatMap(([file, placement]) =>
    isWanted(placement.format) && isKeptCurrent(placement) ? file : [],
  )
  const unread = unreadAmong(others)
  const files: FileOnDisk[] = []
  const stamps: string[] = []
  for (const file of [...wanted, ...others.filter(mayBeKnown)]) {
    const inside = insides.get(file)!
    const [stamped] = await withStamp(folder, inside)
    if (!stamped || !(await isInside(folder, inside))) continue
    files.push({
      path: normalisePath(file),
      label: file,
      location: path.join(root, file),
      isCandidate: !placements.has(file),
    })
    stamps.push(`${file} ${stamped.stamp}`)
  }
  const hasRefs = root === folder && FORMATS.some((format) => format.gitRefs && isWanted(format))
  const refs = hasRefs ? await listRefs(root) : []

  return {
    stamp: hashOf([root, stamps, refs, unread]),
    isEmpty: files.length + refs.length === 0,
    prefix,
    unread,
    async read() {
      const loaded = await loadFiles(files)
      const onRefs = await readRefs(root, refs)
      // Git lists another worktree as a folder, with nothing in it.
      const side = await sideFoldersOnDisk(
        folder,
        listed.filter((inside) => inside.endsWith('/')),
      )
      return {
        name: root,
        origin: root,
        files: [...loaded.files, ...onRefs],
        problems: loaded.problems,
        prefix,
        unread,
        // No check ever read an ignored folder, so someone may have imported it on purpose.
        isLeftOut: (file) =>
          file.startsWith(prefix) && isInWorktree(path.posix.relative(prefix, file) + '/', side),
        mayBeEmpty: true,
      }
    },
  }
}

/** Tools often have git ignore their own folders, so the usual places are looked in regardless. */
async function listPaths(folder: string): Promise<string[]> {
  const lists = [await listUnignored(folder)]
  for (const home of unique(FORMATS.flatMap((format) => format.home ?? []))) {
    if (!(await isInside(folder, home))) continue
    const files = await listFolder(path.join(folder, home), () => {})
    lists.push(files.map((file) => `${home}/${file}`))
  }
  return unique(lists.flat())
}

async function listKnownStores({ id: projectId }: Project): Promise<Set<string>> {
  const rows = await db().sourceStore.findMany({ where: { projectId }, omit: { frame: true } })
  return new Set(rows.map((store) => `${store.format} ${store.path}`))
}

/** Someone's checkout may be on a branch whose knowledge nobody has agreed to yet. */
async function requireBranch(
  { repositoryPath, repositoryBranch }: Project,
  folder: string,
): Promise<void> {
  if (!repositoryPath || !repositoryBranch) return
  if ((await git(folder, ['branch', '--show-current'])).trim() === repositoryBranch) return
  throw new AppError(
    'conflict',
    `The checkout is not on ${repositoryBranch}, so its knowledge files are left alone until it is.`,
  )
}
