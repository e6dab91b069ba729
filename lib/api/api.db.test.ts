import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { revokeToken } from '@/lib/accounts/tokens'
import { LIMITS } from '@/lib/core/limits'
import { db } from '@/lib/db/client'
import { putArtifact } from '@/lib/knowledge/artifacts/write-artifacts'
import { approveProposal } from '@/lib/knowledge/review/approve-proposal'
import { verifyEntry } from '@/lib/knowledge/trust/verify-entry'
import { apiAs, apiClient, OPERATIONS } from '@/lib/testing/api-client'
import { caseFolder } from '@/lib/testing/files'
import { commitAs, connected, emptyRepository } from '@/lib/testing/history'
import { addEntry, dumpDatabase, entryOf, newProject, newToken } from '@/lib/testing/projects'
import { connectedProject } from '@/lib/testing/trackers'
import { decideVerdict, listWaitingVerdicts } from '@/lib/workflows/agents/agent-verdicts'
import { runDueJobs } from '@/lib/workflows/background/run-jobs'
import { handleApiRequest } from './handle-request'

const RETRIES = {
  title: 'Retry webhook deliveries with backoff',
  summary: 'Webhook deliveries fail now and then, so retry them with backoff.',
  keywords: ['webhook', 'retry'],
}
const TASK = 'Retry failed webhook deliveries'
const idsOf = ({ items }) => items.map(({ id }) => id)

test('every operation answers as the OpenAPI document says', async () => {
  const folder = emptyRepository()
  const commit = commitAs(folder, 'Start')
  const { access } = await connected(folder)
  const entry = await addEntry(access, RETRIES)
  const bytes = new TextEncoder().encode('retry(3)')
  await putArtifact(access, { key: entry.key, path: 'code/retry.ts', bytes })
  const api = await apiAs(access, 'reviewer')
  const id = entry.key

  expect((await api('listProjects')).items).toMatchObject([{ key: access.project.key }])
  expect(idsOf(await api('listEntries'))).toEqual([id])
  expect((await api('getEntry', { id })).artifacts).toEqual([{ path: 'code/retry.ts', size: 8 }])
  expect(await api('getArtifact', { id, path: 'code/retry.ts' })).toBe('retry(3)')
  expect((await api('getSummaries', { tokens: 200 })).markdown).toContain(RETRIES.title)
  expect(idsOf(await api('search', { q: 'webhook' }))).toEqual([id])
  expect(await api('getChange', { id: commit })).toMatchObject({ title: 'Start' })

  const issue = await api('createIssue', {}, { title: TASK })
  await api('updateIssue', { id: issue.id }, { version: issue.version, body: 'With backoff.' })
  expect(await api('getIssue', { id: issue.id })).toMatchObject({ body: 'With backoff.' })
  expect(idsOf(await api('listIssues', { state: 'open' }))).toEqual([issue.id])
  for (const kind of ['brief', 'prior-art', 'check'])
    expect((await api('outputForText', { kind }, { text: TASK })).markdown).toContain('backoff')

  expect(await api('whatApplies', {}, { diff: '' })).toEqual({ entries: [], outdated: [] })

  const { change } = await api('previewOutput', { id: issue.id, kind: 'brief' })
  const request = { kind: 'brief', fingerprint: change.fingerprint }
  const { publication } = await api('publish', { id: issue.id }, request)
  expect((await api('getIssue', { id: issue.id })).body).toBe(change.after)
  for (const again of [request, { kind: 'brief' }])
    expect(await api('publish', { id: issue.id }, again)).toEqual({ publication })
  expect(idsOf(await api('listPublications', { id: issue.id }))).toEqual([publication.id])
  expect((await api('revertPublication', { id: publication.id })).status).toBe('reverted')

  const proposal = await api('propose', {}, { action: 'archive', entries: [id], reason: 'Old' })
  expect(idsOf(await api('listProposals'))).toEqual([proposal.id])
  expect(await api('getProposal', { id: proposal.id })).toMatchObject({ origin: 'agent' })

  const chat = gzipSync(readFileSync(`${caseFolder('conversation')}/chat.md`))
  const [conversation] = (await api('submitConversation', {}, chat)).conversations
  await api('submitConversation', {}, chat)
  await runDueJobs({ projectId: access.project.id, kind: 'distill' })
  expect(idsOf(await api('listConversations'))).toEqual([conversation.id])
  expect((await api('getConversation', { id: conversation.id })).proposalIds).not.toEqual([])
  expect((await api('listTurns', { id: conversation.id, limit: 2 })).items).toHaveLength(2)

  const applied = { verdict: 'applied', issue: issue.id }
  expect(await api('giveFeedback', { id }, applied)).toMatchObject({ timesApplied: 1 })
  await api('giveFeedbackOnIssue', { id: issue.id }, { verdict: 'irrelevant', comparison: 'a' })
  await api('reportInvalidation', { id }, { reason: 'Webhooks are gone.' })
  expect(idsOf(await api('listEntries'))).toEqual([])
  expect(await api('getEntry', { id })).toHaveProperty('code')
  expect((await api('checkRepository')).unverified).toMatchObject([{ id }])

  expect([...api.succeeded].sort()).toEqual(OPERATIONS.map(({ operationId }) => operationId).sort())
})

