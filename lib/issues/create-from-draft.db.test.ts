import { expect, test } from 'vitest'
import { validate } from '@/lib/core/validation'
import { previewDraft } from '@/lib/outputs/previewing/preview-draft'
import { caseFolder, fakeSecret } from '@/lib/testing/files'
import { dumpDatabase, newProject, preview, type FullAccess } from '@/lib/testing/projects'
import { createFromDraft, createFromDraftSchema } from './create-from-draft'
import { getIssue } from './get-issue'

const issueFrom = async (access: FullAccess, text: string) =>
  getIssue(access, await createFromDraft(access, validate(createFromDraftSchema, { text })))

const PARAGRAPH = `Totals drift by a cent. ${'It happens on every invoice. '.repeat(8)}`.trim()

test.each([
  ['a title alone', 'Totals drift', 'Totals drift', ''],
  ['a heading', '\n## Totals drift \r\n\r\n    round(x)\n', 'Totals drift', '    round(x)'],
  ['a paragraph', PARAGRAPH, 'Totals drift by a cent.', PARAGRAPH],
  ['one long word', 'x'.repeat(400), `${'x'.repeat(99)}…`, 'x'.repeat(400)],
])('a draft that starts with %s loses nothing', async (_name, text, title, body) => {
  expect(await issueFrom(await newProject(), text)).toMatchObject({ title, body, state: 'open' })
})

test('an empty or over-long draft is refused', () => {
  expect(() => validate(createFromDraftSchema, { text: ' \n ' })).toThrow('Write a draft first.')
  expect(() => validate(createFromDraftSchema, { text: 'é'.repeat(600_000) })).toThrow(
    'at most 1 MB',
  )
})

test('a secret that spans the title and the description is in neither', async () => {
  const access = await newProject()
  const keyLine = fakeSecret('', 64)
  await issueFrom(
    access,
    ['-----BEGIN RSA PRIVATE KEY-----', keyLine, '-----END RSA PRIVATE KEY-----'].join('\n'),
  )
  expect(await dumpDatabase()).not.toContain(keyLine.slice(0, 20))
  expect(access.redacted.size).toBe(1)
})

test('the issue is told what its draft was, with the same pins and exclusions', async () => {
  const access = await newProject(caseFolder('prior-art'))
  const text = 'Token refresh causes a logout\nTwo tabs refresh the token at once.'
  const adjustments = { pinned: ['entry:K004'], excluded: ['entry:K001'] }
  const { outputs } = await previewDraft(access, {
    text,
    adjustments: { 'prior-art': adjustments, check: adjustments },
  })
  for (const { markdown } of [outputs['prior-art'], outputs.check]) {
    expect(markdown).toContain('K004')
    expect(markdown).not.toContain('K001')
  }
  expect(outputs.brief.markdown).toContain('K001')

  const { key } = await issueFrom(access, text)
  expect((await preview(access, 'prior-art', key, { adjustments })).markdown).toBe(
    outputs['prior-art'].markdown,
  )
})
