import { describe, expect, test } from 'vitest'
import { caseFiles, read } from '@/lib/testing/read-formats'
import { standingOf } from './standing'

const PARTS = '\n\n## Context\n\nFares drift.\n\n## Decision\n\nFares are whole cents.\n'

const outcomesOf = (files: Record<string, string>) =>
  read(files).entries.map(({ content, archived, reviewReason, createdAt }) => [
    content.title,
    archived ? 'archived' : reviewReason ? 'review' : 'served',
    ...(createdAt ? [createdAt.toISOString().slice(0, 10)] : []),
  ])
const outcomeOf = (text: string, path = 'docs/adr/0007-cents.md') =>
  outcomesOf({ [path]: text })[0]?.[1]

describe('records as teams keep them', () => {
  test.each(
    Object.entries({
      'adr-status-table': [
        ['Poll the harbour feed', 'archived', '2023-04-18'],
        ['Subscribe to harbour events', 'served', '2024-02-06'],
      ],
      'adr-status-decorated': [
        ['Sell tickets by fax', 'archived'],
        ['Print paper manifests', 'archived'],
        ['Nightly fare sync', 'archived', '2024-05-19'],
      ],
      'adr-other-language': [
        ['Billetes en papel', 'archived', '2024-03-15'],
        ['Billetes en el móvil', 'served', '2025-01-20'],
      ],
      'adr-flat-headings': [
        ['One timeout loop for all gates', 'archived'],
        ['Cabin hold expiry', 'served'],
      ],
      'adr-wrongly-retired': [
        ['Store fares in cents', 'served', '2024-03-14'],
        ['One network per port', 'served', '2024-03-20'],
      ],
      'adr-names-and-folders': [
        ['One booking service', 'served'],
        ['Capture payment on boarding', 'served'],
        ['Tide tables offline', 'served'],
      ],
      'adr-rst-asciidoc': [
        ['Keep a sailing log', 'served'],
        ['Email receipts', 'archived', '2023-05-16'],
        ['Receipts in the app', 'served'],
      ],
    }),
  )('%s', (name, outcomes) => {
    const files = caseFiles(`real/${name}`)
    expect(outcomesOf(files)).toEqual(outcomes)
    expect(read(files).problems).toEqual([])
  })

  test('tags come from a table, and guidance from a Decision section in any language', () => {
    expect(read(caseFiles('real/adr-status-table')).entries[0]!.content.keywords).toEqual([
      'harbour',
      'feed',
    ])
    expect(read(caseFiles('real/adr-other-language')).entries[1]!.content).toMatchObject({
      summary: 'Los tornos nuevos leen códigos.',
      guidance: 'El billete se envía al móvil.',
    })
  })
})

test.each(
  Object.entries({
    holds: [
      '✅ **Accepted**',
      'Accepted, not superseded',
      'Accepted. Supersedes [ADR 3, deprecated](0003.md)',
      'Accepted (superseded ADR-3)',
      'Accepted\n\nSuperseded by: none',
      'Accepted. Rejected alternatives are below.',
      'Accepted; may be superseded by ADR 9',
      'Accepted, partially superseded by ADR 9',
      'Superseded in part by ADR 9',
      'Superseded by ADR 9 (section 2 only)',
      'Supersedes ADR 3',
      'Accepted (proposed 2023-01-04)',
      'Proposed\n\nAccepted',
      '- 2023-01-04 proposed\n- 2023-02-01 rejected\n- 2023-06-01 accepted',
      '- [ ] Proposed\n- [x] Accepted\n- [ ] Deprecated',
      'Proposed | **Accepted** | Deprecated',
      '~~Deprecated~~ Accepted',
      'This decision is currently in effect.',
      'Akzeptiert',
      '承認済み',
    ],
    retired: [
      ':x: `rejected`',
      'Superceded by [2. Cents](0002.md)',
      'Superseded by [Use parts only](0009.md)',
      'Superseded by ADR 9, which only keeps the names',
      'Deprecated: only the old gates needed it',
      'Accepted\n\nSuperseded by ADR 9',
      'Accepted, but now superseded by ADR 9',
      'Accepted → Deprecated',
      '~~Accepted~~ Replaced by ADR 9',
      'Superseded by ADR 9 (accepted 2024-01-02)',
      'Deprecated 2024-06-01\nAccepted 2023-02-01',
      '| Date | Status |\n|---|---|\n| 2023-02-01 | Accepted |\n| 2024-06-01 | Deprecated |',
      '![status](https://img.shields.io/badge/status-superseded-red)',
      'Not accepted',
      'Remplacée par 9',
      'Überholt',
      'Заменено ADR-9',
      '廃止',
      '已被 ADR-9 取代',
    ],
    undecided: [
      'Proposed',
      'Draft (to be accepted in May)',
      'Under review',
      'Brouillon',
      'Not yet accepted',
    ],
    unclear: [
      'Amber',
      'Not superseded',
      'Proposed | Accepted | Deprecated',
      'Deprecated\n\nAccepted',
    ],
  }).flatMap(([standing, statuses]) => statuses.map((status) => [status, standing])),
)('the status %j is taken as: %s', (status, standing) => {
  expect(standingOf(status) ?? 'unclear').toBe(standing)
})

