import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { bytesOf, type Files } from '@/lib/testing/files'
import { read } from '@/lib/testing/read-formats'
import { KNOWLEDGE_STORES, OTHER_STORES } from '@/lib/testing/stores'
import { FORMATS } from './formats'

const STORES = { ...KNOWLEDGE_STORES, ...OTHER_STORES }

const SAVED_AS: Record<string, (text: string) => Uint8Array> = {
  'a byte order mark': (text) => Buffer.from(`\uFEFF${text}`),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'Windows-1252': (text) => Buffer.from(text, 'latin1'),
}

const mutation = fc.record({
  file: fc.nat(),
  at: fc.nat(),
  removed: fc.oneof(fc.nat(12), fc.constant(Infinity)),
  inserted: fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc
      .constantFrom(
        '"',
        '[',
        '{',
        '}',
        ',',
        ':',
        '\n',
        '\n---\n',
        '`',
        '*x',
        '&x ',
        '\n- ',
        '\n### ',
        'null',
        '[]',
        '{}',
        '1e999',
        '\\ud800',
        '!!binary ',
        '\n? [a]\n',
        '"__proto__":',
      )
      .map((text) => Buffer.from(text)),
  ),
})

function recordsOf(files: Files) {
  const { entries, issues, problems, stores } = read(files)
  return {
    conversations: stores.map((store) => store.conversations?.map(({ turns }) => turns)),
    problems,
    issues,
    entries: entries.map((entry) => ({ ...entry, artifacts: entry.artifacts?.length })),
  }
}

describe.each(FORMATS)('$label', ({ name }) => {
  const clean = Object.entries(STORES[name]!).map(
    ([path, content]) => [path, Buffer.from(bytesOf(content))] as const,
  )

  test('is recognised from the root, and reads the same however it was saved', () => {
    expect(read(STORES[name]!).stores.map(({ format }) => format)).toEqual([name])
    const expected = recordsOf(STORES[name]!)
    expect(expected.problems).toEqual([])
    for (const [how, save] of Object.entries(SAVED_AS)) {
      const saved = clean.map(([path, bytes]) => [path, save(bytes.toString())])
      expect(recordsOf(Object.fromEntries(saved)), how).toEqual(expected)
    }
  })

  test('mutated, gives records or a named problem, and never a crash', () => {
    fc.assert(
      fc.property(fc.array(mutation, { minLength: 1, maxLength: 4 }), (mutations) => {
        const files = Object.fromEntries<Uint8Array>(clean)
        for (const { file, at, removed, inserted } of mutations) {
          const path = clean[file % clean.length]![0]
          const bytes = files[path]!
          const start = at % (bytes.length + 1)
          files[path] = Buffer.concat([
            bytes.subarray(0, start),
            inserted,
            bytes.subarray(start + removed),
          ])
        }
        const { entries, issues, problems, stores } = read(files)
        const others = stores.flatMap((store) =>
          [store.issueAdditions ?? [], store.conversations ?? []].flat(),
        )
        expect([...entries, ...issues, ...others, ...problems].length).toBeGreaterThan(0)
        for (const { file, line, message } of problems) {
          expect(Object.keys(files)).toContain(file)
          expect(line).toBeGreaterThan(0)
          expect(message).not.toMatch(/Cannot read|\[object/)
        }
        for (const { content } of [...entries, ...issues])
          expect(JSON.stringify(content)).not.toMatch(/(?<!\\)\\u(?:0000|d[89a-f])/)
      }),
      { seed: 8, numRuns: 400 },
    )
  })
})

test.each([
  [
    '.claude/.rashomon/prompt-knowledge.yaml',
    `patterns:\n  - a0: &a0 [x, x]\n${Array.from({ length: 30 }, (_, at) => `    a${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`).join('')}`,
    /alias/i,
  ],
  ['.claude/.rashomon/prompt-knowledge.yaml', `patterns: ${'['.repeat(20_000)}`, /nest/i],
  [
    '.tiki/knowledge/entries/K001.json',
    `{"title": "Deep", "content": ${'['.repeat(20_000)}${']'.repeat(20_000)}}`,
    /nest/i,
  ],
  ['knowledge/large.md', `---\ntitle: Large\n---\n${'word '.repeat(250_000)}`, /at most 1 MB/],
])('past a limit, %s is refused by its name', (path, text, limit) => {
  const { entries, problems } = read({ [path]: text })
  expect(entries).toEqual([])
  expect(problems).toEqual([
    expect.objectContaining({ file: path, message: expect.stringMatching(limit) }),
  ])
})
