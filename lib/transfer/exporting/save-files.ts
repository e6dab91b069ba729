import { zipSync } from 'fflate'
import fs from 'node:fs/promises'
import path from 'node:path'
import { AppError, isAppError, messageOf } from '@/lib/core/app-error'
import { placePaths } from '@/lib/formats/placing'
import { listFolder } from '../sources/folder-files'

type Files = Map<string, Uint8Array>

/** Zips hold local time, so this is the same everywhere. */
const FIXED_TIME = new Date(2000, 0, 1)

export function zipFiles(files: Files): Uint8Array<ArrayBuffer> {
  for (const file of files.keys()) requirePlainPath(file)
  return zipSync(Object.fromEntries(files), { mtime: FIXED_TIME }) as Uint8Array<ArrayBuffer>
}

/** Writes files under a folder. Nothing is written if a link could lead one of them elsewhere. */
export async function saveFiles(folder: string, files: Files): Promise<void> {
  try {
    for (const file of files.keys()) await requireNoLink(folder, requirePlainPath(file))
    await fs.mkdir(folder, { recursive: true })
    for (const [file, bytes] of files) {
      await fs.mkdir(path.dirname(path.join(folder, file)), { recursive: true })
      await fs.writeFile(path.join(folder, file), bytes)
    }
  } catch (error) {
    throw isAppError(error)
      ? error
      : new AppError('invalid', `Cannot write to ${folder}: ${messageOf(error)}`)
  }
}

/** Files of a format that are in a folder but not in an export, such as those of an earlier one. */
export async function findLeftovers(
  folder: string,
  home: string,
  format: string,
  files: Files,
): Promise<string[]> {
  const present = (await listFolder(path.join(folder, home), () => {})).map(
    (file) => `${home}/${file}`,
  )
  const placed = [...placePaths(present)].filter(
    ([, placement]) => placement.format.name === format,
  )
  return placed.map(([file]) => file).filter((file) => !files.has(file))
}

function requirePlainPath(file: string): string {
  if (!file.split(/[\\/]/).some((name) => /^(?:\.{0,2}|\.git)$/i.test(name))) return file
  throw new AppError('invalid', `${file} is not a path that Cairn will write to.`)
}

async function requireNoLink(folder: string, file: string): Promise<void> {
  for (let inside = file; inside !== '.'; inside = path.dirname(inside)) {
    const stats = await fs.lstat(path.join(folder, inside)).catch(() => null)
    if (stats?.isSymbolicLink())
      throw new AppError(
        'invalid',
        `${path.join(folder, inside)} is a link, which could lead outside ${folder}. Nothing was written.`,
      )
  }
}
