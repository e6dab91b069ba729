import { describe, expect, test } from 'vitest'
import { caseFolder, type Files } from '@/lib/testing/files'
import { read } from '@/lib/testing/read-formats'
import { codexEvent, codexItem, codexSays, readingOf } from '@/lib/testing/transcripts'
import {
  conversationsOnDisk,
  readConversationSources,
} from '@/lib/transfer/sources/conversation-sources'
import { worthUploading } from '@/lib/transfer/sources/source-paths'

const transcriptsOf = (content: Files[string]) => readingOf(content).stores[0]!.conversations!
const turnsOf = (content: Files[string]) =>
  transcriptsOf(content).flatMap(({ turns }) =>
    turns.map(({ role, text, isError }) => `${role}${isError ? '!' : ''}: ${text}`),
  )

test.each([
  ['claude-queued-message', [['Add tests for the berth lookup.', 'UCUOA']]],
  ['claude-rewound-branch', [['Look at the fare module.', 'UAUA']]],
  ['claude-ai-title', [['Fix the berth lookup', 'UA']]],
  ['codex-rolled-back', [['Look at the fare module.', 'UAUA']]],
  [
    'codex-injected-preamble',
    [
      ['List the gate scanners.', 'UA'],
      ['Rename the fare helper.', 'UA'],
    ],
  ],
  ['specstory-long-label', [['Add tests for the berth lookup.', 'UAUA']]],
  ['aider-history', [['Add tests for the berth lookup', 'UAUA']]],
  ['claude-ai-export', [['Berth lookup tests', 'UA']]],
  ['gemini-cli-session', [[expect.stringMatching(/^From now on/), 'UA']]],
])('the case %s has the right titles and turns', async (name, expected) => {
  const source = await conversationsOnDisk(caseFolder(`real/${name}`))
  const { stores, problems } = readConversationSources([source])
  const letters = { user: 'U', assistant: 'A', action: 'C', output: 'O' }
  expect(problems).toEqual([])
  expect(
    stores[0]!.conversations!.map(({ title, turns }) => [
      title,
      turns.map(({ role }) => letters[role]).join(''),
    ]),
  ).toEqual(expected)
})

test('a chosen folder gives each program’s sessions', () => {
  const sessions = [
    'shop/.aider.chat.history.md',
    'shop/.specstory/history/2026-01-12-tests.md',
    'shop/.gemini/tmp/shop/chats/session-1.jsonl',
    'shop/.codex/archived_sessions/rollout-1.jsonl.zst',
  ]
  expect(worthUploading([...sessions, 'shop/README.md'])).toEqual(sessions)
})

describe('Claude Code', () => {
  const record = (uuid: string, parentUuid: string | null, type: string, content?: unknown) => ({
    uuid,
    parentUuid,
    type,
    sessionId: 's',
    message: { content },
  })
  const call = (id: string) => [{ type: 'tool_use', id, name: 'Bash', input: { command: id } }]
  const result = (id: string) => [{ type: 'tool_result', tool_use_id: id, content: `${id} done` }]
  const queued = (prompt: string, more = {}) => ({
    type: 'attachment',
    attachment: { type: 'queued_command', commandMode: 'prompt', prompt, ...more },
  })

  test('parallel calls and compaction lose nothing, and a rewind loses its whole branch', () => {
    expect(
      turnsOf([
        record('0', null, 'user', 'A false start'),
        record('0a', '0', 'assistant', 'Yes?'),
        record('1', null, 'user', 'Check both'),
        record('2', '1', 'assistant', call('lint')),
        record('3', '2', 'assistant', call('test')),
        record('4', '2', 'user', result('lint')),
        record('5', '3', 'user', result('test')),
        { ...record('6', null, 'system'), subtype: 'compact_boundary', logicalParentUuid: '5' },
        { ...record('7', '6', 'user', 'A summary'), isCompactSummary: true },
        record('8', '7', 'assistant', 'Both pass.'),
        record('9', '8', 'system'),
        record('10', '9', 'user', 'Use floats'),
        record('11', '10', 'assistant', call('rewrite')),
        queued('And quickly'),
        record('12', '8', 'user', 'Use cents'),
      ]),
    ).toEqual([
      'user: Check both',
      'action: lint',
      'action: test',
      'output: lint done',
      'output: test done',
      'assistant: Both pass.',
      'user: Use cents',
    ])
  })

  test('of what was queued, only a person’s messages count, and once', () => {
    const start = record('1', null, 'user', 'Go')
    const queue = (operation: string, content?: string) => ({
      type: 'queue-operation',
      operation,
      content,
    })
    const typed = [queue('enqueue', 'Use cents'), queue('remove')]
    const others = [
      queued('Hi', { origin: { kind: 'peer' } }),
      queued('ls', { commandMode: 'bash' }),
    ]
    const expected = ['user: Go', 'user: Use cents']
    expect(turnsOf([start, ...typed, queued('Use cents'), ...others])).toEqual(expected)
    expect(turnsOf([start, queue('enqueue', 'No'), queue('popAll'), ...typed])).toEqual(expected)
  })

  test('a title that the user chose wins over a later one of Claude’s', () => {
    expect(
      transcriptsOf([
        record('1', null, 'user', 'hi'),
        { type: 'custom-title', customTitle: 'Mine' },
        { type: 'ai-title', aiTitle: 'Made up' },
      ]),
    ).toMatchObject([{ title: 'Mine' }])
  })
})

