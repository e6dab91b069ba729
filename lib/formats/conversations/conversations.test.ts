import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { bytesOf, hasShared, sharedPath, type Files } from '@/lib/testing/files'
import { chatOf, claudeSession, codexSays, readingOf } from '@/lib/testing/transcripts'
import {
  conversationsOnDisk,
  readConversationSources,
} from '@/lib/transfer/sources/conversation-sources'

const transcriptsOf = (content: Files[string], name?: string) =>
  readingOf(content, name).stores[0]?.conversations ?? []
const turnsOf = (content: Files[string], name?: string) =>
  transcriptsOf(content, name)[0]!.turns.map(
    ({ role, text, isError }) => `${role}${isError ? '!' : ''}: ${text}`,
  )

const codexLine = (type: string, payload: object) => ({
  timestamp: '2026-01-15T10:00:00Z',
  type,
  payload,
})
const CODEX = [
  codexLine('session_meta', { id: 'r1' }),
  codexSays('developer', 'Sandbox rules'),
  codexSays('user', '# AGENTS.md instructions for /srv/shop\n\nAlways use tabs.'),
  codexSays('user', '<environment_context>\n<cwd>/srv/shop</cwd>\n</environment_context>'),
  codexSays('user', 'Run the tests'),
  codexLine('event_msg', { type: 'user_message', message: 'Run the tests' }),
  codexLine('response_item', {
    type: 'function_call',
    name: 'shell',
    call_id: 'c',
    arguments: '{"cmd":"npm test"}',
  }),
  codexLine('response_item', {
    type: 'function_call_output',
    call_id: 'c',
    output: 'Chunk ID: 1\nProcess exited with code 1\nOutput:\n\u001b[31m1 failed\u001b[0m',
  }),
  codexLine('a_future_type', {}),
  codexSays('assistant', 'One fails.'),
]

const node = (parent: string | null, role: string, text: string) => ({
  parent,
  message: { author: { role }, content: { content_type: 'text', parts: [text] } },
})
const CHATGPT = {
  title: 'Totals',
  conversation_id: 'g1',
  current_node: 'c',
  mapping: {
    root: { parent: null, message: null },
    a: node('root', 'user', 'Why is it off by one?'),
    c: node('a', 'assistant', 'Rounding.'),
    b: node('a', 'assistant', 'An answer that was regenerated.'),
  },
}

const CLAUDE = claudeSession(
  '> Fix it<system-reminder>Never mention this.</system-reminder>',
  { tool: 'Edit', input: { file_path: '/srv/shop/src/a.ts', old_string: 'a', new_string: 'b' } },
  { output: '     1→b' },
  'Done.',
  '> <command-name>/exit</command-name>\n<command-args></command-args>',
)

test('Claude Code: boilerplate, subagents and repeated records are left out', () => {
  const extras = [
    { ...CLAUDE[0]!, uuid: 'meta', isMeta: true },
    { ...CLAUDE[0]!, uuid: 'side', isSidechain: true },
    { type: 'progress' },
  ]
  expect(turnsOf([...CLAUDE, ...extras, ...CLAUDE])).toEqual([
    'user: Fix it',
    'action: --- src/a.ts\n+++ src/a.ts\n-a\n+b',
    'output: b',
    'assistant: Done.',
  ])
})

test('the unfinished last line of a live session is named, and the rest is read', () => {
  const { problems, stores } = readingOf(`${bytesOf(CLAUDE)}{"type":"user","mess`, 'live.jsonl')
  expect(problems).toMatchObject([{ file: 'live.jsonl', line: 6, severity: 'warning' }])
  expect(stores[0]!.conversations![0]!.turns).toHaveLength(4)
})

test('Codex: speech counts once, and injected messages not at all', () => {
  expect(turnsOf(CODEX)).toEqual([
    'user: Run the tests',
    'action: npm test',
    'output!: 1 failed',
    'assistant: One fails.',
  ])
})

test('ChatGPT: the shown branch, of one conversation or of an export', () => {
  expect(turnsOf(CHATGPT)).toEqual(['user: Why is it off by one?', 'assistant: Rounding.'])
  const exported = JSON.stringify([
    CHATGPT,
    { title: 'No messages' },
    { ...CHATGPT, conversation_id: 'g2' },
  ])
  expect(transcriptsOf(exported).map(({ sourceId }) => sourceId)).toEqual(['g1', 'g2'])
  expect(readingOf(exported).problems).toMatchObject([
    { message: expect.stringMatching(/mapping/) },
  ])
})

test.each([
  'User: Why?\nAssistant: Note: rounding.',
  '**Human**: Why?\n\n**Claude**: Note: rounding.',
  '# Totals\n\n## User\n\nWhy?\n\n---\n\n## Assistant\n\nNote: rounding.',
  '**User**\n\nWhy?\n\n**Copilot**\n\nNote: rounding.',
  'You said:\nWhy?\nChatGPT said:\nNote: rounding.',
  'System: Be brief.\n[10:02] USER: Why?\n[10:03] AI: Note: rounding.',
])('chat written as %j', (text) => {
  expect(turnsOf(text)).toEqual(['user: Why?', 'assistant: Note: rounding.'])
})

