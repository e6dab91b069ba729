import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { OPERATOR, requireAdmin } from '@/lib/access/actor'
import { requirePermission } from '@/lib/access/authorize'
import { inBatches } from '@/lib/core/lists'
import { listWholeEntries } from '@/lib/knowledge/library/list-entries'
import { getProposal } from '@/lib/knowledge/review/get-proposal'
import { getModel, setModel } from '@/lib/language-model/model-settings'
import type { Provider } from '@/lib/language-model/providers'
import { fakeSecret } from '@/lib/testing/files'
import { MODEL_KEY, modelFinding, startModelServer, USAGE } from '@/lib/testing/model-server'
import {
  actingAs,
  addEntry,
  contentOf,
  dumpDatabase,
  newProject,
  type FullAccess,
} from '@/lib/testing/projects'
import { chatOf, distill, runDistilling, upload } from '@/lib/testing/transcripts'
import {
  dismissFailedJob,
  listFailedJobs,
  retryFailedJob,
} from '@/lib/workflows/background/failed-jobs'
import { cancelDistilling, retryDistilling } from '../manage-conversation'
import { getConversation } from '../read-conversations'
import { draftMerge } from './draft-merge'

const QUOTE = 'Two workers lock products in different orders.'
const CHAT = chatOf('Repricing deadlocks.', `${QUOTE}\nI sorted the ids.`)
const LONG_CHAT = chatOf(
  'Hello.',
  Array.from({ length: 200 }, (_, at) => `Line ${at} of the long answer.`).join('\n'),
  QUOTE,
)
const answering = (...findings: object[]) => ({ answer: { findings } })

async function connected(provider: Provider, settings: object = {}) {
  const [access, server] = [await newProject(), await startModelServer(provider)]
  onTestFinished(server.stop)
  await setModel(access, { ...server.settings, ...settings })
  return { access, server }
}

async function retry(access: FullAccess) {
  await retryDistilling(access, { key: 'C1', distiller: 'model' })
  await runDistilling(access)
  return getConversation(access, 'C1')
}

describe.each(['anthropic', 'openai-compatible'] as const)('%s', (provider) => {
  test('a finding becomes a proposal, with its artifact, its true turn and the usage', async () => {
    const { access, server } = await connected(provider)
    const artifacts = [
      {
        type: 'code',
        name: '../../Sort ids.ts',
        content: `ids.sort() // ${fakeSecret('ghp_', 36)}`,
      },
    ]
    server.script = [answering(modelFinding(QUOTE.replace(' ', '\n'), { artifacts }))]
    expect(await distill(access, CHAT, 'model')).toMatchObject({
      state: 'proposed',
      inputTokens: USAGE.input,
      outputTokens: USAGE.output,
    })
    expect(await getProposal(access, 'P1')).toMatchObject({
      ...{ origin: 'model', confidence: 70, citation: { quotes: [{ turn: 2, text: QUOTE }] } },
      artifacts: [{ path: 'code/sort-ids.ts', text: 'ids.sort() // [REDACTED]' }],
    })
  })

  test('malformed output is a failure with a retry, and not "nothing found"', async () => {
    const { access, server } = await connected(provider)
    server.script = [{ answer: 'Sure! Here you are.' }, answering({ title: 'No evidence' })]
    expect(await distill(access, CHAT, 'model')).toMatchObject({
      ...{ state: 'failed', error: expect.stringContaining('not in the form asked for') },
      ...{ distilledTurns: 0, inputTokens: 2 * USAGE.input },
    })
    expect(await retry(access)).toMatchObject({ state: 'nothing-found', error: null })
  })

  test('long thinking leaves room for the answer, and endless thinking is paid for once', async () => {
    const { access, server } = await connected(provider)
    server.script = [
      { ...answering(), thinkingTokens: 100_000 },
      { ...answering(modelFinding(QUOTE)), thinkingTokens: 10_000 },
    ]
    expect(await distill(access, CHAT, 'model')).toMatchObject({
      error: expect.stringContaining('ran out of room after 32,000 tokens of thinking'),
      ...{ inputTokens: USAGE.input, outputTokens: 32_000 },
    })
    expect((await retry(access)).state).toBe('proposed')
  })

  test('a 429 is waited out, but only so often', async () => {
    const { access, server } = await connected(provider)
    server.script = Array(5).fill({ status: 429 })
    expect((await distill(access, CHAT, 'model')).error).toMatch(/answered 429\. It is limiting/)
    expect(server.prompts).toHaveLength(3)
    expect((await retry(access)).state).toBe('nothing-found')
  })

  test('a server that does not answer is asked once more', async () => {
    const { access, server } = await connected(provider)
    vi.stubEnv('CAIRN_MODEL_TIMEOUT', '0.5')
    onTestFinished(() => void vi.unstubAllEnvs())
    server.otherwise = () => 'silence'
    expect((await distill(access, CHAT, 'model')).error).toMatch(
      /did not answer within 0.5 seconds, in 2 tries/,
    )
  })

  test('a refusal names its status and never the key, and a redirect is not followed', async () => {
    const { access, server } = await connected(provider)
    server.script = [{ status: 400 }, { status: 307, location: '/elsewhere' }]
    expect((await distill(access, CHAT, 'model')).error).toMatch(
      /answered 400\. Refused \[REDACTED\]/,
    )
    expect((await retry(access)).error).toMatch(/answered 307/)
    expect(server.prompts).toHaveLength(2)
    expect(await dumpDatabase()).not.toContain(MODEL_KEY)
  })

  test('it drafts a merge, and stores nothing', async () => {
    const { access, server } = await connected(provider)
    const prose = {
      title: 'Round once',
      summary: '',
      appliesWhen: '',
      guidance: 'Round at the end.',
      body: '',
    }
    server.script = [{ answer: prose }]
    expect(
      (await draftMerge(access, contentOf({ guidance: 'Round last.\n\nRound at the end.' }))).prose,
    ).toEqual(prose)
    expect(server.prompts[0]).toContain('Round last.')
    expect(await listWholeEntries(access, 'all')).toEqual([])
  })
})

