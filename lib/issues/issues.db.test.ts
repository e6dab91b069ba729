import { expect, test } from 'vitest'
import { importInto, newProject, type FullAccess } from '@/lib/testing/projects'
import { createIssue } from './create-issue'
import { getIssue } from './get-issue'
import { issueFiltersSchema } from './issue-schemas'
import { listIssues } from './list-issues'
import { updateIssue } from './update-issue'

const DRAFT = { title: 'Typed in', body: '', status: 'open', type: '', labels: [] }

const listed = async (access: FullAccess, filters: object) =>
  (await listIssues(access, issueFiltersSchema.parse(filters))).items.map(({ key }) => key)

test('open issues come first, deleted ones never, and ids and comments are searched', async () => {
  const access = await newProject({
    'issues.jsonl': [
      { id: 'A-1', title: 'Old and open', labels: ['UI'], createdAt: '2025-01-01' },
      {
        id: 'A-2',
        title: 'Mentions A-1',
        status: 'Done',
        createdAt: '2026-01-01',
        comments: [{ body: 'A walrus did it' }],
      },
      { id: 'A-3', title: 'Gone walrus', status: 'deleted', labels: ['UI'] },
    ],
  })
  expect(await listed(access, {})).toEqual(['A-1', 'A-2'])
  expect(await listed(access, { state: 'closed' })).toEqual(['A-2'])
  expect(await listed(access, { label: 'ui' })).toEqual(['A-1'])
  expect(await listed(access, { q: 'walrus' })).toEqual(['A-2'])
  expect((await listed(access, { q: 'a-1' }))[0]).toBe('A-1')
  await expect(getIssue(access, 'A-3')).rejects.toThrow('deleted')
})

test('a typed-in issue never takes an imported id', async () => {
  const access = await newProject()
  const { key } = access.project
  await importInto(access, {
    'issues.jsonl': [1, 7].map((n) => ({ id: `${key}-${n}`, title: `Number ${n}` })),
  })
  expect(await createIssue(access, DRAFT)).toBe(`${key}-8`)
})

test('an edit names its version, and closing stamps the date', async () => {
  const access = await newProject()
  const key = await createIssue(access, DRAFT)
  await updateIssue(access, { key, baseVersion: 1, draft: { ...DRAFT, status: 'completed' } })
  await expect(updateIssue(access, { key, baseVersion: 1, draft: DRAFT })).rejects.toMatchObject({
    code: 'conflict',
  })
  expect(await getIssue(access, key.toLowerCase())).toMatchObject({
    state: 'closed',
    closedAt: expect.any(Date),
  })
})
