import fs from 'node:fs/promises'
import path from 'node:path'
import { messageOf, systemCodeOf } from '@/lib/core/app-error'
import { LIMITS } from '@/lib/core/limits'
import { isForeign, isImportable } from '@/lib/formats/layouts'
import { findCheckoutRoot } from '@/lib/repository/checkout'
import { fileSource, refusedSource, type ImportSource } from './import-source'
import { normalisePath } from './source-paths'

const INSIDE_A_STORE =
  /[\\/](?:\.tiki(?:[\\/]knowledge(?:[\\/]entries)?)?|conductor(?:[\\/](?:knowledge|tracks(?:[\\/][^\\/]+)?))?|\.worklog|\.claude(?:[\\/]\.rashomon)?)$/

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  EACCES: 'Permission to read it was denied.',
  ERR_FS_FILE_TOO_LARGE: 'It is too large to read; split it.',
}

/** Reads a folder, zip or file on this machine. Paths are measured from its repository's root. */
export async function diskSource(given: string): Promise<ImportSource> {
  const source: ImportSource = { name: given, origin: given, files: [], problems: [] }
  const attempt = async (label: string, read: () => Promise<void>): Promise<void> => {
    try {
      await read()
    } catch (error) {
      source.problems.push(
        ...refusedSource(label, CAUSES[systemCodeOf(error)] ?? messageOf(error)).problems,
      )
    }
  }

  await attempt(given, async () => {
    const location = path.resolve(given)
    const isFolder = (await fs.stat(location)).isDirectory()
    const folder = isFolder ? location : path.dirname(location)
    const root = (await findCheckoutRoot(folder)) ?? folder.replace(INSIDE_A_STORE, '')
    const pathOf = (file: string): string => normalisePath(path.relative(root, file))

    if (!isFolder) {
      const bytes = await fs.readFile(location)
      Object.assign(source, fileSource({ path: pathOf(location), label: given, bytes }, root))
      return
    }

    source.origin = root
    const walk = async (relative: string, depth: number): Promise<void> => {
      if (depth > LIMITS.nesting)
        throw new Error(`Folders may nest at most ${LIMITS.nesting} levels deep.`)
      const children = await fs.readdir(path.join(location, relative), { withFileTypes: true })
      for (const child of children.filter(({ name }) => !isForeign(name))) {
        const inner = path.join(relative, child.name)
        const [file, label] = [path.join(location, inner), path.join(given, inner)]
        // Links are not followed: a repository could point them at any file on this machine.
        if (child.isDirectory()) await attempt(label, () => walk(inner, depth + 1))
        else if (child.isFile() && isImportable(pathOf(file))) {
          await attempt(label, async () => {
            source.files.push({ path: pathOf(file), label, bytes: await fs.readFile(file) })
          })
        }
      }
    }
    await walk('', 1)
  })
  return source
}