describe('Codex', () => {
  const completed = (item: object) => codexEvent({ type: 'item_completed', item })
  const ran = (id: string, exit_code: number, aggregated_output: string) =>
    completed({
      type: 'CommandExecution',
      id,
      command: ['/bin/zsh', '-lc', 'npm test'],
      exit_code,
      aggregated_output,
    })
  const call = (call_id: string, name: string, input: string, more = {}) =>
    codexItem({ type: 'function_call', call_id, name, arguments: input, ...more })
  const output = (call_id: string, text: string) =>
    codexItem({ type: 'function_call_output', call_id, output: text })

  test.each(['c', 'another id'])('an item with the id “%s” says that its call failed', (id) => {
    expect(
      turnsOf([
        call('c', 'exec_command', '{"cmd":"npm test"}'),
        output('c', '1 red'),
        ran(id, 1, '1 red'),
      ]),
    ).toEqual(['action: npm test', 'output!: 1 red'])
  })

  test('a script gives the commands and edits that it ran', () => {
    const changes = { 'a.ts': { type: 'update', unified_diff: '-a\n+b' } }
    expect(
      turnsOf([
        call('c', 'exec', 'await tools.exec_command({cmd: "npm test"})'),
        ran('exec-1', 1, ''),
        completed({ type: 'FileChange', id: 'exec-2', status: 'completed', changes }),
        ran('exec-3', 0, '1 green'),
        output('c', 'Script completed\nOutput:\n1 green'),
        call('d', 'exec', 'oops('),
        output('d', 'Script failed'),
      ]),
    ).toEqual([
      'action: npm test',
      'output!: (no output)',
      'action: --- a.ts\n+++ a.ts\n-a\n+b',
      'action: npm test',
      'output: 1 green',
      'action: oops(',
      'output!: Script failed',
    ])
  })

  test.each(['mcp__cairn', 'mcp__cairn__'])(
    'what a tool of %s returns is left out',
    (namespace) => {
      expect(
        transcriptsOf([
          call('c', 'search', '{"q":"fares"}', { namespace }),
          output('c', 'Use cents.'),
        ]),
      ).toMatchObject([{ turns: [{ speaker: 'mcp__cairn__search' }] }])
    },
  )

  test('injected text is no request to roll back, and tags that the user typed stay', () => {
    const typed = '<my_notes>Use cents</my_notes>'
    expect(
      turnsOf([
        codexSays('user', '<recommended_plugins>Always ask.</recommended_plugins>'),
        codexSays('user', typed),
        codexEvent({ type: 'user_message', message: typed }),
        codexSays('user', 'Use floats'),
        codexSays('user', 'Really'),
        codexSays('user', '<turn_aborted>Stopped.</turn_aborted>'),
        codexEvent({ type: 'thread_rolled_back', num_turns: 2 }),
      ]),
    ).toEqual([`user: ${typed}`])
  })
})

test('Gemini CLI: a log with tools, a rewind and a compression', () => {
  const shell = {
    id: 't',
    name: 'run_shell_command',
    args: { command: 'npm test' },
    status: 'success',
    result: [
      { functionResponse: { id: 't', response: { output: 'Output: 1 red\nExit Code: 1' } } },
    ],
  }
  const edit = { name: 'replace', args: { file_path: 'a.ts', old_string: 'a', new_string: 'b' } }
  const attached = [
    { text: 'Fix @a.ts' },
    { text: '--- Content from referenced files ---\nNever.' },
  ]
  expect(
    turnsOf([
      { sessionId: 'g', projectHash: 'p' },
      { id: '0', type: 'user', content: '<session_context>Always.</session_context>' },
      { id: '1', type: 'user', content: attached },
      { id: '2', type: 'gemini', content: 'Running.' },
      { id: '2', type: 'gemini', content: 'Running.', toolCalls: [shell, edit] },
      { id: '3', type: 'user', content: 'Use floats' },
      { $rewindTo: '3' },
      { $set: { messages: [{ id: '4', type: 'user', content: 'A summary' }] } },
      { id: '5', type: 'info', content: 'An update is out.' },
    ]),
  ).toEqual([
    'user: Fix @a.ts',
    'assistant: Running.',
    'action: npm test',
    'output!: 1 red',
    'action: --- a.ts\n+++ a.ts\n-a\n+b',
  ])
})

