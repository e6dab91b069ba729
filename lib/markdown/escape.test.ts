import fc from 'fast-check'
import type { Nodes } from 'hast'
import { expect, test } from 'vitest'
import { codeSpan, inlineText, quietText } from './escape'
import { toTree } from './to-tree'

const tagsOf = (node: Nodes): string[] => [
  ...(node.type === 'element' ? [node.tagName] : []),
  ...('children' in node ? node.children.flatMap(tagsOf) : []),
]
const tagsIn = (markdown: string) => tagsOf(toTree(markdown)!)

const markup = fc
  .array(
    fc.constantFrom(
      '*',
      '**',
      '_',
      '`',
      '\\',
      '[',
      '](x)',
      '![',
      '<b>',
      '<!--',
      '-->',
      '\n',
      '\n# ',
      ' ',
      'a',
      '&amp;',
    ),
    { maxLength: 14 },
  )
  .map((pieces) => pieces.join(''))

test("people's text opens nothing but code spans, and closes nothing around it", () => {
  fc.assert(
    fc.property(markup, markup, (title, line) => {
      const markdown = `- **a${inlineText(title)}a** – ${inlineText(line)}`
      expect(tagsIn(markdown).filter((tag) => tag !== 'code')).toEqual(['ul', 'li', 'strong'])
      expect(markdown).not.toMatch(/(?<!\\)<!--|-->/)
    }),
    { seed: 3, numRuns: 500 },
  )
})

test('a path stays inside its code span', () => {
  fc.assert(
    fc.property(markup, (path) => {
      expect(tagsIn(`- ${codeSpan(`a${path}`)}`)).toEqual(['ul', 'li', 'code'])
    }),
    { seed: 4 },
  )
})

test('ordinary technical text is left as it is', () => {
  const text = 'Use `a[0] < b` in payments_20260110 & C# (v2) > 3'
  expect(inlineText(text)).toBe(text)
})

test.each([
  ['Keep ``a_b`` *as* it is', 'Keep `a_b` \\*as\\* it is'],
  ['Fixes #12, GH-3 (acme/shop#4).', 'Fixes `#12`, `GH-3` (`acme/shop#4`).'],
  ['Thank @lead: see https://example.com/a_b_', 'Thank `@lead`: see `https://example.com/a_b_`'],
  ['`a`@lead ` [x](www.example.com) <img>', '`a@lead` `[x](www.example.com`) \\<img>'],
])('quiet text mentions and links to nothing: %s', (text, quiet) => {
  expect(quietText(text)).toBe(quiet)
})
