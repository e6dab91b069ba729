import { expect, test } from 'vitest'
import { read } from '@/lib/testing/read-formats'

const ROOT = '.tiki/knowledge'

test('the schema dialect, with the index filling in', () => {
  const { entries, problems } = read({
    [`${ROOT}/index.json`]: {
      entries: { K007: { files: ['src/a.ts'], archived: true }, K009: {} },
    },
    [`${ROOT}/entries/K007-locks.json`]: {
      id: 'K007',
      title: 'Take a lock',
      content: 'Two tabs raced. Lock it.',
      source: { type: 'debug-session', issueNumber: 43 },
      keywords: ['lock'],
      confidence: 'high',
    },
  })
  expect(entries).toMatchObject([
    {
      number: 7,
      confidence: 80,
      archived: {},
      provenance: { sourceIssue: '43' },
      content: {
        kind: 'error',
        keywords: ['lock'],
        files: ['src/a.ts'],
        summary: 'Two tabs raced.',
      },
      derived: ['summary'],
    },
  ])
  expect(problems).toMatchObject([
    { line: 9, severity: 'warning', message: 'The index lists K009, which has no file.' },
  ])
})

test('the execution dialect, in Markdown', () => {
  const file = [
    '# Retry uploads',
    '',
    '**ID:** K002',
    '**Created:** 2026-02-01',
    '**Source:** Issue #12, Phase 3',
    '**Keywords:** retry, upload',
  ]
  const { entries } = read({
    [`${ROOT}/entries/K002-retry.md`]: [
      ...file,
      '',
      '---',
      '',
      'Back off.\n\n---\n\nThen give up.',
      '',
      '---',
      '',
      '*Captured*',
    ].join('\n'),
  })
  expect(entries).toMatchObject([
    {
      sourceId: 'K002',
      createdAt: new Date('2026-02-01'),
      provenance: { sourceIssue: '12' },
      content: {
        title: 'Retry uploads',
        body: 'Back off.\n\n---\n\nThen give up.',
        keywords: ['retry', 'upload'],
      },
    },
  ])
})

test('the desktop dialect, whose content may be an object, with no index', () => {
  const content = {
    problem: 'It hangs',
    solution: 'Close the pipe',
    keyInsights: ['See src/main/pty.ts'],
  }
  const { entries } = read({
    [`${ROOT}/entries/pty.json`]: {
      title: 'Hang',
      category: 'troubleshooting',
      tags: ['pty'],
      relatedIssues: [8],
      content,
    },
  })
  expect(entries).toMatchObject([
    {
      sourceId: 'pty',
      provenance: { sourceIssue: '8' },
      content: {
        kind: 'error',
        guidance: 'Close the pipe',
        files: ['src/main/pty.ts'],
        body: '## Problem\n\nIt hangs\n\n## Solution\n\nClose the pipe\n\n## Key insights\n\n- See src/main/pty.ts',
      },
    },
  ])
})