test.each([
  '---\nstatut: obsolète\n---\n# Cents',
  '---\nstatus: accepted\nsuperseded_by: 0009\n---\n# Cents',
  '# Cents\n\n**Date:** 2024-01-02 | **Status:** Deprecated | **Owner:** Fares',
  '# Cents\n\n| Status | Date |\n|---|---|\n| Deprecated | 2024-01-02 |',
  '# Cents\n\n| Id | Owner | Status |\n|---|---|---|\n| 7 | Fares | Deprecated |',
  '# Cents\n\n| Status | Deprecated |\n|---|---|\n| Owner | Fares |',
  '# Cents\n\n<table>\n<tr>\n<th>Status</th>\n<td>Deprecated</td>\n</tr>\n</table>',
  '# Cents\n\n## Metadata\n\n- Status: Deprecated',
  '# Cents\n\n## Summary\n\nCents.\n\n## Status\n\nDate: 2024-01-02\n\nDeprecated',
  '# Cents\n\n## Status: Deprecated',
  '# Cents\n\n## Status\n\n**Status:** Deprecated',
  '# Cents\n\n**Status**\n\nDeprecated',
  '# Cents\n\n![](https://img.shields.io/badge/status-deprecated-red)',
  '# Cents\n\n> ⚠️ This ADR has been superseded by [ADR 9](0009.md).\n\n## Status\n\nAccepted',
  '# Cents\n\n> This decision is no longer in force. See 9.\n\nStatus: Accepted',
  '# [DEPRECATED] Cents\n\n## Status\n\nAccepted',
  '# セント\n\n## ステータス\n\n廃止',
])('a retired record is archived wherever it says so: %j', (head) => {
  expect(outcomeOf(head + PARTS)).toBe('archived')
})

test.each([
  `# Cents\n\n| Status | Accepted |\n|---|---|\n| Superseded by | N/A |${PARTS}`,
  `# Cents\n\n- Status: accepted\n- Superseded by:\n- Date: 2024-01-02${PARTS}`,
  `# Cents\n\n## Status\n\n<!-- Deprecated | Superseded -->\nAccepted${PARTS}`,
  `# Remove the deprecated fares (rejected by the gates)\n\nStatus: accepted${PARTS}`,
  `# Cents\n\nDeprecated fields are dropped here.${PARTS}`,
  `# Cents${PARTS}\n## Options\n\n### Floats\n\nStatus: rejected\n\n#### Status\n\nRejected`,
  `# Cents${PARTS}\n\`\`\`yaml\nstatus: deprecated\n\`\`\``,
])('a word in passing retires nothing: %j', (text) => {
  expect(outcomeOf(text)).toBe('served')
})