test('paging gives each record once, also when the list grows meanwhile', async () => {
  const access = await newProject()
  for (const title of 'ABC') await addEntry(access, { title })
  const api = await apiAs(access, 'viewer')

  const first = await api('listEntries', { limit: 2 })
  await addEntry(access, { title: 'D' })
  const second = await api('listEntries', { limit: 2, cursor: first.nextCursor })
  expect([...idsOf(first), ...idsOf(second)]).toEqual(['K001', 'K002', 'K003', 'K004'])
  expect(second.nextCursor).toBeNull()
  expect(await api('listEntries', { cursor: 'nonsense' })).toMatchObject({ status: 400 })
})

test('two projects with the same name and the same ids share nothing', async () => {
  const [one, other] = [await newProject(), await newProject()]
  await addEntry(one, RETRIES)
  await addEntry(other, { title: 'Round prices half to even' })
  const api = await apiAs(other, 'lead')

  expect(one.project.name).toBe(other.project.name)
  expect((await api('getEntry', { id: 'K001' })).title).toBe('Round prices half to even')
  expect((await api('search', { q: 'webhook' })).items).toEqual([])
  expect((await api('outputForText', { kind: 'check' }, { text: TASK })).markdown).toBe('')
  expect(await api('getEntry', { project: one.project.key, id: 'K001' })).toMatchObject({
    status: 404,
  })
})

test('a token is stored hashed, notes its use, and stops when revoked or expired', async () => {
  const access = await newProject()
  const [revoked, expired] = [await newToken(access, 'viewer'), await newToken(access, 'viewer')]
  const tryWith = ({ token }) => apiClient(token, access.project.key)('listEntries')

  expect(await tryWith(revoked)).toMatchObject({ items: [] })
  expect((await db().token.findUnique({ where: { id: revoked.id } }))!.lastUsedAt).not.toBeNull()
  expect(await dumpDatabase()).not.toContain(revoked.token)

  await revokeToken(access, revoked.id)
  await db().token.update({ where: { id: expired.id }, data: { expiresAt: new Date() } })
  expect(await tryWith(revoked)).toMatchObject({ status: 401, message: 'This token was revoked.' })
  expect(await tryWith(expired)).toMatchObject({ status: 401, message: 'This token has expired.' })
})

test('a token that asks too often is told when to come back', async () => {
  const access = await newProject()
  const headers = { authorization: `Bearer ${(await newToken(access, 'viewer')).token}` }
  const ask = () => handleApiRequest(new Request('http://127.0.0.1/api/v1/projects', { headers }))

  for (let count = 0; count < LIMITS.requestsPerMinute; count += 1)
    expect((await ask()).status).toBe(200)
  const refused = await ask()
  expect(refused.status).toBe(429)
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0)
  expect(await (await apiAs(access, 'viewer'))('listEntries')).toMatchObject({ items: [] })
})

