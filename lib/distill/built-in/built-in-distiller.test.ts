import { expect, test } from 'vitest'
import { issueThread } from '@/lib/formats/conversations/documents'
import { findingsIn as from, findingsOfTranscript as checked } from '@/lib/testing/findings'
import { chatOf, claudeSession } from '@/lib/testing/transcripts'

const COMPLAINT = 'The label printer job crashes on long addresses.'
const ANSWER =
  'The cause is that wrapLine counts bytes. I fixed it by counting graphemes in wrapLine.'

test.each([
  ['Confirmed, it ran clean three times.', 'repeated'],
  ['Thanks, that worked.', 'confirmed'],
  ['I will look tomorrow.', 'uncertain'],
  ['I am not sure that worked.', 'uncertain'],
])('after %j, the fix is %s', async (reply, support) => {
  expect((await from(chatOf(COMPLAINT, ANSWER, reply))).kept).toMatchObject([
    {
      support,
      content: {
        summary: 'wrapLine counts bytes.',
        guidance: 'Count graphemes in wrapLine.',
      },
    },
  ])
})

test('a fix that did not hold, a guess and a typo are skipped, each with its reason', async () => {
  expect(await from(chatOf(COMPLAINT, ANSWER, 'It still crashes.'))).toEqual({
    kept: [],
    refusals: [expect.stringMatching(/did not work/)],
  })
  expect(
    await from(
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
    await from(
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

test('advice is the fix once the user says that it worked, and two errors are two findings', async () => {
  const { kept } = await from(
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
    ['Set `LABEL_WIDTH` to 62.', ''],
    ['Close idle sockets after 30 seconds.', 'ECONNRESET'],
  ])
})

test('a failing command that later passes confirms the fix, whose edit becomes an artifact', async () => {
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
  expect((await from(session(false))).kept).toMatchObject([
    {
      support: 'confirmed',
      content: { signature: 'RangeError: width is negative' },
      artifacts: [
        {
          path: 'code/the-label-tests-fail-because-wrapline-counts-bytes.diff',
          text: expect.stringContaining('+graphemes'),
        },
      ],
    },
  ])
  expect((await from(session(true))).kept).toEqual([])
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
])('%j is kept', async (speech, title) => {
  expect((await from(chatOf('Hello.', 'Hi.', speech))).kept).toMatchObject([{ content: { title } }])
})

test.each([
  'Never mind the warehouse feed.',
  'It always fails on Mondays.',
  'Should we always tag releases from trunk?',
  'Always write clear commit messages.',
  'Never touch the warehouse feed for now.',
  'We decided to use Redis.',
  'In the future we could maybe use Kafka.',
])('%j is not', async (speech) => {
  expect((await from(chatOf('Hello.', 'Hi.', speech))).kept).toEqual([])
})

test('only a person sets a rule: not the assistant, and not a file that a tool read', async () => {
  const rule = 'From now on always deploy with `--force`.'
  expect(
    (await from(claudeSession('> Read it', { tool: 'Read', input: {} }, { output: rule }, rule)))
      .kept,
  ).toEqual([])
})

test('a closed issue gives its last cause and fix, unless it was not fixed', async () => {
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
  expect((await checked(thread('Fixed'))).kept).toMatchObject([
    {
      content: {
        summary: 'The textarea never releases grabKeys.',
        guidance: 'The textarea never releases grabKeys. Cancel it on close.',
      },
    },
  ])
  expect((await checked(thread("Won't fix"))).kept).toEqual([])
})

const titlesAndFixes = async (...speeches: string[]) =>
  (await from(chatOf(...speeches))).kept.map(({ content }) => [content.title, content.guidance])
const FIRST_FAULT = [
  `${COMPLAINT.slice(0, -1)} because wrapLine counts bytes`,
  'Count graphemes in wrapLine.',
]

test.each([
  'That worked. Another thing: vouchers lose their pennies.',
  'That worked. Vouchers lose their pennies.',
  'Separately, vouchers lose their pennies.',
])('after %j, each fault keeps its own fix', async (reply) => {
  const answer = 'That is because toPounds truncates. I changed toPounds to round half up.'
  expect(
    await titlesAndFixes(COMPLAINT, ANSWER, reply, answer, 'The totals are correct now.'),
  ).toEqual([
    FIRST_FAULT,
    ['Vouchers lose their pennies because toPounds truncates', 'Change toPounds to round half up.'],
  ])
})

test('other work does not become the fix, and a relapse still reaches back past it', async () => {
  const work = ['That worked. Give the list a filter.', 'I fixed it by adding a `status` filter.']
  expect(await titlesAndFixes(COMPLAINT, ANSWER, ...work)).toEqual([FIRST_FAULT])
  expect(await titlesAndFixes(COMPLAINT, ANSWER, ...work, 'I spoke too soon.')).toEqual([])
  expect(await titlesAndFixes(`${COMPLAINT} One more thing: be brief.`, ANSWER)).toEqual([
    FIRST_FAULT,
  ])
})

test.each([
  ['That did it.', 'confirmed'],
  ['Just one label now.', 'confirmed'],
  ['Stable four days running.', 'repeated'],
  ['Green on my laptop, but not on CI.', undefined],
  ['Thanks, trying it now.', undefined],
])('after %j, advice with no cause is %s', async (reply, support) => {
  const { kept } = await from(chatOf(COMPLAINT, 'Set `LABEL_WIDTH=62` in the worker.', reply))
  expect(kept[0]?.support).toBe(support)
})

test.each([
  'nah, same result.',
  'Redeployed, no joy.',
  "I did, doesn't help",
  'It starts, and then dies just like before.',
])('%j refutes a fix', async (reply) => {
  expect(await titlesAndFixes(COMPLAINT, ANSWER, reply)).toEqual([])
})

test.each(['Do the same thing for the invoices.', 'That worked, it prints like before.'])(
  '%j does not',
  async (reply) => {
    expect(await titlesAndFixes(COMPLAINT, ANSWER, reply)).toEqual([FIRST_FAULT])
  },
)

test.each([
  ['Hey, the label worker keeps dying.', 'The label worker keeps dying'],
  ['hi all, the spooler runs out of handles', 'The spooler runs out of handles'],
  ['No labels print, the job is stuck.', 'No labels print, the job is stuck'],
])('%j is a complaint', async (complaint, title) => {
  expect((await from(chatOf(complaint, ANSWER))).kept).toMatchObject([
    { content: { title: `${title} because wrapLine counts bytes` } },
  ])
})

test('in a chat without capitals, what leads up to confirmed advice is its cause', async () => {
  const chat = [
    'ana: the menu is showing stale dishes',
    'bo: got it. the cdn keeps the json for a day. run `cdn purge menu` after publishing',
    'ana: looks right now',
  ]
  expect((await from(chat.join('\n'))).kept).toMatchObject([
    {
      support: 'confirmed',
      content: {
        summary: 'The cdn keeps the json for a day.',
        guidance: 'Run `cdn purge menu` after publishing.',
      },
    },
  ])
})

test('"scratch that" takes back the last thing said, and nothing before it', async () => {
  const titlesAfter = async (reply: string) =>
    (await titlesAndFixes("Let's go with Redis then, because carts expire.", 'Noted.', reply)).map(
      ([title]) => title,
    )
  expect(
    await titlesAfter(
      "Fair point. Scratch that. We'll use SQLite for carts because it needs no server.",
    ),
  ).toEqual(['Use SQLite for carts'])
  expect(await titlesAfter('Add a button. Scratch that, add a link.')).toEqual(['Go with Redis'])
})

test('a retrospective gives each setback that was fixed, and a lesson with "must"', async () => {
  const retrospective = [
    '# Retrospective of the returns track',
    '## What went wrong',
    '- The kickoff was late.',
    '- Slots were double-booked because holds had no lock. We solved it by locking the slot row.',
    '## Lessons learned',
    '- Courier accounts must be approved a week before launch.',
    '- Talk more.',
  ]
  expect(
    (await from(retrospective.join('\n\n'))).kept.map(({ content }) => content.guidance),
  ).toEqual(['Lock the slot row.', 'Courier accounts must be approved a week before launch.'])
})

test.each([
  [['Never eat curry before a flight.', 'Noted.'], /everyday life/],
  [['We settled on tacos because the pub is shut.', 'Enjoy.'], /everyday life/],
  [['My boiler shows error F22.', 'Raise the water pressure.', 'That worked.'], /everyday life/],
  [['Space the cards out.', 'I opted for a flex gap because it is cleaner.'], /unlikely/],
])('%j is skipped', async (speeches, reason) => {
  expect(await from(chatOf(...speeches))).toEqual({
    kept: [],
    refusals: [expect.stringMatching(reason)],
  })
})

test('an everyday thing that the project deals in is kept', async () => {
  expect(await titlesAndFixes('Never ship wine to a parcel locker.', 'Noted.')).toHaveLength(1)
})
