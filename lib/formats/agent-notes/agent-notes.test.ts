import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { caseFolder, type Files } from '@/lib/testing/files'
import { read } from '@/lib/testing/read-formats'
import { placePaths } from '../placing'

const rulesOf = (files: Files) => read(files).entries.map(({ content }) => content)
const guidanceOf = (text: string) => rulesOf({ 'AGENTS.md': text }).map(({ guidance }) => guidance)

function readCase(name: string) {
  const folder = caseFolder(`real/${name}`)
  const paths = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })
  const files = paths.filter((inside) => fs.statSync(path.join(folder, inside)).isFile())
  return rulesOf(
    Object.fromEntries(files.map((file) => [file, fs.readFileSync(path.join(folder, file))])),
  )
}

test('notes-lose-negation: a bullet keeps the prohibition over it', () => {
  expect(
    readCase('notes-lose-negation').map(({ kind, title, guidance }) => [kind, title, guidance]),
  ).toEqual(
    [
      'Never run migrations against the live database',
      'Never commit the harbour key file',
      'Do not round fares before tax is added',
    ].map((text) => ['anti-pattern', text, text]),
  )
})

test('notes-junk-bullets: features, files and dependencies are no rules', () => {
  expect(readCase('notes-junk-bullets')).toMatchObject([
    { title: expect.stringMatching(/^Always convert tide times to UTC/) as string },
  ])
})

test('notes-prose-rules: a paragraph is a rule, and its title leaves out the reason', () => {
  expect(readCase('notes-prose-rules')).toMatchObject([
    { kind: 'pattern', title: 'Always add a timetable fixture when you change the fare rules' },
    {
      kind: 'anti-pattern',
      title: 'Never call the harbour feed from a test',
      summary: 'A rule for this repository.',
      guidance: 'Never call the harbour feed from a test, because it bans addresses that poll it.',
    },
  ])
})

test('rules-files-ignored: Cursor’s and Copilot’s files are read, with their globs', () => {
  expect(readCase('rules-files-ignored').map(({ title, files }) => [title, files])).toEqual([
    ['Always keep fares in whole cents', ['src/fares/**']],
    ['Never round before tax is added', ['src/fares/**']],
    ['Always mock the harbour feed in tests', []],
  ])
})

test.each([
  ['## What NOT to do\n\n- Poll the feed', 'Avoid: Poll the feed'],
  ['## Don’ts\n\n### Gates\n\n- Edit the scanner log', 'Do not edit the scanner log'],
  ['## 🚫 Never do\n1. Edit the scanner log', 'Never edit the scanner log'],
  ['Agents must not:\n- Edit the scanner log', 'Agents must not edit the scanner log'],
  [
    'When a ferry is at sea, never:\n- Edit its manifest',
    'When a ferry is at sea, never edit its manifest',
  ],
  ['## Never (without a pilot)\n- Move a berth', 'Never (without a pilot): Move a berth'],
  ['## Limits (what we never do)\n- Move a berth', 'Limits (what we never do): Move a berth'],
  [
    '## Habits we have rejected so far\n- Store fares as floats',
    'Habits we have rejected so far: Store fares as floats',
  ],
  ['## Under no circumstances\n- Move a berth', 'Under no circumstances: Move a berth'],
  ['**Stay away from:**\n- floats in fares', 'Stay away from: floats in fares'],
  ['## What gets a PR rejected\n- Polling the feed', 'What gets a PR rejected: Polling the feed'],
  ['- **Never**\n  - Edit the scanner log', 'Never edit the scanner log'],
  ['<never>\n- Edit the scanner log\n</never>', 'Never edit the scanner log'],
  ['## Never\n\nEdit the scanner log.', 'Never edit the scanner log.'],
  ['## Never\n- Do not edit the scanner log', 'Do not edit the scanner log'],
  ['## Never\n- Import banned modules', 'Never import banned modules'],
  ['❌ Do NOT change:\n- gate codes', '❌ Do NOT change:\n\n- gate codes'],
  [
    '| Need | Instead |\n|-|-|\n| Do not poll the feed | Subscribe |',
    'Do not poll the feed\n- Instead: Subscribe',
  ],
  ['## Anti-patterns\n- Polling the feed', 'Anti-patterns: Polling the feed'],
  ['## Common mistakes\n- Forgetting the tide table', 'Common mistakes: Forgetting the tide table'],
  ['## Pitfalls\n- Run `make tides` before the tests', 'Run `make tides` before the tests'],
  ['## Do’s and don’ts\n- Store fares as cents', 'Store fares as cents'],
  ['## Ask first\n- Adding a harbour', 'Ask first: Adding a harbour'],
  ['## When changing fares\n- Run `make fares`', 'When changing fares: Run `make fares`'],
  ['Never commit:\n- `.env`\n- harbour keys', 'Never commit:\n\n- `.env`\n- harbour keys'],
  ['Do not do these at sea:\n- Move a berth', 'Do not do these at sea: Move a berth'],
  ['## Nunca\n- Ejecutar migraciones en producción', 'Nunca: Ejecutar migraciones en producción'],
  ['## 禁止事項\n- 本番でマイグレーションを実行する', '禁止事項: 本番でマイグレーションを実行する'],
  [
    '- Fahrpreise müssen in Cent gespeichert werden\n- Node 22',
    'Fahrpreise müssen in Cent gespeichert werden',
  ],
  ['| Do | Don’t |\n|-|-|\n| Use `Cents` | Use floats |', 'Do not use floats\n- Do: Use `Cents`'],
])('the context is kept in %j', (text, guidance) => {
  expect(guidanceOf(text)).toEqual([guidance])
})

