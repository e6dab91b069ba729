import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import type { Role } from '@/lib/access/permissions'
import { revokeToken } from '@/lib/accounts/tokens'
import { tokensIn } from '@/lib/core/count-tokens'
import { db } from '@/lib/db/client'
import { createIssue } from '@/lib/issues/create-issue'
import { putArtifact } from '@/lib/knowledge/artifacts/write-artifacts'
import { approveProposal } from '@/lib/knowledge/review/approve-proposal'
import { listProposals } from '@/lib/knowledge/review/read-proposals'
import { prepareOutput } from '@/lib/outputs/publishing/prepare-output'
import { publishOutput } from '@/lib/outputs/publishing/publish-output'
import { caseFolder } from '@/lib/testing/files'
import { connectAgent, GENERATIONS, TRANSPORTS } from '@/lib/testing/mcp-clients'
import {
  addEntry,
  dumpDatabase,
  newProject,
  newToken,
  type FullAccess,
} from '@/lib/testing/projects'
import { STALE_WORKER, workersProject } from '@/lib/testing/workers-project'
import { chatOf, distill } from '@/lib/testing/transcripts'
import { handleMcpRequest } from './handle-request'

const RETRIES = {
  title: 'Retry webhook deliveries with backoff',
  summary: 'Webhook deliveries fail now and then, so retry them with backoff.',
  keywords: ['webhook', 'retry'],
}
const TASK = 'Retry failed webhook deliveries'

async function agentFor(access: FullAccess, role: Role = 'contributor', options = {}) {
  const { id, token } = await newToken(access, role)
  const agent = await connectAgent({
    ...{ transport: 'http', generation: 'new', token },
    fetch: (url, init) => handleMcpRequest(new Request(url, init)),
    ...options,
  })
  onTestFinished(agent.close)
  return { ...agent, tokenId: id }
}

async function projectWithEntry(fields = {}) {
  const access = await newProject()
  await addEntry(access, { ...RETRIES, ...fields })
  return access
}

test.each(
  TRANSPORTS.flatMap((transport) => GENERATIONS.map((generation) => ({ transport, generation }))),
)('the $generation client gets a brief and proposes, over $transport', async (options) => {
  const access = await projectWithEntry()
  const { call, tools } = await agentFor(access, 'contributor', options)

  expect(await tools()).toHaveLength(16)
  expect(await call('get_brief', { text: TASK })).toContain(RETRIES.title)
  const change = { action: 'create', content: { title: 'Sign webhooks' }, reason: 'Seen.' }
  expect(await call('propose', change)).toBe(await call('propose', change))
  expect(await listProposals(access, 'waiting', 10)).toMatchObject([{ origin: 'agent' }])
  expect(await call('list_knowledge')).not.toContain('Sign webhooks')
})

test('reading changes nothing', async () => {
  const access = await projectWithEntry({ invalidatedWhen: 'Webhooks are dropped' })
  await putArtifact(access, { key: 'K001', path: 'retry.ts', bytes: Buffer.from('retry(3)') })
  const issue = await createIssue(access, {
    title: TASK,
    body: '',
    status: 'open',
    type: '',
    labels: [],
  })
  const { call } = await agentFor(access)
  await call('search_knowledge', { query: 'the index is built now' })
  const before = await dumpDatabase()

  expect(await call('list_knowledge')).toContain('K001')
  expect(await call('search_knowledge', { query: 'webhook' })).toContain('K001')
  expect(await call('read_entry', { id: 'k001' })).toContain('Webhooks are dropped')
  expect(await call('read_artifact', { id: 'K001' })).toContain('retry.ts')
  expect(await call('read_artifact', { id: 'K001', path: 'retry.ts' })).toBe('retry(3)')
  expect(await call('get_brief', { issue })).toContain(`**${RETRIES.title}** (K001)`)
  expect(await call('get_prior_art', { issue })).toContain('K001')
  expect(await call('get_related_work', { text: TASK })).toContain(TASK)
  expect(await call('check_prompt', { text: TASK })).toContain('the comparison is')
  const diff = `--- /dev/null\n+++ b/hooks.py\n@@ -0,0 +1 @@\n+# ${TASK}\n`
  expect(JSON.parse(await call('what_applies', { diff })).entries[0].id).toBe('K001')
  expect(await dumpDatabase()).toBe(before)
})

test('what is added to a published text is about its items, and not about today’s', async () => {
  const access = await projectWithEntry()
  const addIssue = () =>
    createIssue(access, { title: TASK, body: '', status: 'open', type: '', labels: [] })
  const [earlier, issue] = [await addIssue(), await addIssue()]
  for (const kind of ['brief', 'related'] as const)
    await publishOutput(access, await prepareOutput(access, { issue, kind, notes: 'keep' }))
  const { call } = await agentFor(access)
  expect(await call('get_related_work', { issue })).toContain(`- ${earlier}: Still open.`)

  await addIssue()
  await addEntry(access, { ...RETRIES, title: TASK })
  const text = `1. **${RETRIES.title}** — Unlike K0010, it waits.\n`
  await db().publication.updateMany({
    where: { projectId: access.project.id, kind: 'brief' },
    data: { text },
  })
  expect(await call('get_related_work', { issue })).not.toContain('How they ended')
  expect(await call('get_brief', { issue })).toBe(
    `${text}\n## Ids, for read_entry and give_feedback\n\n- K001 ${RETRIES.title}`,
  )
})

