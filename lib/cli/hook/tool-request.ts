// What to ask about a tool's call: the file that it reads, or its edit as a diff.
import fs from 'node:fs'
import path from 'node:path'
import { LIMITS } from '@/lib/core/limits'
import { checkoutAround, pathWithin } from '../checkout-paths'
import { fieldsOf, textIn, type Fields } from './hook-input'

const TOOLS = ['Read', 'Edit', 'MultiEdit', 'Write']
const DIFF_TIMEOUT_MS = 200

/** Null for another tool, or a file outside the conversation's repository. */
export async function requestFor(
  input: Fields,
): Promise<{ paths?: string[]; diff?: string } | null> {
  const given = textIn(fieldsOf(input.tool_input), 'file_path')
  if (!given || !TOOLS.includes(textIn(input, 'tool_name') ?? '')) return null
  const folder = path.resolve(textIn(input, 'cwd') ?? '.')
  const file = path.resolve(folder, given.replaceAll('\\', '/'))
  const name = nameInRepository(file, folder)
  if (!name) return null
  // Such as .env, whose text is nobody else's business.
  const isPrivate = /^\.|\.(?:env|pem|key)$/.test(path.basename(file))
  const texts = input.tool_name === 'Read' || isPrivate ? null : textsOf(input, file)
  if (!texts || texts.some((text) => Buffer.byteLength(text) > LIMITS.repositoryFileBytes))
    return { paths: [name] }
  const { formatPatch, structuredPatch } = await import('diff')
  const patch = structuredPatch(`a/${name}`, `b/${name}`, ...texts, undefined, undefined, {
    timeout: DIFF_TIMEOUT_MS,
  })
  return patch ? { diff: formatPatch({ ...patch, isGit: true }) } : { paths: [name] }
}

function nameInRepository(file: string, folder: string): string | null {
  const root = checkoutAround(folder) ?? folder
  const inside = pathWithin(root, file)
  // A worktree may lie inside the checkout, and so may the checkout inside a plain folder.
  const own = inside && checkoutAround(file)
  const isOwnRoot = own && own !== root && pathWithin(root, own) && !isSubmodule(own)
  return isOwnRoot ? pathWithin(own, file) : inside
}

function isSubmodule(folder: string): boolean {
  return /[\\/]modules[\\/]/.test(readSmall(path.join(folder, '.git')) ?? '')
}

/** The file before and after, or else just the edited pieces. */
function textsOf(input: Fields, file: string): [string, string] | null {
  const call = fieldsOf(input.tool_input)
  const isDone = input.hook_event_name === 'PostToolUse'
  const onDisk = readSmall(file)
  const before = isDone ? textIn(fieldsOf(input.tool_response), 'originalFile') : onDisk
  if (input.tool_name === 'Write') return [plain(before), plain(textIn(call, 'content'))]

  const edits = (Array.isArray(call.edits) ? call.edits.map(fieldsOf) : [call]).map((edit) => ({
    from: plain(textIn(edit, 'old_string')),
    to: plain(textIn(edit, 'new_string')),
    isAll: edit.replace_all === true,
  }))
  const after = before === undefined ? null : edited(plain(before), edits)
  if (after !== null) return [plain(before), after]
  const undoing = edits.map((edit) => ({ ...edit, from: edit.to, to: edit.from })).reverse()
  const undone = isDone && onDisk !== undefined ? edited(plain(onDisk), undoing) : null
  if (undone !== null) return [undone, plain(onDisk)]
  const pieces = (side: 'from' | 'to'): string => edits.map((edit) => `${edit[side]}\n`).join('')
  return [pieces('from'), pieces('to')]
}

/** Null if it cannot be told where an edit goes. */
function edited(
  start: string,
  edits: { from: string; to: string; isAll: boolean }[],
): string | null {
  let text = start
  for (const { from, to, isAll } of edits) {
    const parts = from ? text.split(from) : []
    if (parts.length < 2 || (parts.length > 2 && !isAll)) return null
    text = parts.join(to)
  }
  return text
}

function plain(text = ''): string {
  return text.replaceAll('\r\n', '\n')
}

function readSmall(file: string): string | undefined {
  try {
    const stats = fs.statSync(file)
    if (stats.isFile() && stats.size <= LIMITS.repositoryFileBytes)
      return fs.readFileSync(file, 'utf8')
  } catch {
    // It is not there yet, or cannot be read.
  }
  return undefined
}
