// Exchanges with no set phrase in them, and none of whose sentences the roles were fitted on.
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest'
import { stopEmbedders } from '@/lib/search/embeddings/current-embedder'
import { startEmbeddingsServer } from '@/lib/testing/embeddings-server'
import type { Files } from '@/lib/testing/files'
import { findingsIn } from '@/lib/testing/findings'
import { chatOf, claudeSession } from '@/lib/testing/transcripts'
import { meaningsOf } from './roles/meanings'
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
  ['To fix this, you need to quote the glob.', 'Quote the glob.'],
  ['The importer now skips blank rows.', 'Make sure that the importer skips blank rows.'],
  ['src/gate.ts: Replaced the poll with a watch.', 'Replace the poll with a watch (src/gate.ts).'],
])('%j stands alone', (told, guidance) => {
  expect(asFix(told).text).toBe(guidance)
})
