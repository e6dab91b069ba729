import { getConversation } from '@/lib/distill/read-conversations'
import type { DistillerName } from '@/lib/model/conversation'
import { runImport } from '@/lib/transfer/importing/run-import'
import { readConversationSources } from '@/lib/transfer/sources/conversation-sources'
import { fileSource } from '@/lib/transfer/sources/import-source'
import { runDueJobs } from '@/lib/workflows/background/run-jobs'
import { bytesOf, type Files } from './files'
import type { FullAccess } from './projects'

/** The user speaks first, and the two take turns. */
export const chatOf = (...speeches: string[]) =>
  speeches.map((speech, at) => `**${at % 2 ? 'Assistant' : 'User'}:** ${speech}\n\n`).join('')

type Block = string | { tool: string; input: object } | { output: string; isError?: boolean }

/** A string is speech, by the user where it starts with "> ". */
export function claudeSession(...blocks: Block[]) {
  return blocks.map((block, at) => {
    const isUser = typeof block === 'string' ? block.startsWith('> ') : 'output' in block
    const content =
      typeof block === 'string'
        ? { type: 'text', text: block.replace(/^> /, '') }
        : 'tool' in block
          ? { type: 'tool_use', id: `t${at}`, name: block.tool, input: block.input }
          : {
              type: 'tool_result',
              tool_use_id: `t${at - 1}`,
              content: block.output,
              is_error: block.isError,
            }
    const role = isUser ? 'user' : 'assistant'
    return {
      parentUuid: null,
      sessionId: 's1',
      uuid: `u${at}`,
      cwd: '/srv/shop',
      type: role,
      message: { role, content: [content] },
    }
  })
}

export function readingOf(content: Files[string], name = 'upload') {
  return readConversationSources([
    fileSource({ path: name, label: name, bytes: bytesOf(content) }, ''),
  ])
}

export async function upload(
  access: FullAccess,
  content: Files[string],
  distiller: DistillerName = 'built-in',
) {
  return runImport(access, readingOf(content), { isDryRun: false, distiller })
}

export const runDistilling = ({ project }: FullAccess) =>
  runDueJobs({ projectId: project.id, conversation: { isNot: null } })

/** Uploads one conversation, and returns it once it has been distilled. */
export async function distill(
  access: FullAccess,
  content: Files[string],
  distiller?: DistillerName,
) {
  const { conversationIds } = await upload(access, content, distiller)
  await runDistilling(access)
  return getConversation(access, conversationIds[0]!)
}

export const codexItem = (payload: object) => ({ type: 'response_item', payload })
export const codexEvent = (payload: object) => ({ type: 'event_msg', payload })
export const codexSays = (role: string, text: string) =>
  codexItem({ type: 'message', role, content: [{ type: 'input_text', text }] })
