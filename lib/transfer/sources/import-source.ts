import { join } from 'node:path'
import { belongsToTool } from '@/lib/core/file-names'
import { unzipSync } from 'fflate'
import { AppError, isAppError } from '@/lib/core/app-error'
import { LIMITS, sizeLimit } from '@/lib/core/limits'
import type { Problem, SourceFile } from '@/lib/formats/format'
import type { Selection } from '@/lib/formats/placing'
import { stemOf } from '@/lib/formats/reading/paths'
import { isGitMark } from '@/lib/formats/side-folders'
import type { UnreadFile } from '@/lib/formats/unread-files'
import { normalisePath, selectInFolder } from './source-paths'

/** One folder, zip or file that someone asked to import. */
export interface ImportSource {
  name: string
  /** Tells one repository from another where their paths are the same. */
  origin: string
  /** The folder on this machine that its paths start from, if it can be read there again. */
  root?: string
  files: SourceFile[]
  problems: Problem[]
  /** Likely files that were not even opened. */
  unread?: UnreadFile[]
  /** For a folder, its path from the repository's root. */
  prefix?: string
  isLeftOut?: Selection['isLeftOut']
  /** A repository need not hold any knowledge. */
  mayBeEmpty?: boolean
}

/** What a selection leaves out of the folder that people know by this name. */
export function leftOutOf(
  name: string,
  { prefix, unread, isLeftOut }: Selection,
): Pick<ImportSource, 'prefix' | 'unread' | 'isLeftOut'> {
  return {
    prefix,
    isLeftOut,
    unread: unread.map(({ file, reason }) => ({ file: join(name, file), reason })),
  }
}

export function refusedSource(name: string, message: string): ImportSource {
  return {
    name,
    origin: name,
    files: [],
    problems: [{ file: name, line: 1, severity: 'error', message }],
  }
}

/** A file given by itself, which may be a zip. */
export function fileSource(file: SourceFile, origin: string): ImportSource {
  const isZip = /\.zip$/i.test(file.path) || (file.bytes[0] === 0x50 && file.bytes[1] === 0x4b)
  if (!isZip) return { name: file.label, origin, files: [{ ...file, isNamed: true }], problems: [] }
  try {
    return { name: file.label, origin: `${origin}/${file.path}`, ...unzip(file), problems: [] }
  } catch (error) {
    const message = isAppError(error)
      ? error.message
      : 'This zip is damaged, cut short or encrypted.'
    return refusedSource(file.label, message)
  }
}

function unzip(zip: SourceFile): Omit<ImportSource, 'name' | 'origin' | 'problems'> {
  const paths: string[] = []
  let unpackedBytes = 0
  // A first pass reads only the names and sizes, so that a refusal comes before any unpacking.
  unzipSync(zip.bytes, {
    filter({ name, originalSize }) {
      const path = normalisePath(name)
      if (name.endsWith('/') || isToolsOwn(path)) return false
      unpackedBytes += originalSize
      if (paths.push(path) > LIMITS.uploadFiles) {
        throw new AppError('too-large', 'A zip holds at most 50,000 files.')
      }
      if (unpackedBytes > LIMITS.unpackedBytes) {
        throw new AppError(
          'too-large',
          `A zip holds at most ${sizeLimit('unpackedBytes')} when unpacked.`,
        )
      }
      if (path.split('/').length > LIMITS.nesting) {
        throw new AppError('too-large', `Folders may nest at most ${LIMITS.nesting} levels deep.`)
      }
      return false
    },
  })

  const unpack = (isWanted: (path: string) => boolean): Map<string, Uint8Array> => {
    const contents = unzipSync(zip.bytes, {
      filter: ({ name }) => !name.endsWith('/') && isWanted(normalisePath(name)),
    })
    return new Map(Object.entries(contents).map(([name, bytes]) => [normalisePath(name), bytes]))
  }
  // A zip holds a folder, or the contents of one.
  const top = paths[0]?.split('/')[0] ?? ''
  const base = paths.every((path) => path.startsWith(`${top}/`)) ? `${top}/` : ''
  const marks = unpack((path) => isGitMark(path) && !isToolsOwn(path))
  const selection = selectInFolder(
    base ? top : stemOf(zip.path),
    paths.map((path) => path.slice(base.length)),
    (path) => marks.get(base + path),
  )
  const wanted = new Map(Array.from(selection.files, ([path, file]) => [base + path, file]))
  const isNamed = paths.length === 1
  if (isNamed) wanted.set(paths[0]!, { path: wanted.get(paths[0]!)?.path ?? paths[0]! })
  const files = Array.from(
    unpack((path) => wanted.has(path)),
    ([path, bytes]) => ({ ...wanted.get(path)!, label: `${zip.label}/${path}`, bytes, isNamed }),
  )
  return { files, ...leftOutOf(`${zip.label}/${base}`, selection) }
}

/** A file called `.git` is kept, since it marks a worktree. */
function isToolsOwn(path: string): boolean {
  return path
    .replace(/\/\.git$/, '')
    .split('/')
    .some(belongsToTool)
}
