import type { ConversationRecord, FormatReader, ProblemLog, SourceFile } from '../format'
import { OPENS_WITH_FRONT_MATTER } from '../reading/front-matter'
import { byPattern } from '../reading/paths'
import { UnreadableError } from '../reading/unreadable-error'
import { chat } from './chat'
import { chatGpt } from './chatgpt'
import { claudeCode } from './claude-code'
import { codex } from './codex'
import type { Transcript, TranscriptReader } from './transcript'

const READERS = [claudeCode, codex, chatGpt, chat]
const OPENING_LENGTH = 200_000

export const conversations: FormatReader = {
  name: 'conversations',
  label: 'Conversations',
  description:
    'Claude Code and Codex transcripts, ChatGPT’s `conversations.json`, and chat as text. The built-in distiller reads them.',
  isDump: true,
  hasCommonNames: true,
  claim: byPattern(
    /^(.*?)\/?(?:(?<=^|\/)conversations(?:-\d+)?\.json|sessions\/\d{4}\/\d\d\/\d\d\/rollout-[^/]+\.jsonl)$/,
  ),
  // With front matter it is an entry, whatever dialogue it quotes.
  placeLooseFile: (name, text) =>
    !OPENS_WITH_FRONT_MATTER.test(text) && readerFor(text) ? name : null,
  read: (files, log) => ({
    conversations: files.flatMap((file) => readConversations(file, log, refuse)),
  }),
}

/** The conversations in one file. `otherwise` gets a text that no reader recognises. */
export function readConversations(
  file: SourceFile,
  log: ProblemLog,
  otherwise: (text: string) => Transcript[],
): ConversationRecord[] {
  const place = { file: file.label, line: 1 }
  const warn = (line: number, message: string): void => log.warn({ ...place, line }, message)
  const transcripts = log.file(file, (text) => readerFor(text)?.read(text, warn) ?? otherwise(text))
  const spoken = transcripts?.filter(({ turns }) => turns.length > 0) ?? []
  if (transcripts?.length && spoken.length === 0)
    warn(1, 'It holds nothing but boilerplate or Cairn’s own output, so it was left out.')
  return spoken.map((transcript) => ({ ...transcript, place }))
}

function readerFor(text: string): TranscriptReader | undefined {
  const opening = text.slice(0, OPENING_LENGTH)
  // A chat may quote any of the others.
  const isJson = /^\s*(?:(?:```|\/\/|# )[^\n]*\n\s*)*[[{]\s*["{]/.test(opening)
  return READERS.find((reader) => isJson === (reader !== chat) && reader.recognises(opening))
}

function refuse(): never {
  throw new UnreadableError('This is not a Claude Code, Codex or ChatGPT transcript.')
}
