import fs from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import type { Access } from '@/lib/access/authorize'
import { tokensIn } from '@/lib/core/count-tokens'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { apiAs } from '@/lib/testing/api-client'
import { commit, git, gitCheckout, writeFiles } from '@/lib/testing/files'
import { addEntry, entryOf, newProject, reopen, type FullAccess } from '@/lib/testing/projects'
import { cairn } from '@/lib/testing/run-cairn'
import { connectRepository } from '@/lib/workflows/repository/connect-repository'
import { findApplying } from './find-applying'

const SETTLE = 'def settle_invoice(invoice, ledger):\n    ledger.post(invoice.total)\n'
const AUDIT = 'def audit_trail():\n    return []\n'
const LEDGER = `${SETTLE}\n\n${AUDIT}`
const STEPS = Array.from({ length: 15 }, (_, at) => `jobs/step${at}.py`)

let folder: string
let access: FullAccess

beforeAll(async () => {
  folder = gitCheckout({
    'shop/ledger.py': LEDGER,
    'shop/mail.py': 'def send_mail():\n    pass\n',
    'shop/tax.py': 'RATE = 1\n',
    'shop/bounce.py': 'LIMIT = 1\n',
    ...Object.fromEntries(STEPS.map((path) => [path, `# ${path}\n`])),
  })
  const project = await newProject()
  await connectRepository(project, folder)
  access = await reopen(project.project.key)
  for (const fields of [
    { title: 'Amounts are whole cents', guidance: 'Keep floats out of `shop/ledger.py`.' },
    { title: 'Settle under the lock', guidance: 'Hold the lock around `settle_invoice()`.' },
    {
      title: 'Mail is queued',
      body: 'Always queue what `shop/mail.py` sends.\n\n## Related\n\n- `shop/ledger.py`',
    },
    { title: 'The big tidy', body: `We tidied ${STEPS.map((path) => `\`${path}\``).join(', ')}.` },
    { title: 'Pages', guidance: 'Await params.', files: ['app/[id]/*.{ts,tsx}', '!*.test.ts'] },
    {
      title: 'Rates',
      guidance: 'Round once, in `shop/tax.py`.',
      conditions: ['after: 2020-01-01'],
    },
    {
      title: 'Retry webhook deliveries with exponential backoff',
      guidance: 'Retry each webhook delivery with exponential backoff and jitter.',
    },
    {
      title: 'Bounced addresses',
      body: `The fault was in \`shop/bounce.py\`. ${'A bounced address was kept, so newsletters went on reaching it. '.repeat(15)}`,
    },
  ])
    await addEntry(access, fields)
  await checkValidity(access)
})

async function idsFor(path: string, on: Access = access) {
  return (await findApplying(on, { paths: [path] })).entries.map(({ id }) => id)
}

/** Null deletes a file. The checkout is put back afterwards. */
function diffOf(files: Record<string, string | null>) {
  for (const [path, text] of Object.entries(files))
    if (text === null) fs.rmSync(`${folder}/${path}`)
    else writeFiles(folder, { [path]: text })
  git(folder, 'add', '--all')
  const diff = git(folder, 'diff', '--cached')
  git(folder, 'reset', '--hard')
  return diff
}

async function outdatedBy(diff: string) {
  return (await findApplying(access, { diff })).outdated.map(({ id, names }) => `${id} ${names}`)
}

test('a file gets the served entries that are about it, and none that only mention it', async () => {
  for (const path of ['shop/ledger.py', '.\\shop\\ledger.py', 'C:\\work\\shop\\ledger.py'])
    expect(await idsFor(path)).toEqual(['K001', 'K002'])
  expect(await idsFor(`${folder}/shop/mail.py`)).toEqual(['K003'])
  for (const path of ['jobs/step3.py', 'shop/tax.py', 'other/shop/ledger.py', '../ledger.py'])
    expect(await idsFor(path), path).toEqual([])
})

