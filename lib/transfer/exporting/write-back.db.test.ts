import fs from 'node:fs'
import path from 'node:path'
import iconv from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { asJson } from '@/lib/db/rows'
import { listArtifacts } from '@/lib/knowledge/artifacts/read-artifacts'
import { putArtifact } from '@/lib/knowledge/artifacts/write-artifacts'
import { listProposals } from '@/lib/knowledge/review/read-proposals'
import {
  bytesOf,
  caseFolder,
  fakeSecret,
  git,
  gitCheckout,
  scratchFolder,
  writeFiles,
} from '@/lib/testing/files'
import { addEntry, editEntry, importInto, newProject, reopen } from '@/lib/testing/projects'
import { KNOWLEDGE_STORES, OTHER_STORES } from '@/lib/testing/stores'
import {
  applyPatch,
  archive,
  checkQuickly,
  correct,
  entriesOf,
  entryTitled,
  importHiding,
  projectOn,
  rewritten,
  textsIn,
} from '@/lib/testing/transfer'
import { connectRepository } from '@/lib/workflows/repository/connect-repository'
import { exportToFolder } from './export-to-folder'
import { makePatch } from './make-patch'
import { saveFiles } from './save-files'

const SECRET = fakeSecret('ghp_', 36)
const FORMATS = Object.keys(KNOWLEDGE_STORES)
const CASE_TITLE = 'Nightly backup needs its Kubernetes secret'
const caseFiles = () => textsIn(caseFolder('write-back'))
const replaced = (folder: string, wrong: string, right: string) =>
  rewritten(textsIn(folder), (text) => text.replaceAll(wrong, right))

describe('the write-back case', () => {
  test('the patch changes the corrected word alone', async () => {
    const checkout = gitCheckout(caseFiles())
    const access = await projectOn(checkout)
    const wanted = replaced(checkout, 'Teh', 'The')
    await correct(access, CASE_TITLE, 'Teh', 'The')
    await applyPatch(access, checkout)
    expect(textsIn(checkout)).toEqual(wanted)
  })

  test('a name that was stored redacted stays in the file, and comes back at the next check', async () => {
    const checkout = gitCheckout(caseFiles())
    const project = await newProject()
    await importHiding(project, checkout, 'prod-k8s-s3backup-credentials')
    await connectRepository(project, checkout)
    const access = await reopen(project.project.key)
    expect(await makePatch(access)).toMatchObject({ changes: [], byHand: [] })
    await correct(access, CASE_TITLE, 'Teh', 'The')
    const { patch } = await makePatch(access)
    expect(
      Buffer.from(patch)
        .toString()
        .match(/^[+-](?![+-]).*/gm),
    ).toEqual([
      '-Rotate with `kubectl delete secret prod-k8s-s3backup-credentials`. Teh end.',
      '+Rotate with `kubectl delete secret prod-k8s-s3backup-credentials`. The end.',
    ])

    await checkQuickly(access)
    const { body } = await entryTitled(access, CASE_TITLE)
    expect(body).toMatch(/secretName: prod-k8s.*secret prod-k8s.*The end/s)
    expect(await listProposals(access, 'waiting')).toEqual([])
    expect((await makePatch(access)).patch).toEqual(patch)
  })
})

