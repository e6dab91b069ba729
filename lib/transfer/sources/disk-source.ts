import fs from 'node:fs/promises'
import path from 'node:path'
import type { Problem } from '@/lib/formats/format'
import { prefixesFrom, selectPaths, type Selection } from '@/lib/formats/placing'
import type { SideFolders } from '@/lib/formats/side-folders'
import { findCheckoutRoot } from '@/lib/repository/checkout'
import { listFolder, loadFiles, problemOf } from './folder-files'
import { listRefs, readRefs } from './git-ref-files'
import { fileSource, leftOutOf, type ImportSource } from './import-source'
import { sideFoldersOnDisk } from './side-folders-on-disk'
import { normalisePath } from './source-paths'

/** Reads a folder, zip or file on this machine. Paths are measured from its repository's root. */
export async function diskSource(given: string): Promise<ImportSource> {
  try {
    const location = await fs.realpath(given)
    const isFolder = (await fs.stat(location)).isDirectory()
    return await (isFolder ? readFolder(given, location) : readFile(given, path.resolve(given)))
  } catch (error) {
    return { name: given, origin: given, files: [], problems: [problemOf(given, error)] }
  }
}

async function readFolder(given: string, folder: string): Promise<ImportSource> {
  const unlisted: Problem[] = []
  const paths = await listFolder(folder, (inside, error) =>
    unlisted.push(problemOf(path.join(given, inside), error)),
  )
  const { root, selection } = await select(folder, paths, await sideFoldersOnDisk(folder, paths))
  const { files, problems } = await loadFiles(
    Array.from(selection.files, ([inside, file]) => ({
      ...file,
      path: normalisePath(file.path),
      label: path.join(given, inside),
      location: path.join(folder, inside),
    })),
  )
  try {
    if ((await findCheckoutRoot(folder)) === folder)
      files.push(...(await readRefs(folder, await listRefs(folder))))
  } catch (error) {
    problems.push({ ...problemOf(given, error), severity: 'warning' })
  }
  return {
    name: given,
    origin: root,
    root,
    files,
    problems: [...unlisted, ...problems],
    ...leftOutOf(given, selection),
  }
}

async function readFile(given: string, location: string): Promise<ImportSource> {
  const name = path.basename(location)
  const { root, selection } = await select(await fs.realpath(path.dirname(location)), [name])
  const fromRoot = normalisePath(selection.files.get(name)?.path ?? name)
  const { files, problems } = await loadFiles([{ path: fromRoot, label: given, location }])
  if (!files[0]) return { name: given, origin: root, files, problems }
  const source = fileSource(files[0], root)
  // A zip has an origin of its own.
  return source.origin === root ? { ...source, root } : source
}

/** Outside a checkout, the root is whichever of the folder's ancestors makes most sense of it. */
async function select(
  folder: string,
  paths: string[],
  side?: SideFolders,
): Promise<{ root: string; selection: Selection }> {
  const checkout = await findCheckoutRoot(folder)
  const inCheckout = checkout && normalisePath(path.relative(checkout, folder))
  const prefixes = inCheckout
    ? [`${inCheckout}/`]
    : prefixesFrom(folder.split(path.sep).filter(Boolean))
  const selection = selectPaths(paths, prefixes, side)
  const depth = selection.prefix.split('/').length - 1
  return { root: checkout ?? path.resolve(folder, '../'.repeat(depth)), selection }
}
