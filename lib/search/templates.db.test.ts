import fs from 'node:fs'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { caseFolder } from '@/lib/testing/files'
import { addEntry, importInto, newProject, preview, type FullAccess } from '@/lib/testing/projects'
import { embedBacklog } from './embed-backlog'
import { stopEmbedders } from './embeddings/current-embedder'
import { searchIssues } from './search-project'

const ALL_FROM_TEMPLATE = caseFolder('real/template-boilerplate')
const SOME_FROM_TEMPLATE = caseFolder('real/template-boilerplate-mixed')
const model = process.env.CAIRN_TEST_MODEL

async function hitsFor(access: FullAccess, kind: 'related' | 'prior-art', issue: string) {
  await embedBacklog(access)
  const { groups } = await preview(access, kind, issue)
  return groups.flatMap(({ hits }) =>
    hits.map(({ key, explanation }) => ({ key, score: explanation!.score })),
  )
}

describe.each(model ? ['off', model] : ['off'])('with embeddings %s', (embeddings) => {
  beforeAll(() => void vi.stubEnv('CAIRN_EMBEDDINGS', embeddings))
  afterAll(() => {
    stopEmbedders()
    vi.unstubAllEnvs()
  })

  test('issues that share only a template are not related, and a duplicate is', async () => {
    const access = await newProject(ALL_FROM_TEMPLATE)
    expect(await hitsFor(access, 'related', '7')).toEqual([])
    expect(await hitsFor(access, 'related', '8')).toMatchObject([{ key: '2' }])
  })

  test('nor are they where a quarter of the tracker uses the template', async () => {
    const access = await newProject(SOME_FROM_TEMPLATE)
    expect(await hitsFor(access, 'related', '61')).toEqual([])
  })

  test('nor by what the template puts before their titles', async () => {
    const issues = fs.readFileSync(`${SOME_FROM_TEMPLATE}/issues.json`, 'utf8')
    const access = await newProject({
      'issues.json': issues.replaceAll('[Bug]', '[Accessibility defect report]'),
    })
    expect(await hitsFor(access, 'related', '61')).toEqual([])
  })

  test('an entry that fits only the template is no prior art', async () => {
    const access = await newProject(ALL_FROM_TEMPLATE)
    await addEntry(access, {
      title: 'Steps to reproduce a Chrome bug on macOS',
      body: 'Describe the expected behavior and the environment, go to the page, and click the button.',
    })
    await addEntry(access, {
      title: 'A refund rounds down',
      body: 'Keep the amount in whole cents, or some vanish.',
    })
    expect(await hitsFor(access, 'prior-art', '7')).toEqual([])
    expect(await hitsFor(access, 'prior-art', '8')).toMatchObject([{ key: 'K002' }])
  })

  test('issues that were indexed before the template showed rank like the others', async () => {
    const issues: object[] = JSON.parse(fs.readFileSync(`${ALL_FROM_TEMPLATE}/issues.json`, 'utf8'))
    const grown = await newProject({ 'issues.json': JSON.stringify(issues.slice(0, 2)) })
    await hitsFor(grown, 'related', '2')
    await importInto(grown, { 'issues.json': JSON.stringify(issues) })
    const atOnce = await newProject(ALL_FROM_TEMPLATE)
    expect(await hitsFor(grown, 'related', '8')).toEqual(await hitsFor(atOnce, 'related', '8'))
  })
})

test('a template’s words are still found by searching', async () => {
  const { hits } = await searchIssues(await newProject(ALL_FROM_TEMPLATE), 'macOS refund')
  expect(hits.map(({ item }) => item.key).sort()).toEqual(['2', '8'])
})
