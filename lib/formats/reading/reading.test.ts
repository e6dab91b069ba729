import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { bytesOf } from '@/lib/testing/files'
import { read } from '@/lib/testing/read-formats'
import { parseDate } from './dates'

const RECORDS = [
  {
    id: '1',
    title: 'Café “menu” – €5',
    body: 'Two\nlines',
    labels: ['a', 'b'],
    createdAt: '2026-03-14T09:30:00Z',
  },
  { id: '2', title: 'Second', body: '', labels: [], createdAt: '2026-03-15T00:00:00Z' },
]
const CLEAN = bytesOf(RECORDS).toString()
const RASHOMON = '.claude/.rashomon/prompt-knowledge.yaml'
const WINDOWS_BYTES: Record<string, string> = { '“': '\x93', '”': '\x94', '–': '\x96', '€': '\x80' }

const issuesIn = (content: string | Uint8Array) => {
  const { issues, problems } = read({ 'issues.jsonl': content })
  return {
    problems,
    issues: issues.map(({ sourceId, content, createdAt }) => ({ sourceId, content, createdAt })),
  }
}

test.each([
  ['a byte order mark', `\uFEFF${CLEAN}`],
  ['CRLF and blank lines', CLEAN.replaceAll('\n', '\r\n\r\n')],
  ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['big-endian UTF-16 with no mark', Buffer.from(CLEAN, 'utf16le').swap16()],
  [
    'Windows-1252',
    Buffer.from(
      CLEAN.replace(/[“”–€]/g, (mark) => WINDOWS_BYTES[mark]!),
      'latin1',
    ),
  ],
  ['gzip', gzipSync(CLEAN)],
  ['comments and trailing commas', `// exported\n${CLEAN.replaceAll('}\n', ',},\n')}`],
  ['a JSON list', JSON.stringify(RECORDS, null, 2)],
  ['a JSON list with comments', `[ // all\n${CLEAN.replaceAll('\n', ', /* next */\n')}]`],
  [
    'other spellings of names',
    CLEAN.replaceAll('"createdAt"', '"Created_At"').replaceAll('"title"', '"TITLE"'),
  ],
  ['numeric ids and labels as text', CLEAN.replace('"1"', '1').replace('["a","b"]', '"a, b"')],
])('a file with %s reads like a clean one', (_name, content) => {
  expect(issuesIn(content)).toEqual(issuesIn(CLEAN))
  expect(issuesIn(content).issues).toHaveLength(2)
})

test('an encoding that was guessed is named in a warning', () => {
  const title = 'Ошибка при оплате заказа'
  const { issues, problems } = issuesIn(iconv.encode(JSON.stringify({ title }), 'windows-1251'))
  expect(issues).toMatchObject([{ content: { title } }])
  expect(problems).toMatchObject([{ message: expect.stringContaining('read as Windows-1251') }])
})

test.each([
  ['one Russian word', iconv.encode('{"title":"Ошибка"}', 'windows-1251')],
  ['a stray byte in UTF-8', Buffer.from('{"title":"it\xe2\x80\x99s a caf\xe9"}', 'latin1')],
  [
    'Chinese UTF-8 with a damaged byte',
    Buffer.concat([Buffer.from('{"title":"支付失败'), Buffer.of(0xe9), Buffer.from('"}')]),
  ],
])('a file that would be garbled is refused, with its line: %s', (_name, bytes) => {
  expect(issuesIn(bytes)).toMatchObject({
    issues: [],
    problems: [{ line: 1, message: expect.stringMatching(/garbled.*Save it as UTF-8/) }],
  })
})

test('a damaged record among good ones is skipped or recovered, with its line', () => {
  const lines = [
    '{"id":"1"}',
    '',
    '{"id":"2","title":',
    '42',
    '{"body":"x"}',
    '{"id":"3","createdAt":"soon"}',
  ]
  const { issues, problems, skipped } = read({ 'issues.jsonl': lines.join('\n') })
  expect(issues.map(({ sourceId }) => sourceId)).toEqual(['1', '3'])
  expect(skipped.issues).toBe(3)
  expect(problems.map(({ line, severity, message }) => `${line} ${severity} ${message}`)).toEqual([
    expect.stringMatching(/^3 warning This is not valid JSON/),
    expect.stringMatching(/^4 warning Expected a JSON object/),
    expect.stringMatching(/^5 warning .*neither an id nor a title/),
    expect.stringMatching(/^6 warning .*cannot be read as a date/),
  ])
})

