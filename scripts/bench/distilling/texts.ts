import fs from 'node:fs'
import path from 'node:path'
import type { Transcript } from '@/lib/formats/conversations/transcript'
import {
  conversationsOnDisk,
  readConversationSources,
} from '@/lib/transfer/sources/conversation-sources'

/** By an issue's id, or else by the file's path in its folder. */
export type Texts = Map<string, Transcript>

const KINDS = ['worklog', 'beads', 'claude-code', 'codex', 'chatgpt', 'conductor']

export async function readTexts(folders: string[]): Promise<Texts> {
  const texts: Texts = new Map()
  for (const folder of folders) {
    const kinds = KINDS.map((kind) => path.join(folder, kind)).filter((one) => fs.existsSync(one))
    const { stores } = readConversationSources(await Promise.all(kinds.map(conversationsOnDisk)))
    for (const one of stores.flatMap(({ conversations = [] }) => conversations)) {
      const id = one.issue?.key ?? path.relative(folder, one.place.file)
      if (!texts.has(id)) texts.set(id, one)
    }
  }
  return texts
}
