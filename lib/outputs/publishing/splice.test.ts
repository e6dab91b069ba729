import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ownTextHash, ownTextOf } from '@/lib/model/own-text'
import { findSections } from '@/lib/model/sections'
import { renderReport } from '@/lib/outputs/building/related-work-text'
import { revertSplice, spliceOutput } from './splice'

const HEADING = '## Related work (automated report)'
const REPORT = renderReport(
  {
    issues: [{ key: 'A-1', title: 'Earlier', status: 'open' }],
    files: [{ path: 'a.md', keywords: ['x', 'y'] }],
    changes: [],
  },
  1,
)
const END = '\n<!-- /cairn:related -->\n'
const TEXTS = {
  related: REPORT,
  brief: '# Knowledge Brief for 1\n\n## Recommendations\n\n- One\n',
  'prior-art': '### Info\n- One\n',
}

const publish = (body: string, notes: 'keep' | 'drop' = 'keep') =>
  spliceOutput(body, 'related', REPORT, notes)

test('the report has the layout of find-related', () => {
  expect(REPORT).toBe(
    `\n${HEADING}\n\n### Related work items\n- **A-1** – Earlier (open)\n\n### Repository file matches\n- \`a.md\` — matched: x (+1 more)\n`,
  )
  expect(renderReport({ issues: [], files: [], changes: [] }, 5)).toBe(
    `\n${HEADING}\n\nNo related work items or documentation matches found.`,
  )
})

test('prose in an old report is kept as earlier notes, or dropped on request', () => {
  const body = `Intro\n\n${HEADING}\n\n### Related work items\n- **OLD-1** – Stale (open)\n- OLD-2 matters because of the cache.\n\n## Next\n`
  expect(publish(body)).toMatchObject({
    hasProse: true,
    body: `Intro\n${REPORT}${END}\n## Related work (earlier notes)\n\n### Related work items\n- OLD-2 matters because of the cache.\n${END}## Next\n`,
  })
  expect(publish(body, 'drop').body).toBe(`Intro\n${REPORT}${END}## Next\n`)
})

test('an old report under a third-level heading does not swallow the sections after it', () => {
  const { body } = publish(
    `## Plan\n\n#${HEADING}\n- \`old.md\` — matched: old\n\n### Risks\n\nKeep me.\n`,
  )
  expect(body).toBe(`## Plan\n${REPORT}\n<!-- /cairn:related -->\n### Risks\n\nKeep me.\n`)
  expect(publish(body).body).toBe(body)
})

test('a line with the title but no hashes is no section', () => {
  const body = 'Related work (automated report):\n- Written by a person'
  expect(publish(body).body).toBe(`${body}\n${REPORT}${END}`)
})

test('reverting after an edit restores that section alone', () => {
  const old = `${HEADING}\n\nOld prose.\n\n`
  const { body, splice } = publish(`Intro\n\n${old}## End\n`)
  expect(revertSplice(`${body.replace('Intro', 'New intro')}More.\n`, 'related', splice)).toBe(
    `New intro\n\n${old}## End\nMore.\n`,
  )
})

test('reverting keeps a remark that someone wrote inside the report', () => {
  const { body, splice } = publish('Intro\n')
  const reverted = revertSplice(
    body.replace('### Repository', 'My remark.\n\n### Repository'),
    'related',
    splice,
  )
  expect(reverted).toContain('My remark.')
  expect(reverted).not.toMatch(/automated report|A-1|a\.md/)
})

const block = fc.constantFrom(
  ...[
    'PERSON',
    '- PERSON',
    '# PERSON',
    '## PERSON',
    '### PERSON',
    'PERSON\n======',
    '## Related work',
    '',
    '```',
    '~~~',
  ],
  ...[
    HEADING,
    `#${HEADING}`,
    HEADING.slice(1),
    '### Related work items\n- **OLD-1** – Stale (open)',
    '<!-- cairn:brief -->',
  ],
)
const description = fc
  .tuple(fc.array(block, { maxLength: 10 }), fc.constantFrom('\n', '\n\n', '\r\n'))
  .map(([blocks, lineEnd]) => {
    let count = 0
    return blocks.join(lineEnd).replaceAll('PERSON', () => `person${(count += 1)}x`)
  })
const kinds = fc.shuffledSubarray(['related', 'brief', 'prior-art'] as const, { minLength: 1 })

test('publishing loses no text, is idempotent, changes no keyword, and reverts to the byte', () => {
  fc.assert(
    fc.property(description, kinds, (original, order) => {
      let body = original
      const splices = order.map((kind) => {
        const spliced = spliceOutput(body, kind, TEXTS[kind], 'keep')
        body = spliced.body
        return { kind, splice: spliced.splice }
      })

      for (const written of original.match(/person\d+x/g) ?? []) expect(body).toContain(written)
      expect(ownTextHash({ title: '', body })).toBe(ownTextHash({ title: '', body: original }))
      for (const kind of order) {
        expect(body).toContain(TEXTS[kind])
        expect(findSections(body).filter((section) => section.kind === kind)).toHaveLength(1)
        expect(spliceOutput(body, kind, TEXTS[kind], 'keep').body).toBe(body)
      }
      const reverted = splices.reduceRight(
        (text, { kind, splice }) => revertSplice(text, kind, splice),
        body,
      )
      expect(reverted).toBe(original)
    }),
    { seed: 5, numRuns: 3000 },
  )
})

test('reverting keeps a note that someone wrote inside a brief', () => {
  const { body, splice } = spliceOutput('Intro\n', 'brief', TEXTS.brief, 'keep')
  expect(revertSplice(body.replace('- One', '- One\n- Mine'), 'brief', splice).trim()).toBe(
    'Intro\n\n- Mine',
  )
})

test('two old reports go back to their own places after an edit elsewhere', () => {
  const original = `Intro\n\nMore\n\n${HEADING}\n\n## Manual\n\nText\n\n${HEADING}\n`
  const { body, splice } = publish(original)
  expect(revertSplice(body.replace('Intro', 'New'), 'related', splice)).toBe(
    original.replace('Intro', 'New'),
  )
})

test("a person's line that only looks like an item is prose", () => {
  const line = '- **W-9** – We tried this and it broke (see postmortem)'
  expect(publish(`${HEADING}\n\n### Related work items\n${line}\n`).body).toContain(line)
})

test.each(['Intro\n', `${HEADING}\n\nOld prose.\n`])(
  'what a person adds after the report in %j is their own text, and stays where it is',
  (original) => {
    const body = `${publish(original).body}\nIt also fails on Safari.\n`
    expect(ownTextOf(body)).toContain('Safari')
    expect(publish(body)).toMatchObject({ body, hasProse: false })
  },
)

test.each(['\n', '\r\n'])(
  'so is what follows a known report that has no marker (%j)',
  (lineEnd) => {
    const body = `Intro\n${REPORT}\nIt also fails on Safari.\n`.replaceAll('\n', lineEnd)
    const again = spliceOutput(body, 'related', REPORT, 'drop', REPORT).body
    expect(ownTextOf(again)).toContain('Safari')
  },
)
