import { once } from 'node:events'
import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { handleApiRequest } from '@/lib/api/handle-request'
import { db } from '@/lib/db/client'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { caseFolder, gitCheckout, scratchFolder } from '@/lib/testing/files'
import { addEntry, newProject, newToken, reopen, type FullAccess } from '@/lib/testing/projects'
import { cairn } from '@/lib/testing/run-cairn'
import { connectRepository } from '@/lib/workflows/repository/connect-repository'

const TITLE = 'Settle invoices under the ledger lock'

/** Cairn's API. Under /slow it never answers. */
const server = http.createServer(async (request, response) => {
  if (request.url!.startsWith('/slow')) return
  const { method, headers } = request
  const body = method === 'POST' ? await buffer(request) : undefined
  const init = { method, headers, body } as RequestInit
  const reply = await handleApiRequest(new Request(`http://127.0.0.1${request.url}`, init))
  response.writeHead(reply.status).end(await reply.text())
})

let cwd: string
let access: FullAccess
let env: Record<string, string>

beforeAll(async () => {
  cwd = gitCheckout({ 'shop/ledger.py': 'def settle_invoice(invoice):\n    return invoice\n' })
  const project = await newProject()
  await connectRepository(project, cwd)
  access = await reopen(project.project.key)
  await addEntry(access, { title: TITLE, guidance: 'Hold the lock around `settle_invoice()`.' })
  await checkValidity(access)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  env = {
    CAIRN_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    CAIRN_TOKEN: (await newToken(access, 'contributor')).token,
    TMPDIR: scratchFolder(),
  }
})

afterAll(() => {
  server.closeAllConnections()
  server.close()
})

async function hook(session_id: string, event: object, changes = {}, flags = ['--timeout', '60']) {
  const input = JSON.stringify({ session_id, cwd, ...event })
  const { code, stdout, stderr } = await cairn(['hook', ...flags], {
    env: { ...env, ...changes },
    input,
  })
  expect(code).toBe(0)
  return stdout ? JSON.parse(stdout).hookSpecificOutput.additionalContext : stderr
}

const tool = (tool_name: string, fields = {}, hook_event_name = 'PostToolUse') => ({
  hook_event_name,
  tool_name,
  tool_input: { file_path: `${cwd}/shop/ledger.py`, ...fields },
})

test('an entry is told once in a conversation, and anew after a compaction', async () => {
  const told = await Promise.all([1, 2, 3].map(() => hook('one', tool('Read'))))
  expect(told.filter(Boolean)).toEqual([expect.stringContaining('Hold the lock')])
  const prompt = { hook_event_name: 'UserPromptSubmit', prompt: TITLE }
  expect(await hook('one', prompt)).toBe('')
  expect(await hook('one', { ...tool('Read'), agent_id: 'explorer' })).toContain('K001')

  expect(await hook('one', { hook_event_name: 'SessionStart', source: 'compact' })).toContain(TITLE)
  expect(await hook('one', prompt)).toContain('Hold the lock')
})

test('an edit that renames what an entry cites is told so, before or after it is made', async () => {
  const rename = { old_string: 'settle_invoice', new_string: 'pay' }
  const outdated = 'cites `settle_invoice`'
  expect(await hook('two', tool('Edit', rename, 'PreToolUse'))).toContain(outdated)
  const after = {
    ...tool('MultiEdit', { edits: [rename] }),
    tool_response: { originalFile: 'def settle_invoice(invoice):\n    return invoice\n' },
  }
  expect(await hook('three', after)).toContain(outdated)
  expect(await hook('four', tool('Read', { file_path: `${env.TMPDIR}/shop/ledger.py` }))).toBe('')
})

test('the transcript is sent at the end', async () => {
  const transcript_path = `${caseFolder('conversation')}/chat.md`
  expect(await hook('five', { hook_event_name: 'SessionEnd', transcript_path })).toBe('')
  expect(await db().conversation.count({ where: { projectId: access.project.id } })).toBe(1)
})

test('it works without a server', async () => {
  expect(await hook('six', tool('Read'), { CAIRN_URL: '' })).toContain('Hold the lock')
})

test('a refusal, a slow server and bad input end with 0, and the cause', async () => {
  expect(await hook('seven', tool('Read'), { CAIRN_TOKEN: 'wrong' })).toMatch(
    /^Cairn: .*401.*token/,
  )
  const slow = ['--url', `${env.CAIRN_URL}/slow`, '--timeout', '0.1']
  expect(await hook('seven', tool('Read'), {}, slow)).toContain('no answer within 0.1 s')
  expect(await hook('seven', tool('Read'), {}, slow)).toContain('it is not asked')
  expect(await hook('seven', {})).toContain('must be the JSON')
})
