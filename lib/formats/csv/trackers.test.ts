import fs from 'node:fs'
import { expect, test } from 'vitest'
import { stateOf } from '@/lib/model/issue'
import { caseFolder } from '@/lib/testing/files'
import { read } from '@/lib/testing/read-formats'
import { describeUnread, type ColumnQuestion } from '../questions'
import { parseDate } from '../reading/dates'
import { markdownOfHtml } from './html-text'

const readText = (text: string, name = 'export.csv') => {
  const { issues, ...rest } = read({ [name]: text })
  return {
    ...rest,
    issues: issues.map(({ sourceId, content, state, ...record }) => ({
      id: sourceId,
      ...record,
      ...content,
      state: state ?? stateOf(content.status),
    })),
  }
}
const readCase = (name: string, file: string) =>
  readText(fs.readFileSync(`${caseFolder(`real/${name}`)}/${file}`, 'utf8'), file)
const utc = (time: string) => new Date(`${time}Z`)

test.each([
  [
    'issue-closed-statuses',
    'Jira.csv',
    [{ status: 'Released', state: 'closed' }, { state: 'closed' }, { state: 'open' }],
  ],
  [
    'jira-localised-headers',
    'Jira.csv',
    [
      {
        id: 'FB-12',
        state: 'closed',
        type: 'Bug',
        labels: ['plan'],
        comments: [{ author: 'u1' }],
        closedAt: utc('2026-02-19T16:10'),
      },
      { id: 'FB-13', state: 'open' },
    ],
  ],
  [
    'jira-localised-headers',
    'Jira-es.csv',
    [{ id: 'FB-21', state: 'closed', createdAt: utc('2026-04-21T11:30') }],
  ],
  [
    'csv-other-trackers',
    'azure-bugs.csv',
    [
      {
        id: '501',
        type: 'Bug',
        body: 'Refund a fare of 10.05.\nThe passenger gets 10.00.',
        closedAt: utc('2026-03-18T13:00'),
      },
      { id: '502', body: 'Show the plan before seats are chosen.', state: 'open' },
    ],
  ],
  [
    'csv-other-trackers',
    'gitlab-issues.csv',
    [{ id: '17', createdAt: utc('2025-06-16T08:00'), closedAt: utc('2025-06-19T12:00') }],
  ],
  [
    'azure-tree-titles',
    'backlog.csv',
    [
      { id: '600', title: 'Vehicle bookings', parentKey: null },
      { id: '601', title: 'Measure van length', parentKey: '600' },
      { id: '602', title: 'Trailer surcharge', parentKey: '600' },
    ],
  ],
  ['date-local-weekday', 'Jira.csv', [{ createdAt: utc('2025-05-14T07:10') }]],
])('the case %s: %s', (name, file, issues) => {
  expect(readCase(name, file)).toMatchObject({ issues, problems: [] })
})

test('the case beads-memory-lines', () => {
  expect(readCase('beads-memory-lines', '.beads/issues.jsonl')).toMatchObject({
    issues: [{ id: 'fb-a1', type: 'task' }],
    entries: [{ content: { title: 'Tide api utc', guidance: expect.stringMatching(/^The tide/) } }],
    problems: [],
  })
})

test('bd export: an edge that is repeated counts once, and one names a duplicate', () => {
  const edge = (type: string, id: string) => ({ type, depends_on_id: id })
  const dependencies = [edge('blocks', 'a'), edge('blocks', 'a'), edge('duplicates', 'b')]
  const line = { _type: 'issue', id: 'c', title: 'Twice', issue_type: 'bug', dependencies }
  expect(readText(JSON.stringify(line), 'backup.jsonl').issues).toMatchObject([
    { type: 'bug', dependencies: ['a'], duplicateOf: 'b' },
  ])
})

test('Redmine: a status is closed by its dates, and a reopened issue that keeps one is open', () => {
  const { issues } = readText(
    [
      '#,Tracker,Parent task,Status,Subject,Updated,Closed,Last notes',
      '1,Bug,,Deployed,One,03/20/2026 09:00 AM,03/14/2026 09:00 AM,Out now',
      '2,Bug,1,Reopened,Two,03/20/2026 09:00 AM,03/14/2026 09:00 AM,',
      '3,Bug,,With QA,Three,03/20/2026 09:00 AM,03/14/2026 09:00 AM,',
      '4,Bug,,With QA,Four,03/20/2026 09:00 AM,,',
    ].join('\n'),
  )
  expect(issues).toMatchObject([
    { id: '1', type: 'Bug', state: 'closed', comments: [{ body: 'Out now' }] },
    { parentKey: '1', state: 'open', closedAt: null },
    { state: 'open', closedAt: null },
    { state: 'open' },
  ])
})