test('a label ends the list before it, and signs tell the two ways apart', () => {
  const both = ['Store fares as cents', 'Do not edit the scanner log']
  expect(guidanceOf('**Do:**\n- Store fares as cents\n**Don’t:**\n- Edit the scanner log')).toEqual(
    both,
  )
  expect(guidanceOf('✅ Store fares as cents\n❌ Edit the scanner log')).toEqual([
    '✅ Store fares as cents',
    'Do not edit the scanner log',
  ])
})

test('a rule has its inner list, its code and its reason', () => {
  const rule = 'Use `toCents` for every fare:\n\n```ts\ntoCents(fare)\n```\n\nWhy: floats drift.'
  const nested = 'Keep berths sorted by depth\n- deepest first'
  expect(guidanceOf(`${rule}\n\n## Berths\n\n- ${nested.replace('\n', '\n  ')}`)).toEqual([
    rule,
    nested,
  ])
})

test.each([
  '## Roadmap\n- Add seat maps for every deck',
  '## Progress\n- ✅ Seat maps\n- ❌ Dark mode',
  '- [x] Remove the old gate scanner',
  '1. Clone the ferry repository\n2. Install the harbour tools',
  '- Run tests: `make test`\n- `make tides` - Update the tide table',
  '- Write clean, readable code\n- Follow existing patterns',
  '- See [the guide](docs/fares.md)\n- E.g. a night ferry',
  'You are an expert in ferries. Always ask the user when unsure.',
  'These are generated to avoid drift:\n- `docs/tides.md`',
  '```\n- Never edit the scanner log\n```\n<!-- Never move a berth. -->',
])('nothing is proposed from %j', (text) => {
  expect(guidanceOf(text)).toEqual([])
})

test.each([
  [
    '.claude/rules/a/b.md',
    'paths:\n  - "src/**/*.{ts,tsx}"\n  - lib/** # ours',
    ['src/**/*.{ts,tsx}', 'lib/**'],
  ],
  ['.cursor/rules/a.mdc', 'globs: *.ts,*.tsx\nalwaysApply: false', ['*.ts', '*.tsx']],
  ['.cursor/rules/a/RULE.md', 'globs: ["app/[id]/*", "b/*"]', ['app/[id]/*', 'b/*']],
  ['.cursor/rules/a.mdc', 'globs:\nalwaysApply: true', []],
  [
    'web/.cursor/rules/a.mdc',
    'globs: *.ts, src/*, web/x/*',
    ['web/**/*.ts', 'web/src/*', 'web/x/*'],
  ],
  ['.github/instructions/a.instructions.md', "applyTo: '**/*.py, docs/**'", ['**/*.py', 'docs/**']],
  ['.github/instructions/a.instructions.md', 'applyTo: "**"', []],
  ['web/GEMINI.md', '', ['web/**']],
  ['web/.claude/CLAUDE.md', '', ['web/**']],
  ['.claude/CLAUDE.md', '', []],
  ['.cursorrules', '', []],
])('%s with %j is for %j', (file, head, files) => {
  expect(rulesOf({ [file]: `---\n${head}\n---\nNever move a berth.` })).toMatchObject([{ files }])
})

test('a rule that several files have is proposed once, for the files of them all', () => {
  const rules = rulesOf({
    'AGENTS.md': '## Never\n- Move a berth',
    'CLAUDE.md': '@AGENTS.md\n\n## Berths\n- **Never** move a berth.',
    'api/AGENTS.md': '- Never move a berth\n- Store fares as cents',
    'web/AGENTS.md': '- Store fares as cents',
  })
  expect(rules.map(({ title, files }) => [title, files])).toEqual([
    ['Never move a berth', []],
    ['Store fares as cents', ['api/**', 'web/**']],
  ])
})

test('a long file gives only its firm and specific rules', () => {
  const general = Array.from(
    'abcdefghijkl',
    (letter) => `- Provide helpful tips for deck ${letter}${letter}`,
  )
  expect(guidanceOf(general.join('\n'))).toHaveLength(12)
  expect(
    guidanceOf([...general, '- Never move a berth', '- Use `toCents` for fares'].join('\n')),
  ).toEqual(['Never move a berth', 'Use `toCents` for fares'])
})

test('a manual’s page about agents holds no rules for them', () => {
  const placed = placePaths([
    'agents.md',
    'docs/AGENTS.md',
    'docs/agents.md',
    '.cursor/rules/README.md',
  ])
  expect([...placed.keys()]).toEqual(['agents.md', 'docs/AGENTS.md'])
})

test('an installed skill’s rules are not the team’s', () => {
  expect(rulesOf({ '.claude/skills/react/AGENTS.md': 'Never fetch in a layout.' })).toEqual([])
})

test('a long file with no rule is named', () => {
  const { problems } = read({
    'AGENTS.md': 'The ferry is blue.\n\n'.repeat(60),
    'CLAUDE.md': '@AGENTS.md',
  })
  expect(problems).toMatchObject([{ file: 'AGENTS.md', severity: 'warning' }])
})
