import { createReadStream } from 'node:fs'
import fs from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { buffer } from 'node:stream/consumers'
import { AppError } from '@/lib/core/app-error'
import { decodeText } from '@/lib/core/decode-text'
import { readEnv } from '@/lib/core/env'
import { LIMITS } from '@/lib/core/limits'
import { inBatches, unique } from '@/lib/core/lists'
import { redact } from '@/lib/core/secrets/redact'
import { placePaths } from '@/lib/formats/placing'
import { git } from './git'

export interface CheckoutFile {
  path: string
  stamp: string
}

const KNOWLEDGE_STORE =
  /(?:^|\/)(?:\.tiki|\.worklog|\.beads|\.cairn|\.rashomon|conductor\/(?:knowledge|tracks)|antigravity\/knowledge)\/|(?:^|\/)conductor\/(?:tracks|decision-log)\.md$/
const OWN_OUTPUT = /(?:^|\/)find-related-full-[^/]*\.md$/
/** Nobody wrote these, so they are nobody's past work. */
const GENERATED =
  /(?:^|\/)(?:node_modules\/|package-lock\.json$|pnpm-lock\.yaml$|go\.sum$)|\.(?:lock|map|min\.js|min\.css)$/

/** Enough to tell text from binary data. */
const SNIFFED_BYTES = 8000

/** The real path of a folder, or an error that says what is wrong with it. */
export async function requireFolder(folder: string): Promise<string> {
  const expanded = folder.replace(/^~(?=$|\/)/, os.homedir())
  const real = await fs.realpath(expanded).catch(() => null)
  if (real && (await fs.stat(real)).isDirectory()) return real
  throw new AppError(
    'invalid',
    real ? `${folder} is a file, not a folder.` : `There is no folder ${folder}.`,
  )
}

/** The root of the git checkout that holds a folder, if one does. */
export async function findCheckoutRoot(folder: string): Promise<string | null> {
  if (await fs.stat(path.join(folder, '.git')).catch(() => null)) return folder
  const parent = path.dirname(folder)
  return parent === folder ? null : findCheckoutRoot(parent)
}

/** Those that are not a knowledge store's, not generated and not Cairn's own output. */
export function matchablePaths(paths: string[]): string[] {
  const placements = placePaths(paths)
  return paths.filter(
    (file) =>
      ![KNOWLEDGE_STORE, OWN_OUTPUT, GENERATED].some((pattern) => pattern.test(file)) &&
      (!placements.has(file) || placements.get(file)!.format.isDocumentation),
  )
}

/** The files that may be matched, less those that git ignores. */
export async function listCheckoutFiles(root: string): Promise<CheckoutFile[]> {
  // The data folder is left out of a checkout, though Cairn's own clones are inside it.
  const dataFolder = `${readEnv().dataDir}${path.sep}`
  const paths = matchablePaths(await listUnignored(root)).filter(
    (file) => root.startsWith(dataFolder) || !path.join(root, file).startsWith(dataFolder),
  )
  const files: CheckoutFile[] = []
  for (const batch of inBatches(paths, 100)) {
    const stamped = await Promise.all(batch.map((file) => withStamp(root, file)))
    files.push(...stamped.flat())
  }
  return files
}

/**
 * A file's text, less secrets. That of a file over the size limit is empty, so that its path can
 * still be found. Null if it is binary or gone, or if a link leads out of the checkout to it.
 */
export async function readTextFile(root: string, file: string): Promise<string | null> {
  if (!(await isInside(root, file))) return null
  const start = createReadStream(path.join(root, file), { end: LIMITS.repositoryFileBytes })
  const bytes = await buffer(start).catch(() => null)
  const text = bytes && matchableText(bytes)
  return text && redact(text)
}

/** Null for binary data, and empty past the size limit. */
export function matchableText(bytes: Uint8Array): string | null {
  const isTooLarge = bytes.length > LIMITS.repositoryFileBytes
  const text = decodeText(isTooLarge ? bytes.subarray(0, SNIFFED_BYTES) : bytes)
  if (text === null || /[\0-\x08]/.test(text)) return null
  return isTooLarge ? '' : text
}

/** Whether a file is really in a folder, wherever the links on its way lead. */
export async function isInside(root: string, file: string): Promise<boolean> {
  return (await fs.realpath(path.join(root, file)).catch(() => '')).startsWith(`${root}${path.sep}`)
}

/** Nothing for a link, or for a file that is gone. */
export async function withStamp(root: string, file: string): Promise<CheckoutFile[]> {
  const stats = await fs.lstat(path.join(root, file)).catch(() => null)
  if (!stats?.isFile()) return []
  return [{ path: file, stamp: `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` }]
}

export async function listUnignored(root: string): Promise<string[]> {
  if (await findCheckoutRoot(root)) return listWith(root, [])
  // An empty repository elsewhere lets git apply a plain folder's .gitignore files.
  const scratch = await fs.mkdtemp(path.join(os.tmpdir(), 'cairn-git-'))
  try {
    await git(scratch, ['init', '--quiet', '--bare'])
    return await listWith(root, [`--git-dir=${scratch}`, `--work-tree=${root}`])
  } finally {
    await fs.rm(scratch, { recursive: true, force: true })
  }
}

async function listWith(root: string, options: string[]): Promise<string[]> {
  const list = async (...flags: string[]): Promise<string[]> => {
    const output = await git(root, [...options, 'ls-files', '-z', '--exclude-standard', ...flags])
    return output.split('\0').filter(Boolean)
  }
  const trackedButIgnored = new Set(await list('--cached', '--ignored'))
  return unique(await list('--cached', '--others')).filter((file) => !trackedButIgnored.has(file))
}