test('a category goes before a status’s word and its date', () => {
  const { issues } = readText(
    'Key,Summary,Status,Status Category,Resolved\nS-1,One,Verified,In Progress,2026-03-14\nS-2,Two,Live,Done,',
  )
  expect(issues.map(({ state }) => state)).toEqual(['open', 'closed'])
})

test('headers in a language that is not listed are told by their cells, with a warning', () => {
  const { issues, problems } = readText(
    [
      'Souhrn;Klíč požadavku;ID požadavku;Stav;Vytvořeno;Aktualizováno;Vyřešeno;Termín;Popis;Komentář',
      'Plán se nenačte;FB-1;101;Hotovo;17/úno/26 9:05;19/úno/26 16:10;18/úno/26 16:10;;Stránka zůstane úplně bílá.;"18/úno/26 10:00;u1;Opraveno"',
      'Chybí datum;FB-2;102;Hotovo;17/úno/26 9:06;19/úno/26 16:10;19/úno/26 16:10;;Účtenka nemá žádné datum.;',
      'Přidat tarif;FB-3;103;Úkoly;18/úno/26 14:00;18/úno/26 14:00;;01/úno/26 0:00;Kolo stojí tři eura.;',
    ].join('\n'),
  )
  expect(issues).toMatchObject([
    {
      id: 'FB-1',
      title: 'Plán se nenačte',
      body: 'Stránka zůstane úplně bílá.',
      status: 'Hotovo',
      state: 'closed',
      createdAt: utc('2026-02-17T09:05'),
      closedAt: utc('2026-02-18T16:10'),
      comments: [{ body: 'Opraveno' }],
    },
    { state: 'closed' },
    { state: 'open' },
  ])
  expect(problems).toMatchObject([{ message: expect.stringContaining('Id from "Klíč požadavku"') }])
})

test('a closing date is told by its cells with no date of the last change beside it', () => {
  const { issues } = readText(
    [
      'Summary;Klíč;Status;Vytvořeno;Vyřešeno',
      'Plán se nenačte;FB-1;Hotovo;17/úno/26 9:05;18/úno/26 16:10',
      'Přidat tarif;FB-2;Úkoly;18/úno/26 14:00;',
    ].join('\n'),
  )
  expect(issues.map(({ state }) => state)).toEqual(['closed', 'open'])
})

test('columns that are not read are named briefly, the fullest first and no empty one', () => {
  const fields = Array.from({ length: 300 }, (_, at) => `Field ${at}`)
  const text = `Key,Summary,Empty,${fields.join()},Environment\nS-1,One,,${fields.map(() => 'x').join()},Linux`
  expect(describeUnread(readText(text).questions[0] as ColumnQuestion)).toMatch(
    /^Columns of export.csv that are not read: Environment, (?:Field \d,? ){7}and 293 more\.$/,
  )
})

test('rich text becomes Markdown, and a tag in another tracker’s text stays', () => {
  expect(
    markdownOfHtml(
      '<style>p{}</style><p>Use <code>List&lt;T&gt;</code>, <a href="https://a.example/">see</a></p><ol><li><div>One</div></li><li>Two</li></ol><pre>a\n  b</pre>End<br>now',
    ),
  ).toBe(
    'Use `List<T>`, see (https://a.example/)\n\n1. One\n2. Two\n\n```\na\n  b\n```\n\nEnd\nnow',
  )
  expect(readText('ID,Title,Description\n1,One,Drop the <br> tag').issues[0]!.body).toBe(
    'Drop the <br> tag',
  )
})

test.each([
  'mar., 17 mars 2026 14:05',
  'martes, 17 de marzo de 2026, 2:05 p. m.',
  '17/3月/26 2:05 午後',
  '17/三月/26 下午2:05',
  '17 марта 2026 14:05',
  'Mar 17, 2026 2:05 PM',
])('%s is a date', (text) => {
  expect(parseDate(text)).toEqual(utc('2026-03-17T14:05'))
})