describe.each(FORMATS)('%s', (format) => {
  const files = rewritten(KNOWLEDGE_STORES[format]!, (text) =>
    text.replace(/About (\w+)\./g, `Teh $1 job has ${SECRET} for now, or so.`),
  )
  const TITLES = ['Alpha', 'Beta', 'Gamma']

  test('a patch and an export change the curated word, and keep the secret beside it', async () => {
    const checkout = gitCheckout(files)
    const access = await projectOn(checkout)
    expect(await exportToFolder(access, format, checkout)).toMatchObject({ written: [] })
    for (const title of TITLES) await correct(access, title, 'Teh', 'The')
    const jobLines = (texts: Record<string, string>) =>
      Object.values(texts)
        .join('\n')
        .match(/.* job .*/g)
    const wanted = jobLines(replaced(checkout, 'Teh', 'The'))

    await exportToFolder(access, format, checkout)
    const exported = textsIn(checkout)
    expect(jobLines(exported)).toEqual(wanted)
    expect(JSON.stringify(exported)).not.toContain('[REDACTED]')
    git(checkout, 'checkout', '.')
    await applyPatch(access, checkout)
    expect(textsIn(checkout)).toEqual(exported)
    expect(await listProposals(access, 'waiting')).toEqual([])
    expect(await makePatch(access)).toMatchObject({ changes: [], byHand: [] })
  })

  test('an export keeps what the files have gained, and names what it cannot write', async () => {
    const folder = scratchFolder(files)
    const access = await newProject(folder)
    for (const title of ['Alpha', 'Beta']) await correct(access, title, 'Teh', 'The')
    await addEntry(access, { title: 'Delta', body: 'About delta.' })
    writeFiles(folder, replaced(folder, 'or so', 'until May'))
    writeFiles(folder, replaced(folder, 'Teh beta', 'Our beta'))

    const { byHand } = await exportToFolder(access, format, folder)
    expect(byHand).toMatchObject([{ key: (await entryTitled(access, 'Beta')).key }])
    const text = JSON.stringify(textsIn(folder))
    for (const start of ['The alpha', 'Our beta', 'Teh gamma'])
      expect(text).toContain(`${start} job has ${SECRET} for now, until May.`)
    expect(await entriesOf(await newProject(folder))).toHaveLength(4)
  })

  test('a second edit is merged from what the last export wrote', async () => {
    const folder = scratchFolder(files)
    const access = await newProject(folder)
    await correct(access, 'Alpha', 'Teh', 'The')
    await exportToFolder(access, format, folder)
    writeFiles(folder, replaced(folder, 'or so', 'until May'))
    await correct(access, 'Alpha', 'The alpha', 'Our alpha')
    expect(await exportToFolder(access, format, folder)).toMatchObject({ byHand: [] })
    expect(JSON.stringify(textsIn(folder))).toContain(
      `Our alpha job has ${SECRET} for now, until May.`,
    )
  })

  test('an edit that someone has taken back in the file is named, and not written again', async () => {
    const folder = scratchFolder(files)
    const access = await newProject(folder)
    const { key } = await correct(access, 'Alpha', 'Teh', 'The')
    await exportToFolder(access, format, folder)
    writeFiles(folder, replaced(folder, 'The alpha', 'Teh alpha'))
    for (let round = 0; round < 2; round += 1) {
      expect(await exportToFolder(access, format, folder)).toMatchObject({
        written: [],
        byHand: [{ key }],
      })
      await importInto(access, folder)
    }
  })

  test('an entry that someone has taken out is named, and not put back', async () => {
    const folder = scratchFolder(files)
    const [access, before] = [await newProject(folder), textsIn(folder)]
    const { key } = await addEntry(access, { title: 'Delta', body: 'About delta.' })
    await exportToFolder(access, format, folder)
    for (const file of Object.keys(textsIn(folder))) fs.rmSync(path.join(folder, file))
    expect((await exportToFolder(access, format, folder)).byHand).toHaveLength(4)
    expect(textsIn(folder)).toEqual({})
    writeFiles(folder, before)
    expect(await exportToFolder(access, format, folder)).toMatchObject({
      written: [],
      byHand: [{ key }],
    })
    await archive(access, 'Delta')
    expect(await exportToFolder(access, format, folder)).toMatchObject({ written: [], byHand: [] })
  })

  test('exporting again follows further edits, and keeps a record that someone else has added', async () => {
    const [access, folder] = [await newProject(), scratchFolder()]
    const other = await newProject()
    await addEntry(other, { title: 'Theirs', body: 'Not ours.' })
    let entry = await addEntry(access, { title: 'First', body: 'One.' })
    await exportToFolder(access, format, folder)
    await exportToFolder(other, format, folder)
    for (const title of ['Second', 'Third']) {
      entry = await editEntry(access, entry, { title, body: `${title} text.` })
      expect(await exportToFolder(access, format, folder)).toMatchObject({ byHand: [] })
    }
    expect(await exportToFolder(access, format, folder)).toMatchObject({ written: [] })
    const titles = (await entriesOf(await newProject(folder))).map(({ title }) => title)
    expect(titles.sort()).toEqual(['Theirs', 'Third'])
    expect(JSON.stringify(textsIn(folder))).toContain('Third text.')
  })

  test.each(['today', 'by the release'])(
    'an export that comes back after edits adds and undoes nothing, with history written %s',
    async (when) => {
      const access = await newProject({
        'knowledge.jsonl': [{ title: 'Rounding', body: 'Round each line of the invoice.' }],
      })
      const folder = scratchFolder()
      await exportToFolder(access, format, folder)
      let entry = await entryTitled(access, 'Rounding')
      for (let edit = 0; edit < 12; edit += 1)
        entry = await editEntry(access, entry, {
          title: 'Totals',
          summary: 'Mine',
          body: `Round once ${edit}.`,
        })
      await putArtifact(access, {
        key: entry.key,
        path: 'a.txt',
        bytes: new Uint8Array(bytesOf('A')),
      })
      if (when !== 'today') await forgetDerived(entry.id)
      const before = await entriesOf(access)

      expect((await importInto(access, folder)).entries).toMatchObject({ unchanged: 1 })
      expect(await entriesOf(access)).toEqual(before)
      expect(await listProposals(access, 'waiting')).toEqual([])
    },
  )
})

