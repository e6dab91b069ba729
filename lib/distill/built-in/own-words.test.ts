// Exchanges with no set phrase in them, and none of whose sentences the roles were fitted on.
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest'
import { stopEmbedders } from '@/lib/search/embeddings/current-embedder'
import { startEmbeddingsServer } from '@/lib/testing/embeddings-server'
import type { Files } from '@/lib/testing/files'
import { findingsIn } from '@/lib/testing/findings'
import { chatOf, claudeSession } from '@/lib/testing/transcripts'
import { meaningsOf } from './roles/meanings'
import { asSymptom, gistOfSymptom } from './wording/complaint'
import { asFix } from './wording/standalone'

const realModel = process.env.CAIRN_TEST_MODEL
const lessonsIn = async (content: Files[string]) =>
  (await findingsIn(content)).kept.map(({ content, support }) => [
    content.title,
    content.guidance,
    support,
  ])
const run = (command: string) => ({ tool: 'Bash', input: { command } })
const edit = (before: string, after: string) => [
  {
    tool: 'Edit',
    input: { file_path: '/srv/shop/tides.py', old_string: before, new_string: after },
  },
  { output: 'Updated' },
]
const EXCHANGE = [
  '`make tides` stops with `KeyError: station`.',
  'The feed puts a byte order mark in front of its first column name. Opening the file as utf-8-sig gets rid of it.',
  'Lovely, it went all the way through.',
]
const LESSON = [
  '`make tides` stops because the feed puts a byte order mark in front of its first column name',
  'Open the file as utf-8-sig.',
  'confirmed',
]

