import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { BLANK_CONTENT } from '@/lib/model/entry'
import { quoterFor } from '@/lib/ranking/quoting/quote-advice'
import { quoteAsMarkdown } from './quoted-entries'

const parser = new MarkdownIt({ html: true })
const PIECES = [
  ...['\n', '\n\n', '\r', '\r\n', '\u2028', '\u2029', '\u0085', '\f', '\t', ' ', '    '],
  ...['![x](/p.png)', '[x](/p)', '[x]: /p', '[x]', '<img src=x>', '<a:b>', '<!--', '# Title'],
  ...['===', '---', '`', '``', '```', '~~~', '\\', '- ', '1. ', '> ', 'drain the queue'],
]
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((parts) => parts.join(''))

test('no text of an entry becomes a link, an image, HTML or a heading, or leaves its item', () => {
  let withCode = 0
  fc.assert(
    fc.property(text, text, text, (prose, code, item) => {
      const body = `## Solution\n\nRestart ${prose} the queue workers after a deploy:\n\n\`\`\`sh\nstop\n${code}\nstart\n\`\`\`\n\nWhen a worker stops:\n\n- ${item} its queue\n- Wait for the queue`
      const entry = { ...BLANK_CONTENT, id: 'one', derived: [], body }
      const quote = quoterFor({ title: 'queue', body: '' })(entry, 1100)
      withCode += Number(quote.some(({ type }) => type === 'code'))
      const blocks = parser.parse(`1. Title — ${quoteAsMarkdown(quote, 3, '(From `a.md`)')}`, {})
      const types = blocks
        .flatMap((block) => [block, ...(block.children ?? [])])
        .map(({ type }) => type)
      expect(types.filter((type) => /link|image|html|heading/.test(type))).toEqual([])
      expect(blocks.filter(({ level }) => level === 0)).toHaveLength(2)
    }),
    { seed: 1, numRuns: 300 },
  )
  expect(withCode).toBeGreaterThan(60)
})