test('people take turns by name, and a label inside a code fence starts no turn', () => {
  const [{ turns }] = transcriptsOf(
    'lead: Why?\nengineer: See\n```\nlead: x\n```\nlead: Thanks.',
  ) as [never]
  expect(turns).toMatchObject([{ speaker: 'lead' }, { speaker: 'engineer' }, { speaker: 'lead' }])
  expect(transcriptsOf('Problem: It fails.\nFix: Sort the ids.')).toMatchObject([
    { format: 'notes' },
  ])
  expect(transcriptsOf('## Model\n\nOrders.\n\n## User\n\nHas many.')).toMatchObject([
    { format: 'notes' },
  ])
  expect(transcriptsOf('# Payments retrospective\n\nText')).toMatchObject([
    { format: 'retrospective' },
  ])
})

test.each([
  '# Knowledge Brief for 71\n\n## Relevant Patterns (Apply These)\n\n1. **Lock** — Always lock.\n\n## Recommendations\n\n- Apply "Lock" (K001)',
  '> # Knowledge Brief for 71\n> \n> ## Known Errors (Avoid These)\n> 1. **Lock** — Always lock.',
  'Knowledge Brief for 71\nRelevant Patterns (Apply These)\nLock — Always lock.',
  '<!-- cairn:brief -->\nAlways lock.\n<!-- /cairn:brief -->',
  '- **Lock** (K001, pattern, score 0.512) — Always lock.',
])('our own output is left out, and the words after it stay: %j', (output) => {
  const [first] = turnsOf(chatOf(`Before.\n\n${output}\n\nAfter.`, 'Yes.'))
  expect(first).toMatch(/^user: Before\.\s+After\.$/)
})

test('only closed issues with comments are conversations', () => {
  const item = (id: string, status: string) => ({
    type: 'workitem',
    data: { id, title: id, status, description: 'Broken' },
  })
  const comment = (id: string, workItemId: string) => ({
    type: 'comment',
    data: { id, workItemId, comment: 'Fixed', author: 'engineer' },
  })
  const log = [
    item('W-1', 'completed'),
    item('W-2', 'open'),
    item('W-3', 'completed'),
    comment('a', 'W-1'),
    comment('b', 'W-1'),
    comment('c', 'W-2'),
  ]
  expect(transcriptsOf(log, 'worklog-data.jsonl')).toMatchObject([
    { sourceId: 'W-1', turns: [{ text: 'W-1\n\nBroken' }, { text: 'Fixed' }] },
  ])
})

test.each([
  ['', /empty/],
  ['{"name": "shop"}', /no conversation/],
  [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 1, 2]), /not a text file/],
])('%j is refused with its cause', (content, message) => {
  expect(readingOf(content, 'upload')).toMatchObject({
    stores: [],
    problems: [{ severity: 'error', message: expect.stringMatching(message) }],
  })
})

test('a damaged transcript gives turns or a named problem, and never a crash', () => {
  const files = [CLAUDE, CODEX, CHATGPT].map((content) => bytesOf(content).toString())
  const noise = fc.constantFrom('null', '[]', '{}', '7', '""', '"\\u0000"', '[null]', '{"text":7}')
  fc.assert(
    fc.property(fc.constantFrom(...files), fc.nat(), noise, (text, at, value) => {
      const values = [...text.matchAll(/(?<=:\s?)(?:"[^"\\]*"|null|\[[^[\]]*\]|\{[^{}]*\})/g)]
      const { index, 0: old } = values[at % values.length]!
      const { stores, problems } = readingOf(
        text.slice(0, index) + value + text.slice(index + old.length),
        'a.jsonl',
      )
      expect(stores.length + problems.length).toBeGreaterThan(0)
      expect(JSON.stringify(stores)).not.toMatch(/\\u0000/)
    }),
    { seed: 6, numRuns: 600 },
  )
})

describe.skipIf(!hasShared)('real transcripts', () => {
  // A letter for each turn: User, Assistant, a tool's Call and its Output.
  test.each([
    ['claude-code', ['UCOCOCOCOA', 'UCOACOACOCOACOA', 'UCOACOA']],
    ['codex', ['UCOCOCOA', 'UA', 'UA']],
    ['chatgpt', ['UOA', 'UCOA'.repeat(7), 'UAUA', 'UCOCOOOA']],
  ])('%s has the right turns', async (folder, expected) => {
    const { stores, problems } = readConversationSources([
      await conversationsOnDisk(sharedPath(`samples/${folder}`)),
    ])
    const letters = { user: 'U', assistant: 'A', action: 'C', output: 'O' }
    expect(problems).toEqual([])
    expect(
      stores[0]!.conversations!.map(({ turns }) => turns.map(({ role }) => letters[role]).join('')),
    ).toEqual(expected)
  })
})
