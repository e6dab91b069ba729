import fc from 'fast-check'
import type { Root, RootContent } from 'hast'
import { describe, expect, it } from 'vitest'
import { redact } from '@/lib/core/secrets/redact'
import { oneLine } from '@/lib/core/wording'
import { toTree } from '@/lib/markdown/to-tree'
import { documentOf, isDocument, node, paragraph } from '@/lib/testing/jira-documents'
import type { DocumentNode } from './document-schema'
import { toDocument } from './to-document'
import { toMarkdown } from './to-markdown'

const PIECES = [
  ...[
    '# ',
    '> ',
    '- ',
    '+ ',
    '1. ',
    '2) ',
    '---',
    '===',
    '```',
    '~~',
    '~',
    '|',
    ' | ',
    ':-',
    '    ',
  ],
  ...['*', '**', '_', '`', '\\', '[', ']', '](', ']: ', '(', ')', '!', '<', '>', '<b>', '&amp;'],
  ...[
    '\n',
    '\n',
    '\n\n',
    '\n  ',
    ' ',
    'tide',
    'é',
    '@here',
    '<!-- cairn:brief -->',
    '\n|a|\n|-|\n',
  ],
]
const texts = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 14 })
  .map((pieces) => pieces.join(''))

const of = (type: string, ...content: DocumentNode[]) => node(type, undefined, ...content)
const styled = (text: string, type: string, attrs?: DocumentNode['attrs']): DocumentNode => ({
  type: 'text',
  text,
  marks: [{ type, ...(attrs && { attrs }) }],
})
const asShown = (markdown: string) => toMarkdown(toDocument(markdown))
const partsOf = (tree: Root | RootContent): (Root | RootContent)[] =>
  'children' in tree ? [tree, ...tree.children.flatMap(partsOf)] : [tree]
const nodesOf = (one: DocumentNode): DocumentNode[] => [
  one,
  ...(one.content ?? []).flatMap(nodesOf),
]
const shownText = (markdown: string) =>
  partsOf(toTree(markdown)!)
    .map((part) => (part.type === 'text' ? part.value : ' '))
    .join('')

describe('writing a document', () => {
  it('keeps what Markdown and Jira both have', () => {
    const markdown = [
      '## Known errors',
      '3. **Holds expire** ([K-1](https://cairn.example/k/1)) — use `hold_for`, *not* ~~sleep~~  \n   — why: args[0]\n   - nested\n4. Run:\n\n   ```sh\n   make holds\n   ```',
      '> Quoted',
      '---',
      '| Port | Limit |\n| --- | --- |\n| `a\\|b` | 3 |',
    ].join('\n\n')
    expect(isDocument(toDocument(markdown))).toBe(true)
    expect(asShown(markdown)).toBe(markdown)
  })

  it.each([
    [
      'a table in a list',
      '- Limits:\n\n  | a | b |\n  |---|---|\n  | 1 | 2 |',
      '- Limits:\n\n  a | b\n\n  1 | 2',
    ],
    ['a heading in a quotation', '> # Note\n> > deeper', '> Note\n>\n> deeper'],
    ['bold code', '**Use `hold` here**', '**Use** `hold` **here**'],
    ['a picture', '![chart](https://example.com/c.png)', '[chart](https://example.com/c.png)'],
    ['a relative link', '[the plan](docs/plan.md)', 'the plan'],
  ])('previews %s as Jira will have it', (_, markdown, shown) => {
    expect(isDocument(toDocument(markdown))).toBe(true)
    expect(asShown(markdown)).toBe(shown)
  })

  it('mentions nobody, however a text tries to', () => {
    const mention = '<adf>{"type":"mention","attrs":{"id":"1"}}</adf>'
    expect(toDocument(`@all [~accountid:1] ${mention}`).content).toEqual([
      paragraph('@all ', styled('[~accountid:1]', 'code'), ` ${mention}`),
    ])
  })

  it('fits Atlassian’s schema for any Markdown, and loses no word', () => {
    const count = (text: string) => text.split('tide').length
    fc.assert(
      fc.property(texts, (markdown) => {
        const document = toDocument(markdown.replaceAll('![', '['))
        const words = nodesOf(document).map(({ text }) => text)
        expect(isDocument(document)).toBe(true)
        expect(count(words.join())).toBe(count(shownText(markdown.replaceAll('![', '['))))
      }),
      { numRuns: 300, seed: 19, examples: [[`${'> - '.repeat(40)}tide`]] },
    )
  })
})

describe('reading a document', () => {
  it('keeps the words of what Markdown does not have', () => {
    const cell = (...content: DocumentNode[]) => of('tableCell', ...content)
    const document = documentOf(
      paragraph(
        node('mention', { id: '1', text: '@Support' }),
        styled(' saw it on ', 'underline'),
        node('date', { timestamp: '1767225600000' }),
        ' in ',
        node('inlineCard', { url: 'https://example.com/a_b' }),
        node('emoji', { shortName: ':fire:', text: '🔥' }),
        node('status', { text: 'URGENT', color: 'red' }),
      ),
      node('panel', { panelType: 'warning' }, paragraph('Only on Sundays')),
      node('expand', { title: 'Log' }, node('codeBlock', { language: 'text' }, '```\r\nat pay()')),
      node(
        'taskList',
        { localId: 'a' },
        node('taskItem', { localId: 'b', state: 'DONE' }, 'Reproduce'),
      ),
      of('mediaGroup', node('media', { type: 'file', id: '1', collection: '', alt: 'till.png' })),
      of(
        'table',
        of('tableRow', cell(paragraph('Steps'))),
        of(
          'tableRow',
          cell(paragraph('one'), paragraph('two')),
          cell(node('codeBlock', {}, 'a\nb')),
        ),
      ),
    )
    expect(toMarkdown(document).split('\n\n')).toEqual([
      '@Support saw it on 2026-01-01 in <https://example.com/a_b>🔥URGENT',
      '> Only on Sundays',
      '**Log**',
      '````text\n```\nat pay()\n````',
      '- [x] Reproduce',
      '(attachment: till.png)',
      '| Steps |  |\n| --- | --- |\n| one two | `a b` |',
    ])
  })

  it('keeps what people typed as text', () => {
    fc.assert(
      fc.property(texts, (typed) => {
        const markdown = toMarkdown(documentOf(paragraph(typed)))
        expect(oneLine(shownText(markdown))).toBe(oneLine(typed))
        expect(markdown).not.toMatch(/^<!--/m)
      }),
      { numRuns: 300, seed: 19 },
    )
  })

  it('leaves secrets whole, so that they are found and removed', () => {
    const key = ['glpat', 'Zx8Qw3', '_Lm5Tr9Yp2Kd7Vb'].join('-')
    const lines = ['BEGIN', 'END'].map((side) => `-----${side} RSA PRIVATE KEY-----`)
    const block = `MII${'Eow9Qx+/Lm5Tr'.repeat(12)}`
    const document = documentOf(paragraph(`Use ${key}`), paragraph(lines.join(`\n${block}\n`)))
    expect(redact(toMarkdown(document))).not.toMatch(/Lm5Tr/)
  })

  it('links only to the web, and reads what it can of anything else', () => {
    const link = styled('click', 'link', { href: 'javascript:alert(1)' })
    const deep = Array.from({ length: 5000 }).reduce<DocumentNode>(
      (inner) => of('new', inner),
      link,
    )
    expect(toMarkdown(of('doc', of('new', paragraph(link)), deep))).toBe('click\n\n…')
    expect([null, 'text', { type: 'doc', content: [7] }].map(toMarkdown)).toEqual(['', '', ''])
  })
})
