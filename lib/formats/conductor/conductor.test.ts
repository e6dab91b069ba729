import { expect, test } from 'vitest'
import { read } from '@/lib/testing/read-formats'

const patternsIn = (...lines: string[]) =>
  read({ 'conductor/knowledge/patterns.md': lines.join('\r\n') })

test('a documented pattern, with a heading inside its code', () => {
  const { entries } = patternsIn(
    '## API Patterns',
    '### Page by key',
    '**Discovered**: lists_20260110 on 2026-01-12',
    '**Problem**: Offsets skip rows.',
    '**Solution**: Continue from the last id.',
    '**Code Example**:',
    '```sh\n### not a heading\n```',
    '**Gotchas**:\n- Sort by the key.',
    '## UI Patterns',
    '*No patterns recorded yet.*',
  )
  expect(entries).toMatchObject([
    {
      place: { line: 2 },
      createdAt: new Date('2026-01-12'),
      provenance: { sourceTrack: 'lists_20260110' },
      content: {
        title: 'Page by key',
        category: 'API',
        guidance: 'Continue from the last id.',
        snippet: '### not a heading',
        body: 'Offsets skip rows.\n\n## Gotchas\n\n- Sort by the key.',
      },
    },
  ])
})

test('bullets, named or not, under free headings', () => {
  const { entries, problems } = patternsIn(
    '# Patterns\nAn introduction.',
    '## Repo Patterns',
    '- **One owner.** Each table has one writer.\n  - Even jobs.',
    '- Lint before building. It is faster,\nand clearer.',
    '## Common Solutions',
    '- (add as discovered)',
    '',
    'A stray paragraph.',
    '## Anti-patterns to Avoid',
    '* Sleeping in tests',
  )
  expect(
    entries.map(({ content, derived }) => [
      content.kind,
      content.title,
      content.guidance,
      derived.includes('title'),
    ]),
  ).toEqual([
    ['pattern', 'One owner', 'Each table has one writer.\n- Even jobs.', false],
    ['pattern', 'Lint before building', 'Lint before building. It is faster,\nand clearer.', true],
    ['anti-pattern', 'Sleeping in tests', 'Sleeping in tests', true],
  ])
  expect(problems).toMatchObject([
    { line: 11, message: expect.stringContaining('belongs to no pattern') },
  ])
})

test('errors in each of their shapes, and a damaged one among them', () => {
  const errors = [
    { id: 'err-1', pattern: 'ECONNRESET', solution: 'Retry once.', discovered_in: 'a_20260101' },
    'oops',
    {
      id: 'flat',
      date: '2026-04-12',
      track: 'b_20260101',
      symptom: 'Lint found no config.',
      resolution: 'Add one.',
    },
  ]
  const { entries, problems } = read({ 'conductor/knowledge/errors.json': { errors } })
  expect(entries).toMatchObject([
    {
      content: {
        kind: 'error',
        title: 'ECONNRESET',
        signature: 'ECONNRESET',
        guidance: 'Retry once.',
      },
    },
    {
      content: { title: 'Lint found no config', guidance: 'Add one.' },
      provenance: { sourceTrack: 'b_20260101' },
    },
  ])
  expect(problems).toMatchObject([{ line: 9, severity: 'warning' }])
})

test('a track is an issue, also with no spec or no metadata', () => {
  const { issues } = read({
    'conductor/tracks/a_20260101/metadata.json': {
      track_id: 'a_20260101',
      name: 'First',
      type: 'feature',
      status: 'complete',
      dependencies: ['b'],
    },
    'conductor/tracks/a_20260101/design.md': 'The design',
    'conductor/tracks/a_20260101/retrospective.md': 'It went well',
    'conductor/tracks/b/spec.md': '# Second',
  })
  expect(issues).toMatchObject([
    {
      createdAt: new Date('2026-01-01'),
      planPath: 'conductor/tracks/a_20260101/plan.md',
      content: { title: 'First', body: 'The design', type: 'feature', dependencies: ['b'] },
      comments: [{ body: 'It went well' }],
    },
    { sourceId: 'b', content: { title: 'Second' } },
  ])
})

test('a third-level heading over bullets groups them, and a rule does not end a pattern', () => {
  const { entries } = patternsIn(
    '## Patterns',
    '### Backend',
    '- One',
    '- Two',
    '### Named',
    '**Problem**: It breaks',
    '',
    '---',
    '**Solution**: Mend it',
    '',
    '---',
  )
  expect(entries.map(({ content }) => [content.title, content.guidance])).toEqual([
    ['One', 'One'],
    ['Two', 'Two'],
    ['Named', 'Mend it'],
  ])
})

test('a long bullet is named by its main clause', () => {
  const { entries } = patternsIn(
    '- When a payload is shared by several of our clients, normalise it in the client instead of changing the contract for all.',
  )
  expect(entries[0]?.content.title).toBe(
    'Normalise it in the client instead of changing the contract for all',
  )
})