async function forgetDerived(entryId: string) {
  for (const { version, snapshot } of await db().revision.findMany({ where: { entryId } }))
    await db().revision.update({
      where: { entryId_version: { entryId, version } },
      data: { snapshot: asJson({ ...(snapshot as object), derived: undefined }) },
    })
}

test('a patch that adds an imported entry is applied after an edit, and the next one brings the edit', async () => {
  const checkout = gitCheckout(KNOWLEDGE_STORES.tiki!)
  const access = await projectOn(checkout)
  await importInto(access, { 'knowledge.jsonl': [{ title: 'Delta', body: 'Old text.' }] })
  fs.writeFileSync(`${checkout}.patch`, (await makePatch(access)).patch)
  await correct(access, 'Delta', 'Old', 'New')
  git(checkout, 'apply', `${checkout}.patch`)
  await checkQuickly(access)

  expect((await entriesOf(access)).slice(3)).toMatchObject([{ body: 'New text.' }])
  expect((await applyPatch(access, checkout)).text).toMatch(/^\+.*New text/m)
})

test('an export from before an edit that the repository has taken since proposes nothing', async () => {
  const checkout = gitCheckout(KNOWLEDGE_STORES.rashomon!)
  const [access, folder] = [await projectOn(checkout), scratchFolder()]
  await exportToFolder(access, 'rashomon', folder)
  await correct(access, 'Alpha', 'About', 'More on')
  await applyPatch(access, checkout)
  expect((await importInto(access, folder)).entries).toMatchObject({ unchanged: 3 })
  expect(await entryTitled(access, 'Alpha')).toMatchObject({ guidance: 'More on alpha.' })
})

test.each(FORMATS)(
  'a changed %s copy of an entry from elsewhere comes back as that entry',
  async (format) => {
    const access = await newProject({
      'knowledge.jsonl': [
        { title: 'Rounding', body: 'Round each line of the invoice before teh sum is taken.' },
        { title: 'Tax', body: 'Add the tax last.' },
      ],
    })
    const folder = scratchFolder()
    await exportToFolder(access, format, folder)
    writeFiles(folder, replaced(folder, 'teh sum', 'the sum'))
    await importInto(access, folder)
    expect(await entriesOf(access)).toHaveLength(2)
    expect(
      JSON.stringify([await entriesOf(access), await listProposals(access, 'waiting')]),
    ).toContain('the sum')
  },
)

