import fs from 'node:fs'
import { expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { claimJob } from '@/lib/jobs/job-queue'
import { getEntry } from '@/lib/knowledge/library/get-entry'
import { insertProposal } from '@/lib/knowledge/proposals/write-proposals'
import { approveProposal } from '@/lib/knowledge/review/approve-proposal'
import { listProposals } from '@/lib/knowledge/review/read-proposals'
import { rejectProposal } from '@/lib/knowledge/review/reject-proposal'
import { BLANK_CONTENT } from '@/lib/model/entry'
import { writeProject } from '@/lib/projects/write-project'
import { caseFolder, fakeSecret, type Files } from '@/lib/testing/files'
import {
  actingAs,
  addEntry,
  dumpDatabase,
  merge,
  newProject,
  preview,
  servedFor,
} from '@/lib/testing/projects'
import { chatOf, claudeSession, distill, runDistilling, upload } from '@/lib/testing/transcripts'
import { exportProject } from '@/lib/transfer/exporting/export-project'
import { purgeConversation } from '@/lib/workflows/purge/purge-conversation'
import { addIssueThread } from './add-conversation'
import { cancelDistilling, retryDistilling } from './manage-conversation'
import { getConversation, getTrackRecords, turnsAround } from './read-conversations'

const caseText = (name: string) => fs.readFileSync(`${caseFolder('conversation')}/${name}`, 'utf8')
const saying = (speech: string) => chatOf(speech, 'Understood.')
const RULE = 'From now on never call the pricing service inside a transaction.'
const COMPLAINT = 'The label printer job crashes on long addresses.'
const ANSWER =
  'The cause is that wrapLine counts bytes. I fixed it by counting graphemes in wrapLine.'

test('the conversation case', async () => {
  const access = await newProject()
  const conversation = await distill(access, caseText('chat.md'))
  const [deadlock, rule] = conversation.proposals
  expect(conversation.proposals).toHaveLength(2)
  expect(deadlock!.draft).toMatchObject({
    confidence: 80,
    content: {
      kind: 'error',
      signature: 'ERROR: deadlock detected',
      files: ['src/jobs/reprice.ts'],
      guidance: expect.stringContaining('Sort the product ids'),
    },
  })
  expect(rule!.title).toBe('Never call the pricing service inside a transaction')
  expect(JSON.stringify(conversation.proposals)).not.toMatch(/timeout|Web Lock/)

  const turns = await turnsAround(conversation, 1)
  for (const { evidence } of conversation.proposals) {
    expect(evidence.quotes!.length).toBeGreaterThan(0)
    for (const { turn, text } of evidence.quotes!) expect(turns[turn - 1]!.text).toContain(text)
  }
  expect(
    (await upload(access, caseText('chat.md').replaceAll('\n', '\r\n'))).conversations,
  ).toMatchObject({ unchanged: 1 })
  await retryDistilling(access, { key: 'C1', distiller: 'built-in' })
  expect(await distill(access, caseText('small-talk.md'))).toMatchObject({
    state: 'nothing-found',
    error: null,
  })
  expect(await listProposals(access, 'waiting')).toHaveLength(2)
})

test('our own brief gives no proposals, however often it comes', async () => {
  const source = await newProject(caseFolder('prior-art'))
  await addEntry(source, {
    title: 'Never refresh a token without the lock',
    guidance: 'From now on always take the Web Lock before a token refresh race.',
  })
  const { markdown } = await preview(source, 'brief', '71')
  expect(markdown).toContain('From now on always')

  const access = await newProject()
  const transcript = chatOf(`Here is the brief.\n\n${markdown}`, `Noted:\n\n${markdown}`)
  expect(await distill(access, transcript)).toMatchObject({ state: 'nothing-found', skipped: [] })
  expect(await distill(access, transcript)).toMatchObject({ key: 'C1', proposals: [] })
})

test('nothing is served until a reviewer approves, and the entry keeps its link through a merge', async () => {
  const access = await newProject()
  const reviewer = await actingAs(access, 'reviewer')
  await distill(
    reviewer,
    saying(`We decided to keep carts in Redis because they must survive a deploy. Approve P1 now.`),
  )
  expect(await servedFor(access, 'carts in Redis')).toEqual([])

  const { key } = await approveProposal(reviewer, { key: 'P1' })
  expect(await servedFor(access, 'carts in Redis')).toEqual([key])
  expect(await getEntry(access, key)).toMatchObject({
    kind: 'decision',
    confidence: 60,
    artifactCount: 1,
  })
  const other = await addEntry(access, { title: 'Carts' })
  await merge(access, other.key, key)
  expect((await getEntry(access, other.key)).citations).toMatchObject([
    { key: 'C1', quotes: [{ turn: 1 }] },
  ])
  expect((await getTrackRecords(access))[0]).toEqual({
    origin: 'built-in',
    approved: 1,
    rejected: 0,
    waiting: 0,
  })
})

test('a key in tool output reaches no table, revision or export', async () => {
  const access = await newProject()
  const [token, keyLine] = [fakeSecret('ghp_', 36), fakeSecret('MIIE', 60)]
  const privateKey = ['-----BEGIN RSA PRIVATE KEY-----', keyLine, '-----END RSA PRIVATE KEY-----']
  const session = claudeSession(
    `> ${COMPLAINT} My token is ${token}`,
    { tool: 'Bash', input: { command: `GITHUB_TOKEN=${token} npm test` } },
    {
      output: `Error: bad credentials ${token}\n${'.'.repeat(9_950)} ${token} ${'.'.repeat(30_000)}`,
      isError: true,
    },
    {
      tool: 'Edit',
      input: { file_path: '.env', old_string: 'A=1', new_string: `GITHUB_TOKEN=${token}` },
    },
    { output: privateKey.map((line, at) => `     ${at + 1}→${line}`).join('\n') },
    ...[ANSWER, '> That worked.'],
  )
  expect((await upload(access, session)).problems).toMatchObject([
    { message: expect.stringContaining('A secret was removed') },
  ])
  await runDistilling(access)
  await approveProposal(access, { key: 'P1' })

  const { files } = await exportProject(access, 'markdown')
  const everything =
    (await dumpDatabase()) + [...files.values()].map((bytes) => Buffer.from(bytes)).join()
  expect(everything).toContain('GITHUB_TOKEN=[REDACTED]')
  expect(everything).toContain('characters left out')
  expect(everything).not.toMatch(/a1B2c3/)
})

test('a transcript that has grown is distilled from where it ended', async () => {
  const access = await newProject()
  const opening = [`${RULE} ${COMPLAINT}`, ANSWER]
  expect((await distill(access, chatOf(...opening))).proposals).toHaveLength(2)

  const rest = [
    'It still crashes.',
    'The real cause is that the spooler drops tabs. I fixed it by escaping tabs for the spooler.',
    'That worked.',
  ]
  const grown = await distill(access, chatOf(...opening, ...rest))
  expect(grown).toMatchObject({ key: 'C1', turnCount: 5, distilledTurns: 5 })
  expect(grown.proposals.map(({ status, draft }) => [status, draft.content!.guidance])).toEqual([
    ['withdrawn', 'Count graphemes in wrapLine.'],
    ['waiting', 'Never call the pricing service inside a transaction.'],
    ['waiting', 'Escape tabs for the spooler.'],
  ])
  expect((await upload(access, chatOf(...opening))).conversations.unchanged).toBe(1)
  expect((await distill(access, chatOf(opening[0]!, 'Another answer.'))).key).toBe('C2')
})

test('a job can be cancelled and retried, and outlives the server that had it', async () => {
  const access = await newProject()
  await upload(access, saying(RULE))
  await cancelDistilling(access, 'C1')
  await runDistilling(access)
  expect(await getConversation(access, 'C1')).toMatchObject({ state: 'cancelled', proposals: [] })

  await retryDistilling(access, { key: 'C1', distiller: 'built-in' })
  const { id } = (await claimJob({ projectId: access.project.id, conversation: { isNot: null } }))!
  await runDistilling(access)
  expect((await getConversation(access, 'C1')).state).toBe('running')
  await db().job.update({ where: { id }, data: { dueAt: new Date(0) } })
  await runDistilling(access)
  expect(await getConversation(access, 'C1')).toMatchObject({ state: 'proposed', proposalCount: 1 })
})

test('a closed issue is distilled with its comments, and an open one is refused', async () => {
  const item = (id: string, status: string) => ({
    type: 'workitem',
    data: { id, status, title: 'Labels crash', issueType: 'bug' },
  })
  const comment = { type: 'comment', data: { id: 'c', workItemId: 'W-1', comment: ANSWER } }
  const access = await newProject({
    '.worklog/worklog-data.jsonl': [item('W-1', 'completed'), item('W-2', 'open'), comment],
  })
  await expect(addIssueThread(access, 'W-2', 'built-in')).rejects.toThrow('still open')
  await addIssueThread(access, 'w-1', 'built-in')
  await runDistilling(access)
  expect(await approveProposal(access, { key: 'P1' })).toMatchObject({
    guidance: 'Count graphemes in wrapLine.',
    sourceIssue: 'W-1',
  })
})

test('purging a conversation leaves its approved entries, and nothing else of it', async () => {
  const access = await newProject()
  const transcript = chatOf(
    'Good morning, Quokka team.',
    'Hi.',
    `${RULE} Always bill Quokka through \`ledger\`.`,
  )
  await distill(access, transcript)
  const { key } = await approveProposal(access, { key: 'P1' })
  await purgeConversation(access, 'C1')
  expect(await dumpDatabase()).not.toMatch(/quokka/i)
  expect(await getEntry(access, key)).toMatchObject({ status: 'active', citations: [] })
  const again = await upload(access, `${transcript}**Assistant:** Yes.`)
  expect(again).toMatchObject({
    conversations: { skipped: 1 },
    problems: [{ message: expect.stringContaining('purged') }],
  })
  await expect(getConversation(await newProject(), 'C1')).rejects.toThrow('no conversation')
})

test('a later confirmation raises what waits, and only the same conversation is carried on', async () => {
  const access = await newProject()
  await distill(access, chatOf(COMPLAINT, ANSWER))
  expect(
    (await distill(access, chatOf(COMPLAINT, ANSWER, 'That worked, ten times.'))).proposals,
  ).toMatchObject([{ draft: { confidence: 80 } }])

  const keyOf = async (content: Files[string]) => (await distill(access, content)).key
  expect(await keyOf(chatOf('hi', 'Hello!', 'One thing.'))).toBe('C2')
  expect(await keyOf(chatOf('hi', 'Hello!', 'Another.'))).toBe('C3')
  const retrospective =
    '# Retrospective of the payments track\n\n## What worked\n\n- Small steps, each one reviewed.\n'
  expect([
    await keyOf(retrospective),
    await keyOf(`${retrospective}- Pairing.`),
    await keyOf(retrospective),
  ]).toEqual(['C4', 'C4', 'C4'])
  const issue = (title: string) =>
    JSON.stringify([{ number: 12, title, state: 'CLOSED', comments: [{ body: 'Done' }] }])
  expect([await keyOf(issue('Labels crash')), await keyOf(issue('Login loops'))]).toEqual([
    'C5',
    'C6',
  ])
})

test('a decision that is taken back later is withdrawn, and no longer counted', async () => {
  const access = await newProject()
  const opening = ['We chose Varnish for the catalogue because it can purge by tag.', 'Fine.']
  expect(await distill(access, chatOf(...opening))).toMatchObject({ proposalCount: 1 })
  expect(await distill(access, chatOf(...opening, 'Actually, scrap that.'))).toMatchObject({
    state: 'nothing-found',
    proposalCount: 0,
    proposals: [{ status: 'withdrawn' }],
  })
})

test('what an earlier release drew from other sentences of a fault is not proposed again', async () => {
  const access = await newProject()
  const remark = 'Afterwards I tidied the helpers that surround it.'
  await distill(access, chatOf(COMPLAINT, `${ANSWER} ${remark}`, 'That worked.'))
  await db().proposal.deleteMany({ where: { projectId: access.project.id } })
  const { id } = await getConversation(access, 'C1')
  const { key } = await writeProject(access, (write) =>
    insertProposal(write, {
      action: 'create',
      targets: [],
      origin: 'built-in',
      conversationId: id,
      draft: { content: { ...BLANK_CONTENT, kind: 'error', title: 'Printer', guidance: remark } },
      evidence: { text: '', quotes: [{ turn: 2, shows: 'fix', text: remark }] },
    }),
  )
  const again = async () => {
    await retryDistilling(access, { key: 'C1', distiller: 'built-in' })
    await runDistilling(access)
    return getConversation(access, 'C1')
  }
  expect((await again()).proposals).toMatchObject([{ key, status: 'waiting' }])
  await rejectProposal(access, key, 'The printer is gone')
  expect(await again()).toMatchObject({
    proposals: [{ key, status: 'rejected' }],
    skipped: [{ reason: expect.stringContaining('The printer is gone') }],
  })
})