test("a rule's globs match files that do not exist yet, and are not missing files", async () => {
  expect(await idsFor('app/[id]/page.tsx')).toEqual(['K005'])
  expect(await idsFor('app/[id]/page.test.ts')).toEqual([])
  expect((await entryOf(access, 'K005')).missingFiles).toEqual([])

  const imported = await newProject({
    'knowledge/style.md': '---\ntitle: Style\nglobs: *.css,src/**/*.{js,jsx}\n---\nUse tokens.',
    'knowledge/wild.md': `---\ntitle: Wild\nglobs: x{${'*a'.repeat(12)}b,c}\n---\nRest.`,
  })
  expect(await idsFor('web/a.css', imported)).toEqual(['K001'])
  expect(await idsFor('src/a.jsx', imported)).toEqual(['K001'])
  expect(await idsFor('a.jsx', imported)).toEqual([])
  // So many stars would take hours not to match this.
  expect(await idsFor(`x${'a'.repeat(60)}`, imported)).toEqual([])
})

test('a touched definition counts for more than its file, and a new file is matched by its text', async () => {
  const diff = diffOf({ 'shop/ledger.py': LEDGER.replace('total', 'net') })
  const api = await apiAs(access, 'viewer')
  const { entries, outdated } = await api('whatApplies', {}, { diff })
  expect(outdated).toEqual([])
  expect(entries).toHaveLength(2)
  expect(entries[0]).toEqual({
    id: 'K002',
    title: 'Settle under the lock',
    guidance: 'Hold the lock around `settle_invoice()`.',
    reason: 'The change touches `settle_invoice` in `shop/ledger.py`, which it cites.',
  })
  expect(await api('whatApplies', {}, {})).toMatchObject({ status: 400 })

  const text = '# Retry the webhook delivery with exponential backoff and jitter\n'
  const found = await findApplying(access, { diff: diffOf({ 'shop/hooks.py': text }) })
  expect(found.entries.map(({ id }) => id)).toEqual(['K007'])
})

test('a long write-up applies to its file, and to a diff there only if that is on its subject', async () => {
  const idsOf = async (line: string) => {
    const diff = diffOf({ 'shop/bounce.py': `LIMIT = 1\n${line}\n` })
    return (await findApplying(access, { diff })).entries.map(({ id }) => id)
  }
  expect(await idsFor('shop/bounce.py')).toEqual(['K008'])
  expect(await idsOf('LOG_LEVEL = "debug"')).toEqual([])
  expect(await idsOf('# Keep bounced addresses out of newsletters')).toEqual(['K008'])
})

test('removing or renaming outdates; moving, a new signature and formatting do not', async () => {
  const renamed = diffOf({ 'shop/ledger.py': LEDGER.replace('settle_invoice', 'pay') })
  expect(await outdatedBy(renamed)).toEqual(['K002 settle_invoice'])
  // As from a branch whose file is not the head's.
  expect(await outdatedBy(renamed.replace('invoice.total', 'x'))).toEqual(['K002 settle_invoice'])
  expect(await outdatedBy(diffOf({ 'shop/ledger.py': null, 'shop/book.py': LEDGER }))).toEqual([
    'K001 shop/ledger.py',
    'K003 shop/ledger.py',
  ])
  expect(await outdatedBy(diffOf({ 'shop/ledger.py': null }))).toContain('K002 settle_invoice')

  expect(await outdatedBy(diffOf({ 'shop/ledger.py': AUDIT, 'shop/pay.py': SETTLE }))).toEqual([])
  for (const parameters of ['(invoice, ledger, now)', '(\n    invoice,\n    ledger,\n)']) {
    const diff = diffOf({ 'shop/ledger.py': LEDGER.replace('(invoice, ledger)', parameters) })
    expect(await outdatedBy(diff)).toEqual([])
  }
})

test('the budget shortens advice, and then drops entries', async () => {
  const project = await newProject()
  const guidance = 'Always check the lock before you post an amount to the ledger. '.repeat(8)
  for (const title of ['One', 'Two', 'Three', 'Four'])
    await addEntry(project, { title, guidance, files: ['**/*.py'] })
  const { entries } = await findApplying(project, { paths: ['a.py'], maxTokens: 150 })
  expect(entries.length).toBeGreaterThan(0)
  expect(tokensIn(JSON.stringify(entries))).toBeLessThanOrEqual(150)
})

test('the command follows a rename under either name, with the note', async () => {
  git(folder, 'mv', 'shop/mail.py', 'shop/post.py')
  commit(folder, {})
  const args = ['applies', `${folder}/shop/post.py`, '--project', access.project.key]
  const { stdout } = await cairn(args)
  expect(stdout).toContain('**Mail is queued** (K003)')
  expect(stdout).toContain('`shop/mail.py` is now `shop/post.py`')
  expect(await idsFor('shop/mail.py')).toEqual(['K003'])
})