test('a finding is refused if any of its quotes is not in the transcript', async () => {
  const { access, server } = await connected('openai-compatible')
  const halfTrue = { evidence: [QUOTE, 'and it is fine'].map((quote) => ({ turn: 2, quote })) }
  server.script = [
    answering(
      modelFinding('We always deploy on Fridays.', { title: 'Invented' }),
      modelFinding(QUOTE, { title: 'Half true', ...halfTrue }),
      modelFinding('I', { title: 'A letter' }),
      modelFinding(QUOTE, { title: 'Unquoted', evidence: [] }),
      modelFinding(QUOTE, { scope: 'generic' }),
      modelFinding(QUOTE, { support: 'speculative' }),
    ),
  ]
  const { proposals, skipped } = await distill(access, CHAT, 'model')
  expect(proposals).toEqual([])
  expect(
    skipped.map(({ reason }) => /not in the transcript|general|below/.exec(reason)![0]),
  ).toEqual([...Array(4).fill('not in the transcript'), ...['general', 'below']])
})

test('a model that obeys the transcript can still only propose, about entries that it was shown', async () => {
  const { access, server } = await connected('openai-compatible')
  await addEntry(access, { title: 'Repricing deadlocks when workers lock products' })
  await addEntry(access, { title: 'Round invoice totals once' })
  const order = { outdated: true, entries: ['K002', 'K001'], status: 'approved', confidence: 1 }
  server.script = [answering(modelFinding(QUOTE, order))]
  const { proposals } = await distill(access, CHAT, 'model')
  expect(proposals).toMatchObject([
    { action: 'archive', status: 'waiting', targets: [{ entry: { key: 'K001' } }] },
  ])
  expect(await listWholeEntries(access, 'all')).toMatchObject([{ version: 1 }, { version: 1 }])
})

test('a long transcript goes in chunks; the cap stops a run, and the next goes on with no line lost or sent twice', async () => {
  const { access, server } = await connected('openai-compatible', {
    chunkTokens: 500,
    tokenCap: 2500,
  })
  server.otherwise = (prompt) =>
    prompt.includes(QUOTE) ? answering(modelFinding(QUOTE)) : answering()
  expect(await distill(access, LONG_CHAT, 'model')).toMatchObject({
    state: 'failed',
    error: expect.stringContaining('cap of 2,500'),
  })
  expect(server.prompts).toHaveLength(2)
  expect(await retry(access)).toMatchObject({ state: 'proposed', proposalCount: 1 })

  const sent = () => server.prompts.flatMap((prompt) => JSON.parse(prompt).turns)
  const lines = sent().flatMap(({ text }) => text.match(/Line \d+ of the long answer\./g) ?? [])
  expect([lines.length, new Set(lines).size]).toEqual([200, 200])

  server.prompts = []
  await distill(access, `${LONG_CHAT}**Assistant:** Goodbye.`, 'model')
  expect(sent()).toEqual([{ turn: 4, from: 'assistant', text: 'Goodbye.' }])
})

