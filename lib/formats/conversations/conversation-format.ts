import type { ConversationRecord, FormatReader, ProblemLog, SourceFile } from '../format'
import { OPENS_WITH_FRONT_MATTER } from '../reading/front-matter'
import { byPattern, nameOfFile } from '../reading/paths'
import { UnreadableError } from '../reading/unreadable-error'
import { aider } from './aider'
import { chat, readChat } from './chat'
import { chatGpt } from './chatgpt'
import { claudeAi } from './claude-ai'
import { claudeCode } from './claude-code'
import { codex } from './codex'
import { readDocument } from './documents'
import { geminiCli } from './gemini-cli'
import { specStory } from './specstory'
import type { Transcript, TranscriptReader } from './transcript'

const READERS = [claudeCode, codex, geminiCli, chatGpt, claudeAi, specStory, aider, chat]
/** Where each program keeps them. */
const PLACES = [
  /conversations(?:-\d+)?\.json/,
  /(?:sessions\/\d{4}\/\d\d\/\d\d|archived_sessions)\/rollout-[^/]+\.jsonl/,
  /chats\/session-[^/]+\.jsonl?/,
  /\.specstory\/history\/[^/]+\.md/,
  /\.aider\.chat\.history\.md/,
]
const OPENING_LENGTH = 200_000

export const conversations: FormatReader = {
  name: 'conversations',
  label: 'Conversations',
  description:
    'Sessions of Claude Code, Codex, Gemini CLI, Aider and SpecStory, the `conversations.json` of ChatGPT and Claude.ai, and chat as text. The built-in distiller reads them.',
  isDump: true,
  hasCommonNames: true,
  claim: byPattern(new RegExp(`^(.*?)(?:^|/)(?:${PLACES.map(({ source }) => source).join('|')})$`)),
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
  const transcripts = log.file(file, (text) => {
    const reader = readerFor(text)
    const found = reader?.read(text, warn) ?? otherwise(text)
    if (!reader?.isMarkdown || reader === chat) return found
    const asPlainText = (): Transcript =>
      readChat(text) ?? readDocument(nameOfFile(file.path), text)
    return found.map((transcript) => ({ ...transcript, asPlainText }))
  })
  const spoken = transcripts?.filter(({ turns }) => turns.length > 0) ?? []
  if (transcripts?.length && spoken.length === 0)
    warn(1, 'It holds nothing but boilerplate or Cairn’s own output, so it was left out.')
  return spoken.map((transcript) => ({ ...transcript, place }))
}

function readerFor(text: string): TranscriptReader | undefined {
  const opening = text.slice(0, OPENING_LENGTH)
  // A chat may quote any of the others.
  const isJson = /^\s*(?:(?:```|\/\/|# )[^\n]*\n\s*)*[[{]\s*["{]/.test(opening)
  return READERS.find((reader) => isJson === !reader.isMarkdown && reader.recognises(opening))
}

function refuse(): never {
  throw new UnreadableError('This is not a transcript that Cairn reads.')
}
