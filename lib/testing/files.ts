import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { appRoot } from '@/lib/core/app-root'

export type Files = Record<string, string | Uint8Array | object>

export const hasShared = Boolean(process.env.CAIRN_SHARED)
export const sharedPath = (inside: string) => path.join(process.env.CAIRN_SHARED ?? '', inside)

const scratchRoot = path.join(fs.realpathSync(os.tmpdir()), `cairn-test-${crypto.randomUUID()}`)

export function removeScratchFolders() {
  fs.rmSync(scratchRoot, { recursive: true, force: true })
}

export function scratchFolder(files: Files = {}) {
  fs.mkdirSync(scratchRoot, { recursive: true })
  const folder = fs.mkdtempSync(path.join(scratchRoot, 'folder-'))
  writeFiles(folder, files)
  return folder
}

export function writeFiles(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true })
    fs.writeFileSync(path.join(folder, name), bytesOf(content))
  }
}

/** A list is written as JSON Lines, and any other object as JSON. */
export function bytesOf(content: Files[string]) {
  if (content instanceof Uint8Array) return content
  if (typeof content === 'string') return Buffer.from(content)
  if (!Array.isArray(content)) return Buffer.from(JSON.stringify(content, null, 2))
  return Buffer.from(content.map((line) => `${JSON.stringify(line)}\n`).join(''))
}

/** A copy outside this repository, so that its paths are its own. */
export function caseFolder(name: string) {
  const folder = path.join(scratchFolder(), name)
  fs.cpSync(path.join(appRoot(), 'lib/testing/cases', name), folder, { recursive: true })
  return folder
}

export function git(folder: string, ...args: string[]) {
  const identity = [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
  ]
  return execFileSync('git', [...identity, '-C', folder, ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim()
}

export function gitCheckout(files: Files) {
  const folder = scratchFolder()
  git(folder, 'init')
  commit(folder, files)
  return folder
}

/** Commits these files and whatever else has changed, and returns the commit. */
export function commit(folder: string, files: Files) {
  writeFiles(folder, files)
  git(folder, 'add', '--all')
  git(folder, 'commit', '--message', 'Change')
  return git(folder, 'rev-parse', 'HEAD')
}

/** Put together at run time, so that no scanner mistakes this repository for a leak. */
export const fakeSecret = (prefix: string, length: number) =>
  prefix + 'a1B2c3D4e5'.repeat(10).slice(0, length)
