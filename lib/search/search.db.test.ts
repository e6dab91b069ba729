import { expect, test } from 'vitest'
import { caseFolder, scratchFolder } from '@/lib/testing/files'
import { newProject } from '@/lib/testing/projects'
import { cairn } from '@/lib/testing/run-cairn'
import { openIndex } from './open-index'
import { quickSearch } from './quick-search'

const ENTRIES = { among: 'entries', limit: 1 } as const

test('the words case', async () => {
  const access = await newProject(caseFolder('words'))
  const expected = {
    zh: ['用户身份', 'itgc'],
    ja: ['請求書'],
    ru: ['письмо'],
    fr: ['cafe', 'resume'],
    cpp: ['C++', 'k005'],
    cs: ['C#'],
    path: ['src/ui/date-picker.tsx', 'date range', 'barel file'],
  }
  for (const [sourceId, texts] of Object.entries(expected)) {
    for (const text of texts)
      expect(await quickSearch(access, text, ENTRIES), text).toMatchObject([{ sourceId }])
  }
})

test('an id comes first, however it is typed', async () => {
  const access = await newProject({
    'issues.jsonl': [
      { id: 'WL-12', title: 'Slow export' },
      { id: 'WL-13', title: 'WL-12 again', body: 'As in WL-12 and #12' },
    ],
    'knowledge.jsonl': [{ title: 'Stream exports' }, { title: 'K001 and k1 are wrong' }],
  })
  for (const text of ['WL-12', 'wl-12', '#12', '12']) {
    const found = await quickSearch(access, text, { among: 'issues', limit: 1 })
    expect(found, text).toMatchObject([{ key: 'WL-12', isById: true }])
  }
  for (const text of ['K001', 'k001', 'k1'])
    expect(await quickSearch(access, text, ENTRIES), text).toMatchObject([{ key: 'K001' }])
})

test('a write by another process is in the next search', async () => {
  const access = await newProject(caseFolder('words'))
  expect(await quickSearch(access, 'narwhal', ENTRIES)).toEqual([])
  await cairn([
    'import',
    scratchFolder({ 'knowledge.jsonl': [{ title: 'Narwhal' }] }),
    '--project',
    access.project.key,
  ])
  expect(await quickSearch(access, 'narwhal', ENTRIES)).toMatchObject([{ key: 'K008' }])
})

test('a backlog is reported to the impatient, and caught up with in full', async () => {
  const issues = Array.from({ length: 1100 }, (_, id) => ({ id, title: `Issue ${id}` }))
  const access = await newProject({ 'issues.jsonl': issues })
  expect((await openIndex(access, 0)).isIndexing).toBe(true)
  const { index, isIndexing } = await openIndex(access)
  expect([index.issues.size, isIndexing]).toEqual([1100, false])
})
