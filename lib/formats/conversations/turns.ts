// Every reader makes its turns here. One that would be empty is left out, so each gives a list.
import { stripVTControlCharacters } from 'node:util'
import { oneLine, shorten } from '@/lib/core/wording'
import { firstParagraph, firstSentence } from '@/lib/markdown/prose'
import { isObject } from '../reading/json'
import { withoutOwnOutput } from './own-output'
import type { Turn } from './transcript'

const TITLE_LENGTH = 100
const NO_OUTPUT = '(no output)'
/** What agents' programs put into a user's message, or send in the user's name. */
const INJECTED =
  /<(system-reminder|local-command-\w+|command-(?:name|message)|bash-(?:input|stdout|stderr)|ide_\w+|task-notification|user-prompt-submit-hook|environment_context|user_instructions|turn_aborted|subagent_notification|skill)>(?:(?!<\1>)[^])*?<\/\1>|<\/?command-args>|^\[Request interrupted by user[^\]\n]*\]$/gm
/** As agents name the tools of an MCP server that was added as "cairn". */
const OWN_TOOL = /^(?:mcp_+)?cairn[_.]/i
/** Numbers in front of a file's lines, which would hide a key that spans several. */
const LINE_NUMBER = /^ *\d+(?:→|\t)/gm

export function said(role: 'user' | 'assistant', text: string, speaker = ''): Turn[] {
  return turnOf({ role, speaker, text: withoutOwnOutput(text.replace(INJECTED, '')) })
}

export function called(tool: string, input: unknown): Turn[] {
  return turnOf({ role: 'action', speaker: tool, text: describeCall(input) })
}

export function returned(tool: string, text: string, isError = false): Turn[] {
  if (OWN_TOOL.test(tool)) return []
  const plain = stripVTControlCharacters(text).replace(INJECTED, '').replace(LINE_NUMBER, '')
  // A failure has to show, even if it printed nothing.
  const shown = withoutOwnOutput(plain).trim() || (isError ? NO_OUTPUT : '')
  return turnOf({ role: 'output', speaker: tool, text: shown, isError })
}

export function edited(tool: string, path: string, diff: string): Turn[] {
  return called(tool, `--- ${path}\n+++ ${path}\n${diff}`)
}

/** Paths inside the project are the ones that an entry should name. */
export function fromFolder(folder: string): (turn: Turn) => Turn {
  return (turn) =>
    folder.length > 1 ? { ...turn, text: turn.text.replaceAll(`${folder}/`, '') } : turn
}

/** The text of a message's content, which is a string or a list of blocks. */
export function textIn(content: unknown): string {
  if (typeof content === 'string') return content
  if (Array.isArray(content)) return content.map(textIn).filter(Boolean).join('\n\n')
  return isObject(content) ? textIn(content.text) : ''
}

/** For a conversation with no title: how its user opened it. */
export function openingOf(turns: Turn[]): string {
  const { text = '' } = turns.find(({ role }) => role === 'user') ?? turns[0] ?? {}
  return firstSentence(firstParagraph(text) || oneLine(text))
}

/** After redacting, since half a secret is not recognised. */
export function fitTitle(title: string): string {
  return shorten(oneLine(title), TITLE_LENGTH) || 'Untitled conversation'
}

function turnOf({ isError = false, ...turn }: Omit<Turn, 'isError'> & Partial<Turn>): Turn[] {
  const text = turn.text.replace(/\r\n?/g, '\n').trim()
  return text ? [{ ...turn, text, isError }] : []
}

/** A command as it was typed, an edit as a diff, and any other call as its arguments. */
function describeCall(input: unknown): string {
  if (!isObject(input)) return textIn(input)
  const command = input.command ?? input.cmd
  if (command) return [command].flat().join(' ')
  const { file_path: path, old_string: before, new_string: after } = input
  if (typeof path === 'string' && typeof before === 'string' && typeof after === 'string') {
    const marked = (text: string, mark: string): string => text.replace(/^/gm, mark)
    return [`--- ${path}`, `+++ ${path}`, marked(before, '-'), marked(after, '+')].join('\n')
  }
  const shown = (value: unknown): string =>
    typeof value === 'string' ? value : JSON.stringify(value)
  return Object.entries(input)
    .map(([name, value]) => `${name}: ${shown(value)}`)
    .join('\n')
}
