// What a conversation has been told: an empty file for each thing, since hooks run side by side
// and only one of them can make a file.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { systemCodeOf } from '@/lib/core/app-error'

const KEPT_MS = 14 * 24 * 60 * 60 * 1000
const PAUSE_MS = 60_000

export class ConversationMemory {
  private readonly root = path.join(os.tmpdir(), `cairn-hook-${process.getuid?.() ?? 'user'}`)
  private readonly folder: string

  /** A subagent has a context of its own, so it is told things anew. */
  constructor(
    conversation: string[],
    private readonly subagent: string,
  ) {
    fs.mkdirSync(this.root, { recursive: true, mode: 0o700 })
    const stats = fs.lstatSync(this.root)
    if (!stats.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid))
      throw new Error(`${this.root} is not a folder of this user's.`)
    this.folder = path.join(this.root, nameFor(conversation))
  }

  /** True for the first to ask. */
  claim(thing: string): boolean {
    fs.mkdirSync(this.folder, { recursive: true })
    try {
      fs.writeFileSync(path.join(this.folder, nameFor([this.subagent, thing])), '', { flag: 'wx' })
      return true
    } catch (error) {
      if (systemCodeOf(error) === 'EEXIST') return false
      throw error
    }
  }

  /** Also clears away the conversations of long ago. */
  forget(): void {
    for (const name of fs.readdirSync(this.root)) {
      const folder = path.join(this.root, name)
      if (folder === this.folder || ageOf(folder) > KEPT_MS)
        fs.rmSync(folder, { recursive: true, force: true })
    }
  }

  /** So that a Cairn which hangs costs one wait a minute, and not one for each file. */
  pause(): void {
    fs.mkdirSync(this.folder, { recursive: true })
    fs.writeFileSync(path.join(this.folder, 'paused'), 'paused')
  }

  isPaused(): boolean {
    return ageOf(path.join(this.folder, 'paused')) < PAUSE_MS
  }
}

function nameFor(parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32)
}

function ageOf(file: string): number {
  return Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity)
}
