import { expect, test } from 'vitest'
import { getIssue } from '@/lib/issues/get-issue'
import { updateIssue } from '@/lib/issues/update-issue'
import { archiveEntries } from '@/lib/knowledge/entries/archive-entries'
import { asTarget, requireEntry } from '@/lib/knowledge/entries/find-entry'
import { OUTPUT_KINDS } from '@/lib/model/output-kinds'
import { caseFolder } from '@/lib/testing/files'
import {
  addEntry,
  editEntry,
  importInto,
  newProject,
  preview,
  publish,
  type FullAccess,
} from '@/lib/testing/projects'
import { publishPreviewed } from './publish-output'
import { revertPublication } from './revert-publication'

const bodyOf = async (access: FullAccess, key: string) => (await getIssue(access, key)).body

async function editIssue(access: FullAccess, key: string, rewrite: (body: string) => string) {
  const { version, title, body, status, type, labels } = await getIssue(access, key)
  await updateIssue(access, {
    key,
    baseVersion: version,
    draft: { title, status, type, labels, body: rewrite(body) },
  })
}

test('the republish case', async () => {
  const access = await newProject(caseFolder('republish'))
  const original = await bodyOf(access, 'REP-3')
  const publication = await publish(access, 'related', 'REP-3')

  expect(await getIssue(access, 'REP-3')).toMatchObject({
    status: 'blocked',
    body: [
      'Exporting a large catalogue to CSV times out.',
      '## Related work\n\n- Manual note: see the nightly export job.',
      '## Related work (automated report)',
      '### Related work items\n- **REP-1** – CSV export of the catalogue times out for large shops (completed)',
      '<!-- /cairn:related -->\n## Acceptance criteria\n\n- 100,000 rows export within a minute.',
      '```markdown\n## Related work (automated report)\nAn example inside a fence.\n```',
      '# Appendix\n\nWritten by a person.\n',
    ].join('\n\n'),
  })
  expect((await preview(access, 'related', 'REP-3')).change).toBeNull()

  await revertPublication(access, publication)
  await revertPublication(access, publication)
  expect(await bodyOf(access, 'REP-3')).toBe(original)
})

test("what was previewed is what is published, and publishing changes nobody's scores", async () => {
  const access = await newProject(caseFolder('conductor-documented'))
  const everyScore = async () => {
    const requests = OUTPUT_KINDS.flatMap((kind) =>
      ['refunds_20260601', 'payments_20260110'].map((issue) => preview(access, kind, issue)),
    )
    return (await Promise.all(requests)).map(({ groups, leftOut }) => ({ groups, leftOut }))
  }
  const [original, before] = [await bodyOf(access, 'refunds_20260601'), await everyScore()]

  const publications = []
  for (const kind of OUTPUT_KINDS) {
    const { change, markdown } = await preview(access, kind, 'refunds_20260601')
    publications.push(await publish(access, kind, 'refunds_20260601'))
    expect(await bodyOf(access, 'refunds_20260601')).toBe(change?.after)
    expect(change?.after).toContain(
      kind === 'related' ? markdown : `<!-- cairn:${kind} -->\n${markdown}<!-- /cairn:${kind} -->`,
    )
  }
  expect(await everyScore()).toEqual(before)

  // Oldest first, so that each has to leave the others in place.
  for (const publication of publications) await revertPublication(access, publication)
  expect(await bodyOf(access, 'refunds_20260601')).toBe(original)
})

const CHANGES = {
  'the issue is edited': (access: FullAccess) =>
    editIssue(access, '71', (body) => `Now with more. ${body}`),
  'an entry in it is edited': async (access: FullAccess) =>
    editEntry(access, await requireEntry(access.project.id, 'K001'), { snippet: 'x' }),
  'an entry in it is archived': async (access: FullAccess) =>
    archiveEntries(access, {
      targets: [asTarget(await requireEntry(access.project.id, 'K001'))],
      reason: '',
    }),
}

