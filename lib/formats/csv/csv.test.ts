import { expect, test } from 'vitest'
import { read } from '@/lib/testing/read-formats'

const CLEAN =
  'Issue key,Summary,Description,Created\nS-1,Totals,"One, two",2026-03-14\nS-2,Refunds,Slow,2026-04-02\n'
const essentials = (text: string) => {
  const { issues, problems } = read({ 'export.csv': text })
  return {
    problems,
    issues: issues.map(({ sourceId, content, createdAt }) => ({ sourceId, content, createdAt })),
  }
}

test.each([
  [
    'semicolons',
    'Issue key;Summary;Description;Created\nS-1;Totals;One, two;14.03.2026\nS-2;Refunds;Slow;02.04.2026',
  ],
  ['tabs', CLEAN.replace('"One, two"', 'One~ two').replaceAll(',', '\t').replace('~', ',')],
  ['a title and empty rows', `Open bugs, March,,\n,,,\n\n${CLEAN.replace('\nS-2', '\n,,,\nS-2')}`],
  ['other letter case', CLEAN.replace(/.*/, (header) => header.toUpperCase())],
  ['a fence, and a space after a comma', `\`\`\`csv\n${CLEAN.replace(',Slow', ', Slow')}\`\`\`\n`],
  ["Excel's hint", `sep=,\n${CLEAN}`],
  [
    'dates that one of them settles',
    CLEAN.replace('2026-03-14', '14/03/2026').replace('2026-04-02', '02/04/2026'),
  ],
  ["Jira's dates", CLEAN.replace('2026-03-14', '14/Mar/26 12:00 AM')],
])('a table with %s reads like a clean one', (_how, text) => {
  expect(essentials(text)).toEqual(essentials(CLEAN))
  expect(essentials(text).issues).toHaveLength(2)
})

test("Jira's repeated columns are all read, and a parent's internal id becomes its key", () => {
  const { issues } = read({
    'jira.csv':
      'Summary,Issue key,Issue id,Parent id,Labels,Labels,Comment,Comment\nEpic,S-1,100,,,,,\nTask,S-2,101,100,a,b,14/Mar/26 9:30 AM;lead;One; two,Plain\n',
  })
  expect(issues[1]).toMatchObject({
    content: { labels: ['a', 'b'], parentKey: 'S-1' },
    comments: [{ author: 'lead', body: 'One; two' }, { body: 'Plain' }],
  })
})

test('an order of day and month that the file cannot settle is asked for', () => {
  const files = { 'linear.csv': 'ID,Title,Created\nL-1,Totals,01/02/2026\n' }
  expect(read(files)).toMatchObject({
    issues: [],
    questions: [{ type: 'columns' }, { type: 'date-order', example: '01/02/2026' }],
    problems: [{ severity: 'error', line: 2 }],
  })
  expect(read(files, { dateOrder: 'day-first' }).issues[0]!.createdAt).toEqual(
    new Date('2026-02-01'),
  )
  expect(read(files, { dateOrder: 'month-first' }).issues[0]!.createdAt).toEqual(
    new Date('2026-01-02'),
  )
})

test('columns that cannot be guessed are asked for, and the answer goes before a guess', () => {
  const files = { 'sheet.csv': 'What,Story,Notes\nTotals,They drift,Later\n' }
  expect(read(files)).toMatchObject({
    issues: [],
    questions: [{ isSure: false }],
    problems: [{ severity: 'error' }],
  })
  expect(read(files, { columns: { title: 'what', body: 'Story' } })).toMatchObject({
    problems: [],
    issues: [{ content: { title: 'Totals', body: 'They drift' }, original: { Notes: ['Later'] } }],
  })
})

test.each(['Total: 2,,,', ',Total,,'])('%s below the table is not an issue', (row) => {
  expect(essentials(`${CLEAN}${row}\n`)).toMatchObject({
    issues: [{}, {}],
    problems: [{ line: 4 }],
  })
})

test('a row with too many cells is skipped, and an unclosed quote refuses the file', () => {
  expect(essentials(`${CLEAN}S-3,One,Two,Three,Four\n`)).toMatchObject({
    issues: [{}, {}],
    problems: [{ line: 4, severity: 'warning' }],
  })
  expect(essentials(`${CLEAN}S-3,"One\nS-4,Two`)).toMatchObject({
    issues: [],
    problems: [{ line: 4, severity: 'error' }],
  })
})