describe.each(['off', ...(realModel ? [realModel] : [])])('with the model %s', (model) => {
  beforeAll(() => void vi.stubEnv('CAIRN_EMBEDDINGS', model))
  afterAll(() => {
    stopEmbedders()
    vi.unstubAllEnvs()
  })

  test('only the model that the weights fit is asked', async () => {
    const meanings = await meaningsOf(['It hangs.'], new AbortController().signal)
    expect(meanings.size).toBe(model === 'off' ? 0 : 1)
  })

  test('a failure, an answer and a confirmation are a lesson', async () => {
    expect(await lessonsIn(chatOf(...EXCHANGE))).toEqual([LESSON])
  })

  test('so are a failing command, an answer and the command passing, with nobody to say so', async () => {
    const failing = [run('make tides'), { output: 'KeyError: station', isError: true }]
    const passing = [run('cd /srv/shop && make tides 2>&1 | tail'), { output: 'Done' }]
    const sessionWith = (said: string) =>
      claudeSession(
        '> Load the tides.',
        ...failing,
        said,
        ...edit('open(f)', 'open(f, "sig")'),
        ...passing,
      )
    const title = LESSON[0]!.replace('stops', 'fails')
    expect(await lessonsIn(sessionWith(EXCHANGE[1]!))).toEqual([[title, ...LESSON.slice(1)]])
    expect(await lessonsIn(sessionWith(EXCHANGE[1]!.split(' Opening')[0]!))).toEqual([
      [title, 'In `tides.py`, replace `open(f)` with `open(f, "sig")`.', 'confirmed'],
    ])
    expect(await lessonsIn(sessionWith('Let me have a look.'))).toEqual([])
  })

  test('the same error again refutes a fix, whatever is said with it', async () => {
    expect(await findingsIn(chatOf(...EXCHANGE.slice(0, 2), 'Well. KeyError: station'))).toEqual({
      kept: [],
      refusals: [expect.stringMatching(/did not work/)],
    })
  })

  const fails = (error: string) => [run('make tides'), { output: error, isError: true }]
  const passes = [run('make tides'), { output: 'Done' }]
  const explained = [
    ...fails('KeyError: station'),
    EXCHANGE[1]!,
    ...edit('open(f)', 'open(f, "sig")'),
  ]

  test('an agent’s talk of what it will look at hides no lesson', async () => {
    const looking = Array.from({ length: 10 }, () => 'Let me have a look.')
    const session = claudeSession(
      '> Get the tides loading again please.',
      ...fails('KeyError: station'),
      ...looking,
      'The loader never strips the byte order mark, so the first column has the wrong name. Open the file as utf-8-sig.',
      ...edit('open(f)', 'open(f, "sig")'),
      ...passes,
    )
    expect(await lessonsIn(session)).toEqual([
      [expect.stringMatching(/^`make tides` fails because the loader never/), ...LESSON.slice(1)],
    ])
  })

  test.each([
    ['/srv/shop/db.py', [LESSON[1], 'Give each worker its own database file.']],
    // The first edit may be what caused the second error.
    ['/srv/shop/tides.py', ['Give each worker its own database file.']],
  ])('a command stops at a second error, which an edit of %s mends', async (file_path, fixes) => {
    const lessons = await lessonsIn(
      claudeSession(
        '> Load the tides.',
        ...explained,
        ...fails('OperationalError: database is locked'),
        'The workers all share one database file, so their writes collide. Give each worker its own database file.',
        { tool: 'Edit', input: { file_path, old_string: 'a.db', new_string: '{id}.db' } },
        { output: 'Updated' },
        ...passes,
      ),
    )
    expect(lessons.map(([, guidance]) => guidance)).toEqual(fixes)
  })

  test('a fix that the person has undone is no lesson, though the command passed', async () => {
    const session = claudeSession(
      '> Load the tides.',
      ...explained,
      ...passes,
      '> No. Revert that.',
    )
    expect(await lessonsIn(session)).toEqual([])
  })

  test('nor is a test that was written to fail, or a typo', async () => {
    const session = claudeSession(
      '> Add a tide table, with a test.',
      ...fails('NameError: tide_table'),
      'It fails as expected, since the table does not exist yet. I will implement it.',
      ...edit('pass', 'tide_table = {}'),
      ...passes,
    )
    const typo = [
      '`make tieds` fails.',
      "That's a typo: you wrote `tieds`. Run `make tides`.",
      'It works.',
    ]
    expect([...(await lessonsIn(session)), ...(await lessonsIn(chatOf(...typo)))]).toEqual([])
  })

  test('options are not steps', async () => {
    const answer =
      'The cache is too small. You have two options:\n\n1. Raise `cacheSize` to 512.\n2. Disable `preload` in the kiosk.'
    expect(
      await lessonsIn(chatOf('The kiosk crashes at noon.', answer, 'That worked.')),
    ).toMatchObject([
      [
        expect.any(String),
        'Raise `cacheSize` to 512. Or disable `preload` in the kiosk.',
        'confirmed',
      ],
    ])
  })

  test.each([
    ['Log the fare id only.', ['Never log a whole fare. Log the fare id only.']],
    [
      'Always run `make tides` first.',
      ['Never log a whole fare.', 'Always run `make tides` first.'],
    ],
  ])('a ban takes in what replaces it, and no other rule: %j', async (next, rules) => {
    const lessons = await lessonsIn(chatOf(`Never log a whole fare. ${next}`, 'Understood.'))
    expect(lessons.map(([, guidance]) => guidance)).toEqual(rules)
  })

  test('one sentence may hold the cause and the fix, and announce its code', async () => {
    const answer =
      'The gate image has no time zone data, so run this:\n\n```sh\napk add tzdata\n```'
    expect(
      await lessonsIn(chatOf('The gate service crashes at boot.', answer, 'It boots.')),
    ).toEqual([
      [
        'The gate service crashes at boot because the gate image has no time zone data',
        'Run `apk add tzdata`.',
        'confirmed',
      ],
    ])
  })

  test.each([
    'The fare PDF comes out blank. Also the timetable sync throws `ECONNRESET`.',
    'The timetable sync throws `ECONNRESET`, and the fare PDF comes out blank.',
  ])('two faults in %j each get their own fix and verdict', async (complaint) => {
    const answer = [
      '- The PDF is printed before its fonts arrive. Wait for `fonts.ready` before printing.',
      '- The sync keeps sockets that the proxy has closed. Lower `keepAliveMsecs` to 30000.',
    ].join('\n')
    const pdf = [expect.stringMatching(/fare PDF/), 'Wait for `fonts.ready` before printing.']
    expect(await lessonsIn(chatOf(complaint, answer, 'Both work now.'))).toEqual(
      expect.arrayContaining([
        [...pdf, 'confirmed'],
        [expect.stringMatching(/timetable sync/), 'Lower `keepAliveMsecs` to 30000.', 'confirmed'],
      ]),
    )
    expect(
      await lessonsIn(chatOf(complaint, answer, 'The PDF works now, but the sync still fails.')),
    ).toEqual([[...pdf, 'confirmed']])
  })

  test('two faults are paired by their order, where the answer shares no word with them', async () => {
    const lessons = await lessonsIn(
      chatOf(
        'The kiosk freezes at noon. Also, refunds fail with `ETIMEDOUT`.',
        '1. A vacuum job locks every table then. Move `vacuum` to 3 am.\n2. The bank needs longer than our limit allows. Raise `bankTimeout` to 20 seconds.',
        'That worked.',
      ),
    )
    expect(lessons).toMatchObject([
      [expect.stringContaining('kiosk'), 'Move `vacuum` to 3 am.', 'confirmed'],
      [expect.stringMatching(/refunds/i), 'Raise `bankTimeout` to 20 seconds.', 'confirmed'],
    ])
  })

  test.each([
    ['How do I centre the logo?', 'Flexbox is simplest. Set `display: flex` on its parent.'],
    ['Add a night theme.', 'The page keeps its state in a context. I added a `theme` toggle.'],
  ])('%j is no fault, though it worked', async (request, answer) => {
    expect(await lessonsIn(chatOf(request, answer, 'Thanks, that worked.'))).toEqual([])
  })
})