test('an agent follows an entry to its conversation, and to no other', async () => {
  const access = await newProject()
  const rule = 'From now on never call the pricing service inside a transaction.'
  await distill(access, chatOf(rule, 'Understood.'))
  await distill(access, chatOf('Lunch?', 'Soon.'))
  const { key } = await approveProposal(access, { key: 'P1' })
  const { call } = await agentFor(access)
  expect(await call('read_conversation', { id: key })).toMatch(/Turn 1, user.*pricing.*Understood/s)
  expect(await call('read_conversation', { id: key, conversation: 'C2' })).toBe(
    `Refused: ${key} cites no C2.`,
  )
})

test('a long reply keeps to its budget, and can be read to its end', async () => {
  const text = Array.from({ length: 200 }, (_none, at) => `Step ${at} of the rollout 🚀\n`).join('')
  const access = await projectWithEntry()
  await putArtifact(access, { key: 'K001', path: 'steps.md', bytes: Buffer.from(text) })
  const { call } = await agentFor(access)

  let [read, offset] = ['', '0' as string | undefined]
  while (offset) {
    const input = { id: 'K001', path: 'steps.md', maxTokens: 400, offset: Number(offset) }
    const reply = await call('read_artifact', input)
    expect(tokensIn(reply)).toBeLessThanOrEqual(400)
    offset = /offset (\d+)\.\]$/.exec(reply)?.[1]
    read += reply.replace(/\n\[Cut to fit .*$/, '')
  }
  expect(read).toBe(text)
})

test('each write is harmless when it is repeated', async () => {
  const access = await projectWithEntry()
  await addEntry(access, { title: 'Back off between webhook retries' })
  const { call } = await agentFor(access)
  const transcript = readFileSync(`${caseFolder('conversation')}/chat.md`, 'utf8')
  const writes = [
    ['propose', { action: 'merge', entries: ['K001', 'K002'], reason: 'Alike.' }, /^Queued/],
    ['submit_conversation', { transcript }, /proposals? for review/],
    ['give_feedback', { id: 'K001', verdict: 'applied', comparison: 'a' }, /^Counted/],
    ['give_feedback', { id: 'K001', verdict: 'hurt', comparison: 'b' }, /once a person confirms/],
    ['give_feedback', { id: 'K001', verdict: 'irrelevant', comparison: 'c' }, /name the issue/],
    ['report_invalidation', { id: 'K002', reason: 'Gone.' }, /withheld/],
  ] as const

  for (const [tool, input, reply] of writes) {
    expect(await call(tool, input)).toMatch(reply)
    const once = JSON.parse(await dumpDatabase()).map((rows) => rows.length)
    expect(await call(tool, input)).toMatch(reply)
    expect(
      JSON.parse(await dumpDatabase()).map((rows) => rows.length),
      tool,
    ).toEqual(once)
  }
  expect(await call('read_entry', { id: 'K002' })).toMatch(/^Refused/)
})

test('an agent has an entry left out of a task by the comparison that came with it', async () => {
  const { call } = await agentFor(await workersProject())
  const task = { text: STALE_WORKER.title }
  const [, comparison] = /the comparison is (\S+)\.[^]*K001/.exec(await call('get_brief', task))!

  expect(await call('give_feedback', { id: 'K001', verdict: 'irrelevant', comparison })).toMatch(
    /^K001 is left out of that prompt/,
  )
  await call('give_feedback', { id: 'W1', verdict: 'irrelevant', comparison })
  expect(await call('get_brief', task)).not.toMatch(/K001|W1/)
  expect(await call('check_prompt', task)).toBe('No entry applies.')
})

test('a mistake is answered with its cause', async () => {
  const { call } = await agentFor(await projectWithEntry())

  expect(await call('get_brief')).toMatch(/^Refused.*an issue or a text/)
  expect(await call('read_entry', { id: 'K404' })).toMatch(/^Refused.*K404/)
  expect(await call('propose', { action: 'create', reason: 'x' })).toMatch(/^Refused.*title/i)
  expect(await call('propose', { action: 'archive', reason: 'x' })).toMatch(/^Refused.*one entry/)
})

test('a token that is revoked stops working in a running process', async () => {
  const access = await projectWithEntry()
  const { call, tokenId } = await agentFor(access, 'viewer', { transport: 'stdio' })
  expect(await call('list_knowledge')).toContain('K001')
  await revokeToken(access, tokenId)
  expect(await call('list_knowledge')).toBe('Refused: This token was revoked.')
})

test('with no token, the command serves the project that it is given', async () => {
  const access = await projectWithEntry()
  const options = { transport: 'stdio', token: '', args: ['--project', access.project.key] }
  expect(await (await agentFor(access, 'viewer', options)).call('list_knowledge')).toContain('K001')
})

test('a request with no token, or from another site, is refused', async () => {
  const { token } = await newToken(await newProject(), 'viewer')
  const statusWith = async (headers: HeadersInit) =>
    (await handleMcpRequest(new Request('http://127.0.0.1/api/mcp', { method: 'POST', headers })))
      .status

  expect(await statusWith({})).toBe(401)
  expect(
    await statusWith({ authorization: `Bearer ${token}`, origin: 'https://example.com' }),
  ).toBe(403)
})
