// A diff as people have one: from git, `diff -u` or an email, or typed by an agent.
import { stripVTControlCharacters } from 'node:util'
import { parsePatch, type StructuredPatch } from 'diff'
import { AppError, messageOf } from '@/lib/core/app-error'
import { shorten } from '@/lib/core/wording'

export interface FileDiff {
  /** Null for a file that is made. */
  oldPath: string | null
  /** Null for a file that is deleted. */
  newPath: string | null
  /** A series of commits has one for each that changes the file. */
  patches: StructuredPatch[]
}

export interface Diff {
  files: FileDiff[]
  /** Of its commits, if it has them. */
  subjects: string[]
}

const OPENS_COMMIT = /^(?:From|commit) [0-9a-f]{7,64}\b/
const OPENS_FILE = /^diff --(?:git|cc) /
/** With `diff.mnemonicPrefix`, git has other letters than a and b. */
const PREFIX = /^[abciow12]\//
/** The parser knows only a and b in this line, which is all that names a binary file. */
const NAMES_ONE_FILE = /^diff --git (?:[abciow12]\/)?(.{1,1000}) (?:[abciow12]\/)?\1$/
/** How `diff -N` dates a file that is not there. */
const EPOCH = /^(?:1970-01-01|1969-12-31) /

export function readDiff(given: string): Diff {
  const text = stripVTControlCharacters(given.replace(/^\uFEFF|\0/g, ''))
  const lines = text.toWellFormed().split(/(?<!\r)\r*\n/)
  const { rest, subjects, hasCommits } = withoutMessages(lines)
  const files = joined(parse(rest).flatMap((patch) => fileOf(patch) ?? []))
  const saysNothing = rest.every((line) => /^(?:\s*$|Only in |Binary files )/.test(line))
  if (files.length === 0 && !hasCommits && !saysNothing)
    throw new AppError('invalid', 'That is not a unified diff. Make one with git diff or diff -u.')
  return { files, subjects }
}

/** The lines that it adds (`+`) or removes (`-`). */
export function linesOf({ patches }: FileDiff, sign: '+' | '-'): string[] {
  return patches
    .flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines))
    .flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []))
}

/** A commit's message may have lines that look like a diff's. */
function withoutMessages(lines: string[]): {
  rest: string[]
  subjects: string[]
  hasCommits: boolean
} {
  const rest: string[] = []
  const subjects: string[] = []
  let place: 'diff' | 'heading' | 'message' = 'diff'
  for (const line of lines) {
    if (OPENS_COMMIT.test(line)) place = 'heading'
    else if (OPENS_FILE.test(line)) place = 'diff'
    if (place === 'diff') rest.push(line.replace(NAMES_ONE_FILE, 'diff --git a/$1 b/$1'))
    const subject = place === 'heading' && /^(?:Subject: (?:\[.*?\] )?| {4})(.+)/.exec(line)?.[1]
    if (!subject) continue
    subjects.push(subject)
    place = 'message'
  }
  return { rest, subjects, hasCommits: rest.length < lines.length }
}

function parse(lines: string[]): StructuredPatch[] {
  try {
    return parsePatch(lines.join('\n'))
  } catch (error) {
    try {
      return parsePatch(recounted(lines).join('\n'))
    } catch {
      throw new AppError('invalid', `The diff cannot be read: ${shorten(messageOf(error), 200)}`)
    }
  }
}

/** As `git apply --recount` does, for a diff that was typed, edited or cut short. */
function recounted(lines: string[]): string[] {
  const isInHunk = (at: number): boolean =>
    /^(?:[-+ \\]|$)/.test(lines[at] ?? '@') &&
    !(lines[at]!.startsWith('--- ') && lines[at + 1]?.startsWith('+++ '))
  return lines.map((line, at) => {
    if (!/^@@(?: |$)/.test(line)) return line
    let end = at + 1
    while (isInHunk(end)) end += 1
    while (lines[end - 1] === '') end -= 1
    const body = lines.slice(at + 1, end)
    const count = (other: RegExp): number => body.filter((each) => !other.test(each)).length
    const [, from = 1, to = 1] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? []
    return `@@ -${from},${count(/^[+\\]/)} +${to},${count(/^[-\\]/)} @@`
  })
}

function fileOf(patch: StructuredPatch): FileDiff | null {
  if (!patch.oldFileName || !patch.newFileName) return null
  const isAbsent = (name: string, header = ''): boolean =>
    name === '/dev/null' ||
    (EPOCH.test(header) && patch.hunks.some((hunk) => !hunk.oldLines || !hunk.newLines))
  const isMade = patch.isCreate || patch.isCopy || isAbsent(patch.oldFileName, patch.oldHeader)
  const isDeleted = patch.isDelete || isAbsent(patch.newFileName, patch.newHeader)
  // A quoted name can spell a null character, which PostgreSQL refuses to look for.
  const names = [patch.oldFileName, patch.newFileName].map((name) =>
    name.replaceAll('\\', '/').replaceAll('\0', ''),
  )
  const hasPrefixes =
    names[0] !== names[1] && names.every((name) => name === '/dev/null' || PREFIX.test(name))
  const [from, to] = names.map((name) => (hasPrefixes ? name.replace(PREFIX, '') : name))
  // Two names are no rename unless git says so: one of them is a copy to compare with.
  const path = isDeleted ? from! : /\.(?:new|tmp)$|^\/dev\/|^-$/.test(to!) ? from! : to!
  return {
    oldPath: isMade ? null : patch.isRename ? from! : path,
    newPath: isDeleted ? null : path,
    patches: [patch],
  }
}

function joined(steps: FileDiff[]): FileDiff[] {
  const files: FileDiff[] = []
  const byPath = new Map<string | null, FileDiff>()
  for (const step of steps) {
    const path = step.oldPath ?? step.newPath
    const earlier = byPath.get(path)
    if (earlier) {
      earlier.newPath = step.newPath
      earlier.patches.push(...step.patches)
    } else files.push(step)
    byPath.delete(path)
    byPath.set(step.newPath ?? path, earlier ?? step)
  }
  return files.filter(({ oldPath, newPath }) => oldPath ?? newPath)
}