test.each([
  ['issues.jsonl', 'id,title\n1,First', 1, 'No line of this file is a JSON object'],
  ['issues.jsonl.gz', gzipSync(CLEAN).subarray(0, 30), 1, 'gzip data is damaged'],
  [
    'conductor/knowledge/errors.json',
    '{"errors": [\n{"id": "a", "pattern": "x"},\n{"id": "b"',
    3,
    'not valid JSON',
  ],
  ['conductor/knowledge/errors.json', '{"other": []}', 1, '"errors" list'],
  [
    '.tiki/knowledge/entries/K001.json',
    `{"title": "x", "a": ${'['.repeat(101)}${']'.repeat(101)}}`,
    1,
    '100 levels',
  ],
  ['conductor/knowledge/errors.json', '{"errors": [\n{"id": NaN}]}', 2, 'invalid symbol at “NaN”'],
  ['conductor/knowledge/errors.json', '```json\n{"errors": []}\n```', 1, 'not valid JSON'],
  ['issues.jsonl', '{\n"id": "1"\n}\n{\n"id": "2"\n}', 4, 'not valid JSON'],
  [RASHOMON, 'patterns:\n  - name: One\n\t- name: Two\n', 3, 'Tabs are not allowed'],
  [RASHOMON, '```yaml\npatterns: []\n```\n', 1, 'not valid YAML'],
  ['index.md', '---\ntitle: Contents\n---\n', 1, 'not a format that Cairn reads'],
  ['notes.txt', 'Hello', 1, 'not a format that Cairn reads'],
])('%s is refused whole when its records cannot be told apart', (file, content, line, message) => {
  expect(read({ [file]: content })).toMatchObject({
    entries: [],
    issues: [],
    problems: [{ file, line, severity: 'error', message: expect.stringContaining(message) }],
  })
})

test.each([
  ['2026-03-14', '2026-03-14T00:00:00.000Z'],
  ['2026-03-14 09:30', '2026-03-14T09:30:00.000Z'],
  ['2026-03-14T11:30:00.123456789+02:00', '2026-03-14T09:30:00.123Z'],
  ['14/03/2026', '2026-03-14T00:00:00.000Z'],
  ['3/14/2026 9:30 PM', '2026-03-14T21:30:00.000Z'],
  ['01.02.2026', '2026-02-01T00:00:00.000Z'],
  ['14/Mar/26 12:15 AM', '2026-03-14T00:15:00.000Z'],
  ['March 14th, 2026', '2026-03-14T00:00:00.000Z'],
  ['Sat, 14 Mar 2026 09:30:00 GMT', '2026-03-14T09:30:00.000Z'],
  [1773480600, '2026-03-14T09:30:00.000Z'],
])('the date %s', (value, iso) => {
  expect(parseDate(value)).toEqual(new Date(iso))
})

test.each(['2026-02-30', '0001-01-01T00:00:00Z', '2026-03-14T25:61', 'soon', '42'])(
  '%s is no date',
  (value) => {
    expect(parseDate(value)).toBeNull()
  },
)

test('any JSON in any field gives records or a named problem, never a crash', () => {
  const names =
    'id title content body description tags labels source related created createdAt confidence comments dependencies entries errors status pattern data type'
  const record = fc.dictionary(fc.constantFrom(...names.split(' ')), fc.jsonValue({ maxDepth: 2 }))
  const path = fc.constantFrom(
    ...[
      'issues.jsonl',
      'knowledge.jsonl',
      '.worklog/worklog-data.jsonl',
      '.tiki/knowledge/index.json',
      '.tiki/knowledge/entries/a.json',
    ],
    ...['conductor/knowledge/errors.json', 'conductor/tracks/a/metadata.json'],
  )
  fc.assert(
    fc.property(path, record, (file, value) => {
      const { problems } = read({ [file]: JSON.stringify(value) })
      for (const problem of problems) expect(problem).toMatchObject({ file, line: 1 })
    }),
    { seed: 6, numRuns: 1500 },
  )
})

test('an item of a JSON list is named by the line that it starts on', () => {
  const { problems } = read({
    'issues.json': '[\n{"number": 1, "title": "a,\\"]"},\n\n{"labels": [\n1, 2]},\n42]',
  })
  expect(problems.map(({ line }) => line)).toEqual([4, 6])
})

test('an item of a list inside a document is named by its line too', () => {
  const { problems } = read({
    'conductor/knowledge/errors.json': '{"other": [1, [2]],\n"Errors": [\n// none\n42,\n[],\n]}',
  })
  expect(problems.map(({ line }) => line)).toEqual([4, 5])
})

test.each([
  ['Retry: only once', [2]],
  ['`total()` is off by one', [2]],
  ['Fix #12 on login', []],
])('the YAML value %s, with no quotes, is read whole', (name, warnedLines) => {
  const { entries, problems } = read({ [RASHOMON]: `patterns:\n  - name: ${name}\n` })
  expect(entries).toMatchObject([{ content: { title: name } }])
  expect(problems.map(({ line }) => line)).toEqual(warnedLines)
})
