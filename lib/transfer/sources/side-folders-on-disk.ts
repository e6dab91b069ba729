import fs from 'node:fs'
import path from 'node:path'
import { unique } from '@/lib/core/lists'
import { findSideFolders, foldersAbove, type SideFolders } from '@/lib/formats/side-folders'
import { findCheckoutRoot } from '@/lib/repository/checkout'
import { git } from '@/lib/repository/git'

/** Those that some paths in a folder lead through. In a checkout, git says what it ignores. */
export async function sideFoldersOnDisk(folder: string, paths: string[]): Promise<SideFolders> {
  const side = findSideFolders(unique(paths.flatMap(foldersAbove)), (inside) => {
    try {
      const location = path.join(folder, inside)
      return fs.lstatSync(location, { throwIfNoEntry: false })?.isFile()
        ? fs.readFileSync(location, 'utf8')
        : undefined
    } catch {
      return undefined
    }
  })
  const flags = ['-z', '--others', '--ignored', '--exclude-standard', '--directory']
  const listing =
    (await findCheckoutRoot(folder)) &&
    (await git(folder, ['ls-files', ...flags]).catch(() => null))
  if (listing === null) return side
  const ignored = listing.split('\0').filter((each) => each.endsWith('/'))
  return { ...side, ignored: new Set(ignored.map((each) => each.slice(0, -1))) }
}