test('an export that someone has changed comes back as a proposal for its entry, with both edits', async () => {
  const [access, folder] = [await newProject(), scratchFolder()]
  await addEntry(access, { title: 'Delta', body: 'Teh start and teh end.' })
  await exportToFolder(access, 'markdown', folder)
  await correct(access, 'Delta', 'Teh', 'The')
  writeFiles(folder, replaced(folder, 'teh end', 'the end'))
  await importInto(access, folder)
  expect(await entriesOf(access)).toHaveLength(1)
  expect(await listProposals(access, 'waiting')).toMatchObject([
    { action: 'update', draft: { content: { body: 'The start and the end.' } } },
  ])
})

test.each([
  [
    'tiki',
    '.tiki/knowledge/entries/a.json',
    '{"id": "a", "title": "Alpha", "content": {"problem": "Teh caf\\u00e9 is slow.", "solution": "Cache."}}',
  ],
  [
    'conductor',
    'conductor/knowledge/patterns.md',
    '## Patterns\n\n### Alpha\n**Problem**: Slow.\n**Solution**: Teh cache.\n**Code Example**:\n```ts\ncache()\n```\n',
  ],
  [
    'markdown',
    'knowledge/a.md',
    '---\r\ntitle: Alpha\nguidance: >-\n  Teh cache is\n  quick.\n---\nText.',
  ],
])(
  'a %s record keeps its own layout where Cairn would print it otherwise',
  async (format, file, text) => {
    const folder = scratchFolder({ [file]: text })
    const access = await newProject(folder)
    await correct(access, 'Alpha', 'Teh', 'The')
    await exportToFolder(access, format, folder)
    expect(textsIn(folder)[file]).toBe(text.replace('Teh', 'The'))
  },
)

test('a renamed and retitled file gets no copy beside it, while a folder in the checkout gets everything', async () => {
  const checkout = gitCheckout({ 'knowledge/a.md': '---\ntitle: Alpha\n---\nAbout alpha.\n' })
  const [access, copy] = [await projectOn(checkout), path.join(checkout, 'copy')]
  fs.rmSync(path.join(checkout, 'knowledge/a.md'))
  writeFiles(checkout, { 'knowledge/b.md': '---\ntitle: Beta\n---\nOther words.\n' })
  expect(await exportToFolder(access, 'markdown', checkout)).toMatchObject({
    written: [],
    byHand: [{ key: 'K001' }],
  })
  for (let round = 0; round < 2; round += 1) {
    expect((await exportToFolder(access, 'markdown', copy)).written).toHaveLength(1)
    fs.rmSync(copy, { recursive: true })
  }
})

test('an artifact keeps its secret, and one that changed in both places is left alone', async () => {
  const file = 'knowledge/alpha/artifacts/design/flow.md'
  const folder = scratchFolder({
    ...KNOWLEDGE_STORES.antigravity,
    [file]: `Teh key\nKEY=${SECRET}\n`,
  })
  const access = await newProject(folder)
  const put = async (text: string) => {
    const [{ path: name, addedIn } = { path: '', addedIn: 0 }] = await listArtifacts(access, 'K001')
    const bytes = new Uint8Array(bytesOf(text))
    await putArtifact(access, { key: 'K001', path: name, bytes, replaces: addedIn })
    return exportToFolder(access, 'antigravity', folder)
  }
  await put('The key\nKEY=[REDACTED]\n')
  expect(textsIn(folder)[file]).toBe(`The key\nKEY=${SECRET}\n`)
  writeFiles(folder, { [file]: 'Theirs' })
  expect((await put('Ours')).byHand).toHaveLength(1)
  expect(textsIn(folder)[file]).toBe('Theirs')
})

