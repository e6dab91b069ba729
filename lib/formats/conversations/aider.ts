// Aider writes the user's lines after "####", its own after ">", and the model's as they are.
import { turnsOfReply } from './aider-edits'
import type { Transcript, TranscriptReader, Turn } from './transcript'
import { called, openingOf, returned, said } from './turns'

const SESSION = /^# aider chat started at (\d.*)$/m
const USER_LINE = /^####(?:\s|$)/
const OWN_LINE = /^>(?: |$)/
const SPEAKING = /^\/(?:ask|code|architect|context)\b/
const RUNNING = /^(?:!|\/(?:run|test|lint|git)\b)/
/** Earlier versions log what they pass on to the model as if the user had typed it. */
const PASSED_ON = /^(?:# Fix any errors below|I ran this command:)/
const FAILED_CHECK = /^Attempt to fix (lint|test) errors\?/m
const FAILED_EDIT = /^The LLM did not conform to the edit format/m
const BOOKKEEPING =
  /^(?:Tokens: |Cost: |Commit \w{7} |Applied edit to |You can use \/undo|Added? .* to the chat|Attempt to fix ).*\n?/gm

interface Block {
  from: 'user' | 'aider' | 'model'
  lines: string[]
}

/** One file holds every session in a repository. */
export const aider: TranscriptReader = {
  isMarkdown: true,
  recognises: (opening) =>
    SESSION.test(opening) &&
    (opening.search(SESSION) === opening.search(/\S/) || /^#### .* {2}$/m.test(opening)),

  read(text) {
    const [before = '', ...rest] = text.split(SESSION)
    const sessions = [sessionOf('', before)]
    for (let at = 0; at < rest.length; at += 2)
      sessions.push(sessionOf(rest[at]!.trim(), rest[at + 1]!))
    return sessions
  },
}

function sessionOf(startedAt: string, text: string): Transcript {
  const blocks = blocksOf(text).map(({ from, lines }) => ({
    from,
    text: lines.join('\n').trim(),
  }))
  const all = blocks.flatMap(({ from, text }, at) => {
    if (from === 'model') return turnsOfReply(text)
    if (from === 'user') return turnsOfInput(text)
    const before = blocks[at - 1]
    return turnsOfNotes(text, before?.from === 'user' ? before.text : '')
  })
  // The request after /ask or /code is logged a second time.
  const turns = all.filter(({ role, text }, at) => role !== 'user' || text !== all[at - 1]?.text)
  const request = turns.find(({ role }) => role === 'user')?.text
  return {
    format: 'aider',
    // Two people may start in the same second.
    sourceId: `${startedAt} ${request?.split('\n', 1)[0] ?? ''}`,
    title: openingOf(turns),
    turns: request ? turns : [],
  }
}

function blocksOf(text: string): Block[] {
  // Aider ends its own lines with two spaces, which tells them from the model's headings.
  const isMarked = /^(?:####|>) .* {2}$/m.test(text)
  const blocks: Block[] = []
  /** Of a note of several lines, only the first is quoted, and only the last has the spaces. */
  let isInNote = false
  let previous = ''
  for (const line of text.split('\n')) {
    const isEnded: boolean = !isMarked || line.endsWith('  ')
    const last = blocks.at(-1)
    let from: Block['from'] = 'model'
    if (USER_LINE.test(line) && isEnded) from = 'user'
    else if (isInNote || (OWN_LINE.test(line) && (isEnded || (previous && last?.from !== 'model'))))
      from = 'aider'
    isInNote = from === 'aider' && !isEnded
    const content = from === 'model' ? line : line.replace(/^(?:####|>)(?:\s|$)/, '').trimEnd()
    if (last?.from === from && (from !== 'user' || previous)) last.lines.push(content)
    else if (content.trim() || from !== 'model') blocks.push({ from, lines: [content] })
    previous = line
  }
  return blocks
}

function turnsOfInput(text: string): Turn[] {
  if (PASSED_ON.test(text)) return returned('run', text, text.startsWith('#'))
  if (RUNNING.test(text))
    return called('run', text.replace(/^(?:!|\/(?:run|test) )/, '').replace(/^\//, ''))
  const isCommand = /^\/[\w-]+(?:\s|$)/.test(text) && !SPEAKING.test(text)
  return isCommand || text === '<blank>' ? [] : said('user', text.replace(SPEAKING, ''))
}

/** Aider logs no exit codes. A failure shows in what it does next. */
function turnsOfNotes(text: string, input: string): Turn[] {
  const printed = text.replace(BOOKKEEPING, '')
  const check = FAILED_CHECK.exec(text)?.[1]
  if (RUNNING.test(input)) {
    const isTestOutputKept = input.startsWith('/test') && /^Added .* output to the chat/m.test(text)
    return returned('run', printed, isTestOutputKept || Boolean(check))
  }
  if (FAILED_EDIT.test(text)) return returned('edit', printed, true)
  const commands = Array.from(text.matchAll(/^(?:## )?Running:? (.+)/gm), (match) => match[1]!)
  return [
    ...(check && commands.length === 0 ? [check] : commands).flatMap((one) => called('run', one)),
    ...(check ? returned('run', printed, true) : []),
  ]
}