test('what is undecided, unclear or only like a record goes to Review, with the reason', () => {
  const { entries } = read({
    'docs/adr/0001-a.md': `# A\n\nStatus: Draft${PARTS}`,
    'docs/adr/0002-b.md': `# B\n\nStatus: Amber${PARTS}`,
    'docs/adr/0003-c.md': '# C\n\n## Hali\n\nImefutwa\n\n## Uamuzi\n\nSenti.',
    'notes/cents.md': `# D\n\nStatus: Accepted${PARTS}`,
  })
  expect(entries.map(({ reviewReason }) => reviewReason)).toEqual([
    expect.stringContaining('“Draft”, so it may not have been decided'),
    expect.stringContaining('“Amber”, does not tell'),
    expect.stringContaining('may be something else'),
    expect.stringContaining('may be something else'),
  ])
})

test('a record may have any name, or a folder of its own, while templates and indexes are left out', () => {
  const { entries } = read({
    'docs/adr/0001-cents/README.md': `# Cents${PARTS}`,
    'docs/adr/0001-cents/index.md': `# Cents${PARTS}`,
    'docs/adr/0002-email-template.md': `# Email template\n\nStatus: Accepted${PARTS}`,
    'docs/adr/0003-links.md': `# <Link> replaces <Anchor>${PARTS}`,
    'docs/adr/superseded/floats.md': `# Floats\n\nStatus: Accepted${PARTS}`,
    'docs/adr/whole-fares.md': `# Whole fares${PARTS}`,
    'docs/adr/0000-vorlage.md': `# Titel${PARTS}`,
    'docs/adr/0099-new.md': `# {short title}${PARTS}`,
    'docs/adr/README.md': `# Records\n\nStatus: Accepted${PARTS}`,
  })
  expect(entries.map(({ sourceId, archived }) => [sourceId, Boolean(archived)])).toEqual([
    ['0001-cents', false],
    ['0002-email-template', false],
    ['0003-links', false],
    ['floats', true],
    ['whole-fares', false],
  ])
})

test('outside their folders, a plan that names a record and a runbook that has a decision are none', () => {
  expect(
    outcomeOf('# Plan\n\nStatus: Done\n\n## Steps\n\nShip.', 'plans/adr-003-plan.md'),
  ).toBeUndefined()
  expect(
    outcomeOf(`# Restore\n\nStatus: Active${PARTS}`, 'runbooks/001-restore.md'),
  ).toBeUndefined()
})

test('reStructuredText and AsciiDoc become Markdown', () => {
  const [rst, asciidoc] = read({
    'adr/1.rst': [
      '.. _cents:\n\n=====\nCents\n=====\n\n:Status: Accepted',
      'Decision\n--------\n\nUse ``cents``, as `the guide`_ and :doc:`fares <a/b>` say::\n\n    total = 5',
      '.. note:: Round once.\n\n.. list-table::\n\n   * - Unit\n     - Size\n   * - cent\n     - 1',
      '.. _the guide: https://example.com/guide',
    ].join('\n\n'),
    'adr/2.adoc': [
      '= Cents\n:toc:\n:status: Accepted\n:unit: cents',
      '== Decision\n\n// To do\nUse *{unit}*, as https://example.com/guide[the guide] says.',
      '[source,js]\n----\ntotal = 5\n----\n\nNOTE: Round once.\n\n|===\n|Unit |Size\n\n|cent\n|1\n|===',
    ].join('\n\n'),
  }).entries.map(({ content }) => content.body.split('\n\n'))
  const [opening, ending] = [
    ['- **Status:** Accepted', '## Decision'],
    ['> **Note:** Round once.', '| Unit | Size |\n| --- | --- |\n| cent | 1 |'],
  ]
  const link = '[the guide](https://example.com/guide)'
  expect(rst).toEqual([
    ...opening,
    `Use \`cents\`, as ${link} and fares say:`,
    '```\ntotal = 5\n```',
    ...ending,
  ])
  expect(asciidoc).toEqual([
    ...opening,
    `Use **cents**, as ${link} says.`,
    '```js\ntotal = 5\n```',
    ...ending,
  ])
})