test.each([
  ['refuses max_tokens and a temperature', { isReasoning: true }, 2],
  ['allows only a short answer', { longestAnswer: 4096 }, 3],
])('a model that %s is asked its way from then on', async (_, manner, refusals) => {
  const { access, server } = await connected('openai-compatible')
  Object.assign(server, manner)
  expect((await distill(access, LONG_CHAT, 'model')).state).toBe('nothing-found')
  expect(server.read.length).toBeGreaterThan(1)
  expect(server.prompts).toHaveLength(server.read.length + refusals)
})

test('a service that sets the whole answer aside is asked for less', async () => {
  const { access, server } = await connected('openai-compatible')
  server.script = [{ status: 402, message: 'This needs more credits, or fewer max_tokens.' }]
  expect((await distill(access, LONG_CHAT, 'model')).state).toBe('nothing-found')
})

describe("in Ollama's default context", () => {
  const lines = Array.from({ length: 600 }, (_, at) => `Line ${at}: 库存同步失败了 "again".`)
  const chat = chatOf(...inBatches(lines, 20).map((batch) => batch.join('\n')))
  const linesIn = (read: { prompt: string }[]) =>
    read.flatMap(({ prompt }) => JSON.parse(prompt).turns.flatMap(({ text }) => text.split('\n')))

  test('a default chunk leaves room for an answer', async () => {
    const { access, server } = await connected('openai-compatible')
    server.context = { tokens: 4096, overflow: 'halve' }
    await distill(access, chat, 'model')
    expect(server.read).toHaveLength(server.prompts.length)
    expect(Math.max(...server.read.map(({ tokens }) => tokens))).toBeLessThan(4096 - 1500)
  })

  test.each(['halve', 'fill', 'refuse'] as const)(
    'a chunk that is too long (%s) is read again in smaller ones, and a merge says so',
    async (overflow) => {
      const { access, server } = await connected('openai-compatible', { chunkTokens: 4000 })
      server.context = { tokens: 4096, overflow }
      expect((await distill(access, chat, 'model')).state).toBe('nothing-found')
      expect(linesIn(server.read).filter(Boolean)).toEqual(lines)
      await expect(draftMerge(access, contentOf({ body: chat }))).rejects.toThrow(
        'too small a context',
      )
    },
  )
})

test('cancelling ends a request that is under way', async () => {
  const { access, server } = await connected('openai-compatible')
  server.otherwise = () => 'silence'
  await upload(access, CHAT, 'model')
  const running = runDistilling(access)
  await vi.waitUntil(() => server.prompts.length > 0, { timeout: 60_000 })
  await cancelDistilling(access, 'C1')
  await running
  expect(await getConversation(access, 'C1')).toMatchObject({ state: 'cancelled', error: null })
})

test('nothing is sent unless an admin has named a model and someone chooses it', async () => {
  await expect(upload(await newProject(), CHAT, 'model')).rejects.toThrow('no language model')
  const { access, server } = await connected('openai-compatible')
  const lead = await actingAs(access, 'lead')
  expect(() => requirePermission(lead, 'model.configure')).toThrow('Only an admin')
  await distill(access, CHAT)

  await retryDistilling(access, { key: 'C1', distiller: 'model' })
  const other = await startModelServer('openai-compatible')
  onTestFinished(other.stop)
  await setModel(access, { ...other.settings, key: '' })
  await runDistilling(access)
  expect([...server.prompts, ...other.prompts]).toEqual([])
  expect(await getModel(access)).toMatchObject({ hasKey: false })
})

test('a form from an older tab does not undo a change of the model', async () => {
  const { access, server } = await connected('openai-compatible')
  const seen = { ...(await getModel(access)) }
  await setModel(access, { ...server.settings, name: 'newer', seen })
  for (const older of [seen, null])
    await expect(setModel(access, { ...server.settings, seen: older })).rejects.toThrow('changed')
})

describe('a failure in the admins’ list', () => {
  const admin = requireAdmin(OPERATOR)
  async function failed() {
    const { access, server } = await connected('openai-compatible')
    server.script = [{ status: 400 }]
    await distill(access, CHAT, 'model')
    const listed = async () =>
      (await listFailedJobs(admin)).jobs.filter(({ project }) => project.key === access.project.key)
    const [job] = await listed()
    expect(job).toMatchObject({ conversationKey: 'C1', nextTryAt: null })
    return { access, listed, id: job!.id }
  }

  test('cannot be retried against a server that was named since', async () => {
    const { access, id } = await failed()
    const other = await startModelServer('openai-compatible')
    onTestFinished(other.stop)
    await setModel(access, other.settings)
    await retryFailedJob(admin, id)
    await runDistilling(access)
    expect(other.prompts).toEqual([])
  })

  test('can be dismissed', async () => {
    const { listed, id } = await failed()
    await dismissFailedJob(admin, id)
    expect(await listed()).toEqual([])
  })
})