test.each(Object.entries(CHANGES))(
  'a preview is refused, and a publication outdated, when %s',
  async (_name, change) => {
    const access = await newProject(caseFolder('prior-art'))
    const { previewHash } = (await preview(access, 'brief', '71')).change!
    await publish(access, 'prior-art', '71')
    const later = (await preview(access, 'brief', '71')).change!.previewHash
    expect((await preview(access, 'prior-art', '71')).published?.isOutdated).toBe(false)

    await change(access)
    for (const stale of [previewHash, later]) {
      const attempt = publishPreviewed(access, {
        issue: '71',
        kind: 'brief',
        notes: 'keep',
        previewHash: stale,
      })
      await expect(attempt).rejects.toMatchObject({ code: 'conflict' })
    }
    expect(await bodyOf(access, '71')).not.toContain('cairn:brief')
    expect((await preview(access, 'prior-art', '71')).published?.isOutdated).toBe(true)
  },
)

test('reverting a second publication brings the first back', async () => {
  const access = await newProject(caseFolder('prior-art'))
  const first = await publish(access, 'brief', '71')
  const firstBody = await bodyOf(access, '71')
  await addEntry(access, { title: 'Token refresh logout loop' })
  const second = await publish(access, 'brief', '71')

  await expect(revertPublication(access, first)).rejects.toMatchObject({ code: 'conflict' })
  await expect(revertPublication(await newProject(), second)).rejects.toMatchObject({
    code: 'not-found',
  })
  await revertPublication(access, second)
  expect(await preview(access, 'brief', '71')).toMatchObject({
    description: firstBody,
    published: { id: first },
  })
})

test("an entry's text cannot close the brief's markers", async () => {
  const access = await newProject(caseFolder('prior-art'))
  await addEntry(access, {
    title: 'Token refresh logout <!-- /cairn:brief -->',
    guidance: '`<!-- /cairn:brief -->`\n# Orders',
  })
  await publish(access, 'brief', '71')
  const body = await bodyOf(access, '71')
  expect(body).toContain('Token refresh logout')
  expect(body.split('<!-- /cairn:brief -->')).toHaveLength(2)
})

test('a publication survives a new description from the tracker, and reverts to that', async () => {
  const issues = (body: string) => ({
    'issues.jsonl': [
      { id: '1', title: 'Catalogue export times out', body },
      { id: '2', title: 'Slow catalogue export' },
    ],
  })
  const access = await newProject(issues('First text'))
  const publication = await publish(access, 'related', '1')
  expect((await importInto(access, issues('First text'))).issues.unchanged).toBe(2)

  await importInto(access, issues('Second text'))
  expect(await bodyOf(access, '1')).toMatch(/^Second text\n\n## Related work \(automated report\)/)
  await revertPublication(access, publication)
  expect(await bodyOf(access, '1')).toBe('Second text')
})

test('deleting a section by hand takes its publication back', async () => {
  const access = await newProject(caseFolder('prior-art'))
  await publish(access, 'brief', '71')
  await editIssue(access, '71', (body) => body.slice(0, body.indexOf('<!--')))
  expect((await preview(access, 'brief', '71')).published).toBeNull()
})

test('text typed below a published report survives a new description from the tracker', async () => {
  const access = await newProject({ 'issues.jsonl': [{ id: '1', title: 'Export', body: 'First' }] })
  await publish(access, 'related', '1')
  await editIssue(access, '1', (body) => `${body}\nAlso on Safari.`)
  const { problems } = await importInto(access, {
    'issues.jsonl': [{ id: '1', title: 'Export', body: 'Second' }],
  })
  expect(problems).toMatchObject([{ message: expect.stringContaining('changed both') }])
  expect(await bodyOf(access, '1')).toContain('Also on Safari.')
})

test('pins and exclusions are published and remembered, but cannot serve an archived entry', async () => {
  const access = await newProject(caseFolder('prior-art'))
  const adjustments = { pinned: ['entry:K004', 'entry:K003'], excluded: ['entry:K001'] }
  await publish(access, 'prior-art', '71', { adjustments })
  expect((await bodyOf(access, '71')).match(/K00\d/g)).toEqual(['K004'])
  const { change, leftOut } = await preview(access, 'prior-art', '71')
  expect([change, leftOut[0]]).toMatchObject([null, { key: 'K001', note: 'Excluded by hand' }])
})
