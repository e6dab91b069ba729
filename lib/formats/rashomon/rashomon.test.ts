import { expect, test } from 'vitest'
import { read } from '@/lib/testing/read-formats'

const FILE = '.claude/.rashomon/prompt-knowledge.yaml'

test('the older schema, a null list and a damaged record, with the default cap', () => {
  const yaml = [
    'patterns:',
    'anti_patterns:',
    '  - name: Vague asks',
    '    why_bad: |',
    '      Too broad',
    '    confidence: 0.35',
    '  - just text',
    '',
  ]
  expect(read({ [FILE]: yaml.join('\r\n') })).toMatchObject({
    stores: [{ collection: { cap: 20 } }],
    entries: [
      {
        confidence: 35,
        content: { kind: 'anti-pattern', title: 'Vague asks', guidance: 'Too broad' },
      },
    ],
    problems: [{ line: 7, severity: 'warning' }],
  })
})

test('broken YAML is refused with its line', () => {
  expect(read({ [FILE]: 'patterns:\n  - name: One\n   - name: [Two\n' })).toMatchObject({
    entries: [],
    problems: [
      {
        severity: 'error',
        line: expect.any(Number),
        message: expect.stringContaining('not valid YAML'),
      },
    ],
  })
})