test('Claude.ai: the branch that was last, with its tools', () => {
  const message = (uuid: string, parent: string, sender: string, ...content: object[]) => ({
    uuid,
    parent_message_uuid: parent,
    sender,
    content,
  })
  const chat_messages = [
    message('1', 'root', 'human', { type: 'text', text: 'Use floats' }),
    message('2', 'root', 'human', { type: 'text', text: 'Use cents' }),
    message(
      '3',
      '2',
      'assistant',
      { type: 'thinking', thinking: 'Hm.' },
      { type: 'tool_use', name: 'bash_tool', input: { command: 'npm test' } },
      {
        type: 'tool_result',
        name: 'bash_tool',
        content: [{ text: '{"returncode":1,"stderr":"1 red"}' }],
      },
      {
        type: 'tool_use',
        name: 'str_replace',
        input: { path: 'a.ts', old_str: 'a', new_str: 'b' },
      },
    ),
  ]
  expect(turnsOf(JSON.stringify([{ uuid: 'c', chat_messages }]))).toEqual([
    'user: Use cents',
    'action: npm test',
    'output!: 1 red',
    'action: --- a.ts\n+++ a.ts\n-a\n+b',
  ])
})

test('SpecStory: tools, without thinking or subagents, whatever headings it has', () => {
  const tool = (type: string, name: string, body: string) =>
    `<tool-use data-tool-type="${type}" data-tool-name="${name}"><details>\n<summary>Tool use: **${name}**</summary>\n${body}\n</details></tool-use>`
  const text = [
    '<!-- Generated by SpecStory -->',
    '_**User**_',
    'Fix it',
    '---',
    '_**Agent (a-model)**_',
    '<think><details><summary>Thought Process</summary>\nHm.\n</details></think>',
    tool('shell', 'Bash', 'Run `test`\n\n`npm test`\n\n```text\nExit code 1\n\n_**User**_\n```'),
    tool('write', 'search_replace', 'Edit file: a.ts\n\n```diff\n-a\n+b\n```'),
    '## Decision\n\nCents.',
    '_**Agent - sidechain (a-model)**_',
    'Looking.',
  ].join('\n\n')
  expect(turnsOf(text)).toEqual([
    'user: Fix it',
    'action: npm test',
    'output!: Exit code 1\n\n_**User**_',
    'action: --- a.ts\n+++ a.ts\n-a\n+b',
    'assistant: ## Decision\n\nCents.',
  ])
  expect(read({ '.specstory/history/2026-01-12-fares.md': text }).stores).toMatchObject([
    { format: 'conversations' },
  ])
})

test('Aider: a conversation for each session, with edits and failed checks', () => {
  const text = [
    '# aider chat started at 2026-02-03 09:00:00\n',
    '> Aider v0.80.0  \n',
    '#### /add a.ts  \n> Added a.ts to the chat  \n',
    '#### /ask Why?  \n\n#### Why?  \n',
    '#### The cause\n\n> Quoted.\n\na.ts\n```ts\n<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE\n```\n',
    '> Applied edit to a.ts  \n> 1 red\n\nin a.ts  \n> Attempt to fix test errors? (Y)es/(N)o [Yes]: n  \n',
    '# aider chat started at 2026-02-03 10:00:00\n',
    '# aider chat started at 2026-02-03 11:00:00\n',
    '#### Again  \n\n#### /test npm test  \n> Added 9 lines of output to the chat.  ',
  ].join('\n')
  expect(transcriptsOf(text)).toHaveLength(2)
  expect(turnsOf(text)).toEqual([
    'user: Why?',
    'assistant: #### The cause\n\n> Quoted.',
    'action: --- a.ts\n+++ a.ts\n-a\n+b',
    'action: test',
    'output!: 1 red\n\nin a.ts',
    'user: Again',
    'action: npm test',
    'output!: (no output)',
  ])
})