test('bad requests name their cause', async () => {
  const access = await newProject()
  const { token } = await newToken(access, 'lead')
  const send = async (method: string, path: string, body?: string) => {
    const url = `http://127.0.0.1/api/v1/projects/${access.project.key}/${path}`
    const headers = { authorization: `Bearer ${token}` }
    const response = await handleApiRequest(new Request(url, { method, headers, body }))
    return `${response.status} ${JSON.stringify((await response.json()).error)}`
  }

  expect(await send('GET', 'nothing')).toMatch(/^404 .*openapi\.json/)
  expect(await send('DELETE', 'issues')).toMatch(/^405 .*GET and POST/)
  expect(await send('GET', 'entries?limt=3')).toMatch(/^400 .*limt/)
  expect(await send('GET', 'entries/%E0')).toMatch(/^400 .*%/)
  expect(await send('POST', 'issues', '{title')).toMatch(/^400 .*must be JSON/)
  expect(await send('POST', 'issues', '{"title": 4}')).toMatch(/^400 .*"title"/)
  expect(await send('POST', 'conversations', '')).toMatch(/^400 /)
})

test("a lead's token only proposes, and the same proposal is queued once", async () => {
  const access = await newProject()
  const api = await apiAs(access, 'lead')
  const change = { action: 'create', content: RETRIES, reason: 'Seen in production.' }

  const { id } = await api('propose', {}, change)
  expect((await api('propose', {}, change)).id).toBe(id)
  expect(idsOf(await api('listEntries'))).toEqual([])
  await approveProposal(access, { key: id })
  expect(idsOf(await api('listEntries'))).toEqual(['K001'])
  expect(await api('propose', {}, change)).toMatchObject({ id, status: 'approved' })

  const update = { action: 'update', entries: ['K001'], content: { guidance: 'Thrice.' } }
  await approveProposal(access, { key: (await api('propose', {}, { ...update, reason: 'x' })).id })
  expect(await api('getEntry', { id: 'K001' })).toMatchObject({ ...RETRIES, guidance: 'Thrice.' })
})

test("an agent's verdict waits for a person, unless its token is trusted", async () => {
  const access = await newProject()
  const { key: id, confidence } = await addEntry(access, RETRIES)
  const helped = { verdict: 'helped', comparison: 'task-1' }
  const [agent, trusted] = [
    await apiAs(access, 'contributor'),
    await apiAs(access, 'contributor', { isTrusted: true }),
  ]

  for (let time = 0; time < 2; time += 1)
    expect((await agent('giveFeedback', { id }, helped)).feedback).toBe('waiting')
  expect((await entryOf(access, id)).confidence).toBe(confidence)
  const waiting = await listWaitingVerdicts(access, 10)
  expect(waiting).toHaveLength(1)
  await decideVerdict(access, { id: waiting[0]!.id, isConfirmed: true })
  const confirmed = await agent('giveFeedback', { id }, helped)
  expect(confirmed).toMatchObject({ feedback: 'counted', confidence: waiting[0]!.after / 100 })

  const judged = await trusted('giveFeedback', { id }, helped)
  expect(judged.confidence).toBeGreaterThan(confirmed.confidence)
  expect(await trusted('giveFeedback', { id }, helped)).toEqual(judged)
})

test('an agent cannot raise an entry at will, or overrule who verified it', async () => {
  const access = await newProject()
  const { key: id } = await addEntry(access, RETRIES)
  const api = await apiAs(access, 'contributor')

  for (const comparison of 'abc')
    await api('giveFeedback', { id }, { verdict: 'applied', comparison })
  expect((await entryOf(access, id)).timesApplied).toBe(1)

  const report = () => api('reportInvalidation', { id }, { reason: 'Webhooks are gone.' })
  await verifyEntry(access, { key: id, baseVersion: (await report()).version })
  expect((await report()).validity).toBe('valid')
})

test('a script publishes on an issue that was opened a moment ago', async () => {
  const { access, github } = await connectedProject()
  await addEntry(access, RETRIES)
  github.addIssue(TASK)
  const api = await apiAs(access, 'contributor')

  for (let time = 0; time < 2; time += 1) await api('publish', { id: '#1' }, { kind: 'brief' })
  expect(github.comments).toMatchObject([{ body: expect.stringContaining(RETRIES.title) }])
  expect(github.writes()).toHaveLength(1)

  github.comments.length = 0
  await api('publish', { id: '#1' }, { kind: 'brief' })
  expect(github.comments).toHaveLength(1)
})
