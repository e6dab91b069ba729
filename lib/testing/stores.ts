import type { Files } from './files'

const tikiEntry = (id: string, title: string) => ({
  id,
  title,
  content: `About ${title.toLowerCase()}.`,
  created: '2026-01-05T10:00:00Z',
  source: { type: 'issue', issueNumber: 7 },
  keywords: ['billing'],
  confidence: 'high',
  reviewedBy: 'lead',
})

const note = (title: string) =>
  `---\ntitle: ${title}\nowner: payments # Ask here first.\n---\n\nAbout ${title.toLowerCase()}.\n`

const item = (folder: string, title: string): Files => ({
  [`knowledge/${folder}/metadata.json`]: {
    title,
    summary: `About ${title.toLowerCase()}.`,
    references: [],
    version: 3,
  },
  [`knowledge/${folder}/timestamps.json`]: { created: '2026-01-05T10:00:00.1234567+02:00' },
  [`knowledge/${folder}/artifacts/design/flow.md`]: `# ${title}\n\nThe flow.\n`,
})

/** In each format that Cairn writes: the entries Alpha, Beta and Gamma, with fields that it has no place for. */
export const KNOWLEDGE_STORES: Record<string, Files> = {
  tiki: {
    '.tiki/knowledge/index.json': {
      nextId: 4,
      entries: { K001: { title: 'Alpha' }, K002: { title: 'Beta' }, K003: { title: 'Gamma' } },
    },
    '.tiki/knowledge/entries/K001.json': tikiEntry('K001', 'Alpha'),
    '.tiki/knowledge/entries/K002-beta.json': {
      id: 'K002',
      title: 'Beta',
      content: 'About beta.',
      tags: ['billing'],
      createdAt: '2026-01-05T10:00:00.000Z',
    },
    '.tiki/knowledge/entries/K003-gamma.md':
      '# Gamma\n\n**ID:** K003\n**Keywords:** billing\n\n---\n\nAbout gamma.\n\n---\n*Captured*\n',
  },
  conductor: {
    'conductor/knowledge/patterns.md':
      '# Patterns\n\n## Repo Patterns\n\n- **Alpha**: About alpha.\n\n### Beta\n\n**Problem**: About beta.\n\n**Gotchas**: None.\n',
    'conductor/knowledge/errors.json': {
      errors: [{ id: 'err-001', pattern: 'Gamma', solution: 'About gamma.', occurrences: 4 }],
    },
  },
  antigravity: { ...item('alpha', 'Alpha'), ...item('beta', 'Beta'), ...item('gamma', 'Gamma') },
  rashomon: {
    '.claude/.rashomon/prompt-knowledge.yaml': [
      'patterns:',
      ...['Alpha', 'Beta'].map(
        (name) =>
          `  - name: ${name}\n    improvement: "About ${name.toLowerCase()}." # Seen twice.\n    confidence: 0.7\n    team: payments`,
      ),
      'anti_patterns:\n  - name: Gamma\n    why_bad: About gamma.',
      'metadata:\n  total_comparisons: 3\n',
    ].join('\n'),
  },
  markdown: {
    'knowledge/alpha.md': note('Alpha'),
    'knowledge/alpha.artifacts/flow.txt': 'The flow.',
    'knowledge/beta.md': note('Beta'),
    'knowledge/team/gamma.md': note('Gamma'),
  },
}

/** A small, clean store in each of the other formats. */
export const OTHER_STORES: Record<string, Files> = {
  worklog: {
    '.worklog/worklog-data.jsonl': [
      {
        type: 'workitem',
        data: {
          id: 'WL-1',
          title: 'Café totals',
          description: 'Off by one',
          status: 'open',
          updatedAt: '2026-01-05T10:00:00Z',
        },
      },
      {
        type: 'comment',
        data: {
          id: 'C1',
          workItemId: 'WL-1',
          comment: 'Seen too',
          createdAt: '2026-01-06T10:00:00Z',
        },
      },
    ],
  },
  postmortems: {
    'docs/postmortems/2026-03-09-totals.md':
      '# Totals were off\n\n## Root cause\n\nThe café totals were rounded twice.\n\n## Fix\n\nWe round once.\n',
  },
  adr: {
    'docs/adr/0001-use-cents.md':
      '# 1. Use cents\n\nDate: 2026-01-15\n\n## Status\n\nAccepted\n\n## Context\n\nCafé totals drift.\n\n## Decision\n\nStore cents.\n',
  },
  solutions: {
    'docs/solutions/logic-errors/drift.md':
      '---\nproblem_type: logic_error\ndate: 2026-01-15\nsymptoms:\n  - Café totals drift\ntags: [billing]\n---\n\n# Totals drift\n\n## Solution\n\nStore cents.\n',
  },
  'agent-notes': {
    'AGENTS.md':
      '# Notes\n\n## Pitfalls\n\n- Never round café totals twice.\n- **Cents**: store money as integers.\n',
  },
  beads: {
    '.beads/issues.jsonl': [
      {
        id: 'shop-1',
        title: 'Café totals',
        status: 'open',
        priority: 2,
        issue_type: 'bug',
        created_at: '2026-01-15T10:00:00Z',
      },
    ],
  },
  'github-json': {
    'issues.json': JSON.stringify(
      [
        {
          number: 7,
          title: 'Café totals',
          body: 'Off by one',
          state: 'OPEN',
          labels: [{ name: 'bug' }],
        },
      ],
      null,
      2,
    ),
  },
  csv: {
    'jira.csv':
      'Issue key,Summary,Description,Created,Labels\nSHOP-1,Café totals,"Off by one, twice",2026-01-15,billing\nSHOP-2,Refunds,Slow,2026-01-16,\n',
  },
  conversations: { 'chat.md': '**User:** Why are café totals off?\n\n**Assistant:** Rounding.\n' },
  'knowledge-jsonl': { 'knowledge.jsonl': [{ title: 'Café totals', body: 'Store cents.' }] },
  'issues-jsonl': { 'issues.jsonl': [{ id: '1', title: 'Café totals', body: 'Off by one' }] },
}
