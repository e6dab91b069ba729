import fs from 'node:fs'
import path from 'node:path'
import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { bytesOf, caseFolder, git, scratchFolder, writeFiles } from '@/lib/testing/files'
import { caseFiles } from '@/lib/testing/read-formats'
import { diskSource } from './disk-source'
import { fileSource, type ImportSource } from './import-source'
import { readSources } from './read-sources'
import { worthUploading } from './source-paths'
import { uploadSources } from './upload-sources'

const RECORD =
  '# Cents\n\n## Status\n\nAccepted\n\n## Context\n\nDrift.\n\n## Decision\n\nWhole cents.'

function outcomeOf(source: ImportSource) {
  const { stores, problems } = readSources([source])
  const entries = stores.flatMap((store) => store.entries.map((entry) => ({ ...entry, store })))
  const filesOf = (isWanted: (entry: (typeof entries)[number]) => unknown) =>
    entries.filter(isWanted).map(({ place }) => path.basename(place.file))
  return {
    served: filesOf(({ reviewReason, store }) => !reviewReason && store.format !== 'agent-notes'),
    reviewed: filesOf(({ reviewReason, store }) => reviewReason ?? store.format === 'agent-notes'),
    notes: problems.map(({ file, severity }) => `${severity} ${path.basename(file)}`).sort(),
  }
}

function onDisk(files: Record<string, string>) {
  const folder = path.join(scratchFolder(), 'shop')
  writeFiles(folder, files)
  return diskSource(folder)
}

async function zipped(files: Record<string, string>) {
  const contents = Object.entries(files).map(([name, text]) => [`shop/${name}`, bytesOf(text)])
  return fileSource(
    { path: 'a.zip', label: 'a.zip', bytes: zipSync(Object.fromEntries(contents)) },
    '',
  )
}

async function dropped(files: Record<string, string>) {
  const paths = Object.keys(files).map((name) => `shop/${name}`)
  const wanted = worthUploading(paths)
  const form = new FormData()
  for (const name of wanted) {
    form.append('file', new Blob([files[name.slice('shop/'.length)]!]))
    form.append('path', name)
  }
  form.append('unsent', paths.filter((name) => !wanted.includes(name)).join('\0'))
  const { body, headers } = new Response(form)
  return (await uploadSources(body!, headers.get('content-type')!))[0]!
}

test('a record outside the usual folder is found beside another store', async () => {
  expect(outcomeOf(await onDisk(caseFiles('real/adr-skipped-beside-notes')))).toEqual({
    served: ['ADR-003-tide-tables-offline.md'],
    reviewed: ['AGENTS.md'],
    notes: [],
  })
})

test('beside a store, a table that may hold issues is named, and other tables are not', async () => {
  const table = 'ID,Title\n1,Gates'
  const files = { 'adr/0001-own.md': RECORD, 'redmine.csv': table, 'tides/shadow.csv': table }
  expect(outcomeOf(await onDisk(files)).notes).toEqual(['unread redmine.csv'])
})

test('a runbook and a memory bank give nothing, and are named', async () => {
  expect(outcomeOf(await diskSource(caseFolder('real/loose-files-misread')))).toEqual({
    served: [],
    reviewed: [],
    notes: ['unread 2b-restore-the-gates.md'],
  })
  expect(
    outcomeOf(await diskSource(`${caseFolder('real/memory-bank-misread')}/memory-bank`)),
  ).toEqual({
    served: [],
    reviewed: [],
    notes: ['unread activeContext.md'],
  })
})

test('a worktree that git ignores is left out without a word', async () => {
  const folder = caseFolder('real/ignored-worktree-imported')
  fs.renameSync(`${folder}/gitignore`, `${folder}/.gitignore`)
  git(folder, 'init')
  writeFiles(folder, {
    '.git/info/exclude': 'old\n',
    'old/notes.txt': '',
    'old/adr/0003-old.md': RECORD,
  })
  expect(outcomeOf(await diskSource(folder))).toEqual({
    served: ['0001-units.md'],
    reviewed: [],
    notes: ['unread old'],
  })
  expect(outcomeOf(await diskSource(`${folder}/old`)).served).toEqual(['0003-old.md'])
})

test.each([onDisk, zipped, dropped])(
  'ignored folders and worktrees are told apart: %o',
  async (open) => {
    const source = await open({
      '.gitignore': 'build/\n.tiki\nkept/\n',
      'docs/adr/0001-own.md': RECORD,
      'docs/adr/0002-scan.pdf': '%PDF-',
      'docs/adr/glossary.md': '# Words',
      'docs/001-welcome.md': '---\ntitle: Welcome\n---\nHello',
      'app/.gitignore': '!kept/\n',
      'app/kept/adr/0003-kept.md': RECORD,
      'app/.tiki/knowledge/entries/K001.json': '{"id":"K001","title":"Tiki’s own"}',
      'build/docs/adr/0004-built.md': RECORD,
      'branch/.git': 'gitdir: /shop/.git/worktrees/branch',
      'branch/docs/adr/0005-unmerged.md': RECORD,
      'module/.git': 'gitdir: ../.git/modules/module',
      'module/adr/0006-module.md': RECORD,
    })
    const { served, ...rest } = outcomeOf(source)
    expect(served.sort()).toEqual(['0001-own.md', '0003-kept.md', '0006-module.md', 'K001.json'])
    expect(rest).toEqual({
      reviewed: [],
      notes: ['unread 0002-scan.pdf', 'unread build', 'unread glossary.md'],
    })
  },
)

test('in a folder of notes, a file without the marks of its format goes to Review', async () => {
  const source = await onDisk({
    'cents.md': '---\ntitle: Cents\nkind: pattern\n---\nWhole cents.',
    'restore.md': '---\ntitle: Restore the gates\n---\nStop the scanners.',
    'page.json': '{"title":"Home","content":"Welcome"}',
    'patterns-of-use.md': '## Use\n\n- People book late',
  })
  const { served, reviewed } = outcomeOf(source)
  expect(served).toEqual(['cents.md'])
  expect(reviewed.sort()).toEqual(['page.json', 'patterns-of-use.md', 'restore.md'])
})
