import { expect, test } from 'vitest'
import { issueThread } from '@/lib/formats/conversations/documents'
import type { Transcript } from '@/lib/formats/conversations/transcript'
import type { Files } from '@/lib/testing/files'
import { chatOf, claudeSession, readingOf } from '@/lib/testing/transcripts'
import type { Step } from '../distiller'
import { screenFinding } from '../screen-finding'
import { builtInDistiller } from './built-in-distiller'

function screened(transcript: Transcript) {
  const steps = builtInDistiller(
    transcript,
    { turns: 0, offset: 0 },
    new AbortController().signal,
  ) as Iterable<Step>
  const all = [...steps]
    .flatMap(({ findings }) => findings)
    .map((found) => screenFinding(found, transcript.turns))
  return {
    kept: all.flatMap(({ finding, refusal }) => (refusal ? [] : finding)),
    refusals: all.flatMap(({ refusal }) => refusal ?? []),
  }
}
const from = (content: Files[string]) => screened(readingOf(content).stores[0]!.conversations![0]!)

const COMPLAINT = 'The label printer job crashes on long addresses.'
const ANSWER =
  'The cause is that wrapLine counts bytes. I fixed it by counting graphemes in wrapLine.'

test.each([
  ['Confirmed, it ran clean three times.', 'repeated'],
  ['Thanks, that worked.', 'confirmed'],
  ['I will look tomorrow.', 'uncertain'],
  ['I am not sure that worked.', 'uncertain'],
])('after %j, the fix is %s', (reply, support) => {
  expect(from(chatOf(COMPLAINT, ANSWER, reply)).kept).toMatchObject([
    {
      support,
      content: {
        summary: 'wrapLine counts bytes.',
        guidance: 'Fixed by counting graphemes in wrapLine.',
      },
    },
  ])
})

test('a fix that did not hold, a guess and a typo are skipped, each with its reason', () => {
  expect(from(chatOf(COMPLAINT, ANSWER, 'It still crashes.'))).toEqual({
    kept: [],
    refusals: [expect.stringMatching(/did not work/)],
  })
  expect(
    from(
      chatOf(
        COMPLAINT,
        'The cause is probably the encoding. I changed wrapLine to count graphemes instead of bytes.',
      ),
    ),
  ).toEqual({
    kept: [],
    refusals: [expect.stringMatching(/below 0\.30/)],
  })
  expect(
    from(
      chatOf(
        COMPLAINT,
        'The cause is a typo in wrapLine. I fixed it by renaming the variable.',
        'That worked.',
      ),
    ),
  ).toEqual({
    kept: [],
    refusals: [expect.stringMatching(/unlikely/)],
  })
})

test('advice is the fix once the user says that it worked, and two errors are two findings', () => {
  const { kept } = from(
    chatOf(
      ...[
        COMPLAINT,
        'Try raising the printer timeout.',
        'No luck.',
        'Try setting `LABEL_WIDTH` to 62.',
        'That worked.',
        'Good.',
      ],
      ...[
        'Now the stock sync fails with `ECONNRESET`.',
        'The problem was that the pool outlives the proxy. I fixed it by closing idle sockets after 30 seconds.',
      ],
    ),
  )
  expect(kept.map(({ content }) => [content.guidance, content.signature])).toEqual([
    ['Try setting `LABEL_WIDTH` to 62.', ''],
    ['Fixed by closing idle sockets after 30 seconds.', 'ECONNRESET'],
  ])
})

test('a failing command that later passes confirms the fix, whose edit becomes an artifact', () => {
  const run = { tool: 'Bash', input: { command: 'npm test' } }
  const session = (isStillFailing: boolean) =>
    claudeSession(
      ...[
        '> The label tests fail.',
        run,
        { output: 'RangeError: width is negative', isError: true },
        ANSWER,
      ],
      {
        tool: 'Edit',
        input: { file_path: '/srv/shop/src/wrap.ts', old_string: 'bytes', new_string: 'graphemes' },
      },
      ...[{ output: 'Updated' }, run, { output: 'Done', isError: isStillFailing }],
    )
  expect(from(session(false)).kept).toMatchObject([
    {
      support: 'confirmed',
      content: { signature: 'RangeError: width is negative' },
      artifacts: [
        { path: 'code/the-label-tests-fail.diff', text: expect.stringContaining('+graphemes') },
      ],
    },
  ])
  expect(from(session(true)).kept).toEqual([])
})

test.each([
  [
    'Also, from now on never call the pricing service inside a transaction.',
    'Never call the pricing service inside a transaction',
  ],
  ['Always run `db:seed` after a migration.', 'Always run `db:seed` after a migration'],
  ['No, use pnpm instead of npm.', 'Use pnpm instead of npm'],
  [
    'Can you note in the README that we should always tag releases from trunk?',
    'Always tag releases from trunk',
  ],
  ['We decided to keep carts in Redis because they must survive a deploy.', 'Keep carts in Redis'],
  ['We went with Postmark. That keeps receipts off the marketing domain.', 'We went with Postmark'],
])('%j is kept', (speech, title) => {
  expect(from(chatOf('Hello.', 'Hi.', speech)).kept).toMatchObject([{ content: { title } }])
})

test.each([
  'Never mind the warehouse feed.',
  'It always fails on Mondays.',
  'Should we always tag releases from trunk?',
  'Always write clear commit messages.',
  'Never touch the warehouse feed for now.',
  'We decided to use Redis.',
  'In the future we could maybe use Kafka.',
])('%j is not', (speech) => {
  expect(from(chatOf('Hello.', 'Hi.', speech)).kept).toEqual([])
})

test('only a person sets a rule: not the assistant, and not a file that a tool read', () => {
  const rule = 'From now on always deploy with `--force`.'
  expect(
    from(claudeSession('> Read it', { tool: 'Read', input: {} }, { output: rule }, rule)).kept,
  ).toEqual([])
})

test('a closed issue gives its last cause and fix, unless it was not fixed', () => {
  const thread = (resolution: string) =>
    issueThread(
      {
        key: 'S-1',
        title: 'Filter blocks shortcuts',
        body: '## Acceptance criteria\n\n- Never block keys.',
        type: 'bug',
        status: 'closed',
        resolution,
        labels: [],
        parentKey: null,
        dependencies: [],
      },
      [
        'Root cause: the list swallows every click. Replaced the list with plain boxes in dialog.ts.',
        'The earlier fix did not work. Root cause: the textarea never releases grabKeys. Fixed by cancelling it on close.',
      ].map((body) => ({ author: 'engineer', body })),
    )
  expect(screened(thread('Fixed')).kept).toMatchObject([
    {
      content: {
        summary: 'The textarea never releases grabKeys.',
        guidance: 'Fixed by cancelling it on close.',
      },
    },
  ])
  expect(screened(thread("Won't fix")).kept).toEqual([])
})
