// Distilling reads more than an import takes for conversations: closed issues, retrospectives and
// any text. So it has its own way from files to a reading, and shares the rest.
import fs from 'node:fs/promises'
import path from 'node:path'
import { readChat } from '@/lib/formats/conversations/chat'
import { conversations, readConversations } from '@/lib/formats/conversations/conversation-format'
import { issueThread, readDocument } from '@/lib/formats/conversations/documents'
import { readPostmortem } from '@/lib/formats/conversations/postmortem'
import type { Transcript } from '@/lib/formats/conversations/transcript'
import type { ConversationRecord, IssueRecord, Problem, SourceFile } from '@/lib/formats/format'
import { readFiles } from '@/lib/formats/read-files'
import { DOCUMENT } from '@/lib/formats/reading/markup'
import { createProblemLog } from '@/lib/formats/reading/problem-log'
import { UnreadableError } from '@/lib/formats/reading/unreadable-error'
import { isInWorktree } from '@/lib/formats/side-folders'
import { stateOf } from '@/lib/model/issue'
import { diskSource } from './disk-source'
import { listFolder, loadFiles, problemOf } from './folder-files'
import type { ImportSource } from './import-source'
import { withoutSecrets, type ImportInput } from './read-sources'
import { sideFoldersOnDisk } from './side-folders-on-disk'

const DATA = /\.(?:jsonl?|ndjson|csv|tsv)(?:\.gz|\.zst)?$/i
const PROSE = /\.(?:md|mdx|markdown|rst|adoc|asciidoc|txt)(?:\.gz|\.zst)?$/i
const NOT_TEXT = /[\x01-\x08\x0E-\x1A]|^%PDF-/
const NONE_FOUND =
  'There is no conversation here. Cairn reads sessions of Claude Code, Codex, Gemini CLI, Aider and SpecStory, exports of ChatGPT and Claude.ai, chat as text, closed issues with comments, postmortems and retrospectives.'

export function readConversationSources(sources: ImportSource[]): ImportInput {
  const contents = sources.map(readSource)
  const store = {
    format: conversations.name,
    path: '.',
    entries: [],
    issues: [],
    conversations: contents.flatMap(({ found }) => found),
  }
  const { stores, ...rest } = withoutSecrets({
    stores: store.conversations.length > 0 ? [store] : [],
    problems: contents.flatMap(({ problems }) => problems),
    questions: [],
    skipped: { entries: 0, issues: 0 },
  })
  return { ...rest, stores: stores.map((redacted) => ({ ...redacted, origin: '' })) }
}

/** A file, a zip, or every file of a folder that could hold a conversation. */
export async function conversationsOnDisk(given: string): Promise<ImportSource> {
  if (!(await fs.stat(given).catch(() => null))?.isDirectory()) return diskSource(given)
  const unlisted: Problem[] = []
  const paths = await listFolder(given, (inside, error) =>
    unlisted.push(problemOf(path.join(given, inside), error)),
  )
  const side = await sideFoldersOnDisk(given, paths)
  const { files, problems } = await loadFiles(
    paths
      // Transcripts are often ignored by git, so only other worktrees are left out.
      .filter((inside) => !isInWorktree(inside, side))
      .filter((inside) => DATA.test(inside) || PROSE.test(inside))
      .sort()
      .map((inside) => ({
        path: inside,
        label: path.join(given, inside),
        location: path.join(given, inside),
      })),
  )
  return { name: given, origin: given, files, problems: [...unlisted, ...problems] }
}

function readSource(source: ImportSource): { found: ConversationRecord[]; problems: Problem[] } {
  const log = createProblemLog()
  const data: SourceFile[] = []
  const spoken = source.files.flatMap((file) =>
    readConversations(file, log, (text) => {
      const isData = DATA.test(file.path) || /^\s*(?:\[\s*)?\{\s*"/.test(text)
      if (isData) data.push(file)
      return isData ? [] : readProse(file, text)
    }),
  )
  const trackers = readFiles(data, { dateOrder: 'unset' })
  const withIssues = trackers.stores.filter(({ issues }) => issues.length > 0)
  const found = [...spoken, ...withIssues.flatMap(({ issues }) => issues.flatMap(threadOf))]

  const isNamed = data.some((file) => file.isNamed)
  const problems = [
    ...source.problems,
    ...log.problems,
    ...(isNamed && found.length > 0 ? trackers.problems : []),
  ]
  if (found.length + problems.length === 0)
    problems.push({ file: source.name, line: 1, severity: 'error', message: NONE_FOUND })
  return { found, problems }
}

/** In a folder, most text is documentation. Only a file that someone chose is taken for notes. */
function readProse({ path: name, label, isNamed }: SourceFile, text: string): Transcript[] {
  if (isNamed && text.trim() === '') throw new UnreadableError('The file is empty.')
  if (isNamed && NOT_TEXT.test(text)) throw new UnreadableError('This is not a text file.')
  const postmortem =
    (isNamed || DOCUMENT.test(name)) && readPostmortem(label.split('/').slice(-3).join('/'), text)
  if (postmortem) return [postmortem]
  const document = readDocument(path.basename(name), text)
  if (!isNamed) return /retrospective/i.test(path.basename(name)) ? [document] : []
  return [(document.format !== 'retrospective' && readChat(text)) || document]
}

function threadOf({
  sourceId,
  content,
  state,
  comments,
  place,
}: IssueRecord): ConversationRecord | [] {
  if ((state ?? stateOf(content.status)) !== 'closed' || comments.length === 0) return []
  const inOrder = comments.toSorted((a, b) => Number(a.createdAt) - Number(b.createdAt))
  return { ...issueThread({ ...content, key: sourceId ?? content.title }, inOrder), place }
}