test('an export takes an archived record out of a shared file, and deletes no file', async () => {
  const folder = scratchFolder({ ...KNOWLEDGE_STORES.rashomon, ...KNOWLEDGE_STORES.antigravity })
  for (const format of ['rashomon', 'antigravity']) {
    const access = await newProject(scratchFolder(KNOWLEDGE_STORES[format]))
    await archive(access, 'Beta')
    const { leftovers } = await exportToFolder(access, format, folder)
    expect(leftovers.includes('knowledge/beta/metadata.json')).toBe(format === 'antigravity')
  }
  const texts = textsIn(folder)
  expect(texts['.claude/.rashomon/prompt-knowledge.yaml']).not.toContain('Beta')
  expect(texts['knowledge/beta/metadata.json']).toContain('Beta')
})

test('a file that cannot be read, or has changed since it was, is never replaced', async () => {
  const files = { 'conductor/knowledge/errors.json': '{"errors": [{"id" "a"}]}' }
  const folder = scratchFolder(files)
  const access = await newProject(OTHER_STORES.adr)
  await expect(exportToFolder(access, 'conductor', folder)).rejects.toThrow(
    /cannot read.*errors\.json/,
  )
  const ours = new Map([
    ['new.txt', bytesOf('New')],
    [Object.keys(files)[0]!, bytesOf('Ours')],
  ])
  await expect(saveFiles(folder, ours)).rejects.toThrow(/has not read/)
  expect(textsIn(folder)).toEqual(files)
  expect(fs.existsSync(path.join(folder, 'new.txt'))).toBe(false)
})

test.each(['windows-1252', 'utf-16'])(
  'an edit keeps a file in %s, and its style',
  async (encoding) => {
    const saved = (word: string) =>
      iconv.encode(`---\r\ntitle: '„Gruß“'\r\n---\r\n${word} café is open.\r\n`, encoding)
    const checkout = gitCheckout({ 'knowledge/a.md': saved('Teh') })
    const access = await projectOn(checkout)
    await correct(access, '„Gruß“', 'Teh', 'The')
    await exportToFolder(access, 'markdown', checkout)
    expect(fs.readFileSync(`${checkout}/knowledge/a.md`)).toEqual(saved('The'))
  },
)

test('a dry run tells what becomes of an exported entry that comes back altered', async () => {
  const [access, folder] = [await newProject(), scratchFolder()]
  await addEntry(access, { title: 'Alpha', body: 'Teh cache is quick.' })
  await exportToFolder(access, 'markdown', folder)
  writeFiles(folder, replaced(folder, 'Teh', 'The'))
  const planned = await importInto(access, folder, true)
  expect(await listProposals(access, 'waiting')).toEqual([])
  expect(planned).toMatchObject({ entries: { created: 0, updated: 1 }, proposed: 1 })
  expect(await importInto(access, folder)).toEqual(planned)
  expect(await listProposals(access, 'waiting')).toHaveLength(1)
})

test('a byte that cannot be read is reported with its line, and never written over', async () => {
  const text = Buffer.from('---\ntitle: Größe → 日本\n---\nTeh “sizes” – “all” – are “wrong”.\ncaf')
  const saved = Buffer.concat([text, Buffer.of(0xc3)])
  const checkout = gitCheckout({ 'knowledge/a.md': saved })
  const access = await projectOn(checkout)
  expect((await importInto(access, checkout)).problems).toMatchObject([{ line: 5 }])
  await correct(access, 'Größe → 日本', 'Teh', 'The')
  await expect(exportToFolder(access, 'markdown', checkout)).rejects.toThrow('Line 5 of a.md')
  expect(fs.readFileSync(`${checkout}/knowledge/a.md`)).toEqual(saved)
})
