import { expect, test } from 'vitest'
import { read } from '@/lib/testing/read-formats'
import { OTHER_STORES } from '@/lib/testing/stores'

test('ADRs of each template are decisions, and a superseded one arrives archived', () => {
  const { entries, problems } = read({
    ...OTHER_STORES.adr,
    'docs/adr/0002-floats.md':
      '# 2. Use floats\n\n## Status\n\nSuperseded by [1. Use cents](0001-use-cents.md)\n\n## Decision\n\nFloats.',
    'docs/adr/0003-queues.md':
      '---\nstatus: accepted\ndate: 2026-02-01\n---\n# Use queues\n\n## Decision Outcome\n\nChosen option: queues.',
    'docs/adr/20260301-retry.md':
      '# Retry\n\n- Status: accepted, supersedes [x](x.md)\n\n## Decision\n\nThree times.',
    'docs/adr/0000-template.md': '# Title',
    'docs/adr/README.md': '# Decisions',
  })
  expect(problems.map(({ file }) => file)).toEqual([
    'docs/adr/0000-template.md',
    'docs/adr/README.md',
  ])
  expect(entries).toMatchObject([
    {
      content: { kind: 'decision', title: 'Use cents', guidance: 'Store cents.' },
      createdAt: new Date('2026-01-15'),
      archived: undefined,
    },
    { content: { title: 'Use floats' }, archived: { reason: 'Superseded by 1. Use cents' } },
    {
      content: { guidance: 'Chosen option: queues.' },
      createdAt: new Date('2026-02-01'),
      archived: undefined,
    },
    { createdAt: new Date('2026-03-01'), archived: undefined },
  ])
})

test("a write-up's symptoms and applies_when say when it applies", () => {
  const { entries } = read({
    'docs/solutions/a.md':
      '---\nsymptoms:\n  - TypeError: total is undefined\napplies_when: Rounding money\n---\n# Drift',
  })
  expect(entries[0]!.content.appliesWhen).toBe('- TypeError: total is undefined\n- Rounding money')
})

test('front matter with a value that starts with a backtick is imported, with a warning that names the line', () => {
  const file = 'docs/solutions/a.md'
  const { entries, problems } = read({
    [file]:
      '---\ntitle: Drift\nsymptoms:\n  - `total()` is off by one\ntags: [billing]\n---\nStore cents.',
  })
  expect(entries).toMatchObject([
    { content: { title: 'Drift', appliesWhen: '`total()` is off by one', keywords: ['billing'] } },
  ])
  expect(problems).toMatchObject([{ file, line: 4, severity: 'warning' }])
})

test('beads and GitHub issues keep their links, labels and closing reasons', () => {
  const dependencies = [
    { depends_on_id: 'b-1', type: 'parent-child' },
    { depends_on_id: 'b-2', type: 'blocks' },
  ]
  const { issues } = read({
    '.beads/issues.jsonl': [
      {
        id: 'b-1.1',
        title: 'Child',
        status: 'closed',
        close_reason: 'Done',
        design: 'Cents',
        dependencies,
      },
    ],
    'gh.json': JSON.stringify([
      {
        id: 'I_x',
        number: 7,
        title: 'Old',
        state: 'CLOSED',
        stateReason: 'NOT_PLANNED',
        labels: [{ name: 'bug' }],
        comments: [{ author: { login: 'lead' }, body: 'No' }],
      },
    ]),
  })
  expect(issues).toMatchObject([
    {
      content: {
        parentKey: 'b-1',
        dependencies: ['b-2'],
        resolution: 'Done',
        body: '## Design\n\nCents',
      },
    },
    {
      sourceId: '7',
      content: { status: 'closed', resolution: 'Not planned', labels: ['bug'] },
      comments: [{ author: 'lead' }],
    },
  ])
})
