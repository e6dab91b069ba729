// What each of Claude Code's events is told. It is worded as facts, since a command from a hook
// may be taken for an injection.
import fs from 'node:fs'
import { applyingLine, outdatedHeading, outdatedLine } from '@/lib/model/applies'
import type { ConversationMemory } from './conversation-memory'
import { textIn, type Fields } from './hook-input'
import type { Library } from './library'
import { requestFor } from './tool-request'

/** From 10,000 characters on, Claude Code shows only a preview. */
const MOST_CONTEXT = 9500
const MOST_PROMPT = 70_000
const LIBRARY = "Cairn, the team's library of reviewed engineering knowledge,"

interface List {
  heading: string
  /** One with an id is told once in a conversation. */
  items: { id?: string; text: string }[]
}

export async function answerEvent(
  input: Fields,
  open: () => Promise<Library>,
  memory: ConversationMemory,
): Promise<string> {
  return contextOf(await listsFor(input, open), memory)
}

async function listsFor(input: Fields, open: () => Promise<Library>): Promise<List[]> {
  switch (input.hook_event_name) {
    case 'SessionStart': {
      const { markdown, listed } = await (await open()).summaries()
      const items = listed > 0 ? markdown.split('\n').map((text) => ({ text })) : []
      return [{ heading: `${LIBRARY} has these entries:`, items }]
    }
    case 'UserPromptSubmit': {
      const prompt = textIn(input, 'prompt')?.replaceAll('\0', '').trim()
      const entries = prompt ? await (await open()).checkPrompt(prompt.slice(0, MOST_PROMPT)) : []
      const items = entries.map(({ id, title, quote }) => ({
        id,
        text: applyingLine({ id, title, guidance: quote, reason: '' }),
      }))
      return [{ heading: `${LIBRARY} has entries that bear on this prompt:`, items }]
    }
    case 'PreToolUse':
    case 'PostToolUse': {
      const request = await requestFor(input)
      if (!request) return []
      const applies = await (await open()).applies(request)
      return [
        {
          heading: `${LIBRARY} has entries that apply to this file:`,
          items: applies.entries.map((entry) => ({ id: entry.id, text: applyingLine(entry) })),
        },
        {
          heading: `From Cairn: ${outdatedHeading(applies)}`,
          items: applies.outdated.map((entry) => ({
            id: `${entry.id} outdated`,
            text: outdatedLine(entry),
          })),
        },
      ]
    }
    case 'SessionEnd': {
      // There is none if nothing was said.
      const file = textIn(input, 'transcript_path')
      const transcript = file && fs.existsSync(file) ? fs.readFileSync(file) : null
      if (transcript?.length) await (await open()).submit(transcript)
      return []
    }
    default:
      return []
  }
}

/** What does not fit is not claimed, so it can still be told later. */
function contextOf(lists: List[], memory: ConversationMemory): string {
  let room = MOST_CONTEXT
  const told = lists.flatMap(({ heading, items }) => {
    const lines: string[] = []
    for (const { id, text } of items) {
      if (text.length >= room || (id && !memory.claim(id))) continue
      lines.push(text)
      room -= text.length + 1
    }
    return lines.length > 0 ? [heading, ...lines].join('\n') : []
  })
  return told.join('\n\n')
}