describe('without the model that was asked for', () => {
  afterEach(() => {
    stopEmbedders()
    vi.unstubAllEnvs()
  })

  test('a server for embeddings is sent nothing', async () => {
    const server = await startEmbeddingsServer()
    for (const [name, value] of Object.entries(server.env)) vi.stubEnv(name, value)
    expect(await lessonsIn(chatOf(...EXCHANGE))).toEqual([LESSON])
    server.stop()
    expect(server.texts).toEqual([])
  })

  test('one that cannot be loaded is done without', async () => {
    vi.stubEnv('CAIRN_EMBEDDINGS', './no-such-model')
    expect(await lessonsIn(chatOf(...EXCHANGE))).toEqual([LESSON])
  })
})

test.each([
  ['Fixed it in commit 3fa870d by retrying the upload.', 'Retry the upload.'],
  [
    'Progress: Moved the lock and dropped the sleep; all 22 tests pass.',
    'Move the lock and drop the sleep.',
  ],
  [
    'Capped the batch in load.ts:41 (9c1d2e3), and added a regression test.',
    'Cap the batch in load.ts.',
  ],
  ['I quoted the glob and the tests pass now.', 'Quote the glob.'],
  ['To fix this, you need to quote the glob.', 'Quote the glob.'],
  ['The importer now skips blank rows.', 'Make sure that the importer skips blank rows.'],
  ['src/gate.ts: Replaced the poll with a watch.', 'Replace the poll with a watch (src/gate.ts).'],
])('%j stands alone', (told, guidance) => {
  expect(asFix(told).text).toBe(guidance)
})

test.each([
  ['Why is the gate hanging?', 'The gate is hanging.', ''],
  ['Getting `no such berth` when I run make tides', 'Make tides gives `no such berth`.', ''],
  [
    'gate sync up: The berth has no name',
    'Gate sync up fails: The berth has no name.',
    'Gate sync up fails',
  ],
  [
    'My kiosk crashes on every third card',
    'The kiosk crashes on every third card.',
    'The kiosk crashes',
  ],
  ['The kiosk never crashes, but is slow', 'The kiosk never crashes, but is slow.', ''],
])('the complaint %j becomes a statement', (complaint, symptom, gist) => {
  expect(asSymptom(complaint, false)).toBe(symptom)
  expect(gistOfSymptom(symptom)).toBe(gist)
})
