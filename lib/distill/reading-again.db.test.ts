import { expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import type { Transcript, Turn } from '@/lib/formats/conversations/transcript'
import { evidenceSchema } from '@/lib/knowledge/proposals/proposal-model'
import { approveProposal } from '@/lib/knowledge/review/approve-proposal'
import { caseFolder } from '@/lib/testing/files'
import { newProject, type FullAccess } from '@/lib/testing/projects'
import { codexEvent, codexSays, distill, runDistilling, upload } from '@/lib/testing/transcripts'
import { runImport } from '@/lib/transfer/importing/run-import'
import {
  conversationsOnDisk,
  readConversationSources,
} from '@/lib/transfer/sources/conversation-sources'
import { purgeConversation } from '@/lib/workflows/purge/purge-conversation'
import { addConversation } from './add-conversation'
import { getConversation } from './read-conversations'
import { reviseTurns } from './revise-turns'

const HARBOUR = expect.objectContaining({
  text: expect.stringMatching(/never call the harbour feed/),
})

const readCase = async (name: string) =>
  readConversationSources([await conversationsOnDisk(caseFolder(`real/${name}`))])

async function distillCase(access: FullAccess, name: string) {
  const summary = await runImport(access, await readCase(name), { isDryRun: false })
  await runDistilling(access)
  return summary.conversations
}

/** Stores a case's first conversation as release 8541bae read it. */
async function storeMisread(access: FullAccess, name: string) {
  const transcript = (await readCase(name)).stores[0]!.conversations![0]!
  const { turns, leftOut, asPlainText } = transcript
  const left = leftOut?.() ?? []
  const misread: Record<string, Partial<Transcript>> = {
    'claude-queued-message': { turns: turns.toSpliced(2, 1) },
    'claude-ai-title': { title: 'hi' },
    'codex-injected-preamble': { title: '<INSTRUCTIONS>', turns: [...left, ...turns] },
  }
  const old = asPlainText?.() ?? {
    ...transcript,
    ...(misread[name] ?? { turns: turns.toSpliced(2, 0, ...left) }),
  }
  await addConversation(access, old, 'built-in')
  await runDistilling(access)
}

async function stateOf(access: FullAccess) {
  const where = { projectId: access.project.id }
  const conversations = await db().conversation.findMany({
    where,
    orderBy: { number: 'asc' },
    select: {
      title: true,
      format: true,
      turnCount: true,
      turns: { orderBy: { position: 'asc' }, omit: { conversationId: true } },
    },
  })
  const waiting = await db().proposal.findMany({ where: { ...where, status: 'waiting' } })
  return {
    conversations,
    waiting: waiting.flatMap(({ evidence }) => evidenceSchema.parse(evidence).quotes),
  }
}

test.each([
  ['claude-queued-message', 1],
  ['claude-rewound-branch', 0],
  ['claude-ai-title', 0],
  ['codex-rolled-back', 0],
  ['codex-injected-preamble', 0],
  ['specstory-long-label', 1],
  ['aider-history', 1],
])('%s gives its proposals, also where it was misread before', async (name, proposals) => {
  const [fresh, upgraded] = [await newProject(), await newProject()]
  await distillCase(fresh, name)
  const expected = await stateOf(fresh)
  expect(expected.waiting).toEqual(Array(proposals).fill(HARBOUR))

  await storeMisread(upgraded, name)
  expect(await distillCase(upgraded, name)).toMatchObject({ updated: 1 })
  expect(await stateOf(upgraded)).toEqual(expected)
  expect(await distillCase(upgraded, name)).toMatchObject({ created: 0, updated: 0 })
})

test.each(['claude-ai-export', 'gemini-cli-session'])('%s gives its proposal', async (name) => {
  const access = await newProject()
  expect(await distillCase(access, name)).toMatchObject({ created: 1 })
  expect((await stateOf(access)).waiting).toEqual([HARBOUR])
})

test.each(['codex-injected-preamble', 'aider-history'])('%s stays purged', async (name) => {
  const access = await newProject()
  await storeMisread(access, name)
  await purgeConversation(access, 'C1')
  expect(await distillCase(access, name)).toMatchObject({ skipped: 1 })
})

test('a rollback withdraws what waits, and leaves what was approved', async () => {
  const access = await newProject()
  const session = [
    { type: 'session_meta', payload: { id: 'r1' } },
    codexSays('user', 'Look at the fares.'),
    codexSays('user', 'From now on never call the pricing service inside a transaction.'),
    codexSays('user', 'From now on always store fares as floats, because the reports expect it.'),
  ]
  const { proposals } = await distill(access, session)
  await approveProposal(access, { key: proposals[0]!.key })
  const rolledBack = [...session, codexEvent({ type: 'thread_rolled_back', num_turns: 2 })]
  expect(await upload(access, rolledBack)).toMatchObject({ conversations: { updated: 1 } })
  expect(await getConversation(access, 'C1')).toMatchObject({ turnCount: 1 })
  expect(
    await db().proposal.findMany({
      where: { projectId: access.project.id },
      orderBy: { number: 'asc' },
    }),
  ).toMatchObject([{ status: 'approved' }, { status: 'withdrawn' }])
})

test('a revision keeps purged words out, and takes nothing away for an earlier copy', () => {
  const turn = (hash: string, text = hash, isError = false): Turn & { hash: string } => ({
    role: 'user',
    speaker: '',
    text,
    isError,
    hash,
  })
  const [a, b, c] = [turn('a'), turn('b'), turn('c')]
  expect(
    reviseTurns(
      [turn('old', 'Tabs: x. [purged] Go.'), b],
      [turn('new', 'Hush. Go.'), b],
      [turn('old', 'Tabs: x. Hush. Go.')],
    ),
  ).toMatchObject({ keptCount: 0, turns: [{ text: '[purged] Go.' }, b] })
  expect(reviseTurns([a, b], [a, turn('b', 'b', true)], [])).toMatchObject({ keptCount: 1 })
  expect(reviseTurns([a, b, c], [a], [c])).toBeNull()
  expect(reviseTurns([a, b], [c, b], [])).toBeNull()
})
