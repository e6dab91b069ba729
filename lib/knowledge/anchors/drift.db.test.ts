import { expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { ANCHORED } from '@/lib/db/records/anchor'
import { createIssue } from '@/lib/issues/create-issue'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { reportObserved } from '@/lib/knowledge/trust/report-observed'
import { verifyEntry } from '@/lib/knowledge/trust/verify-entry'
import { commit, git, gitCheckout } from '@/lib/testing/files'
import {
  addEntry,
  editEntry,
  entryOf,
  newProject,
  preview,
  reopen,
  servedFor,
  type FullAccess,
} from '@/lib/testing/projects'
import { listSummaries } from '@/lib/workflows/agents/served-entries'
import {
  connectRepository,
  disconnectRepository,
} from '@/lib/workflows/repository/connect-repository'

const TITLE = 'Invoices are settled under the ledger lock'
const SETTLE = `def settle_invoice(invoice, ledger):
    with ledger.lock(invoice.id):
        total = sum(line.amount for line in invoice.lines)
        ledger.post(invoice.account, total)
    return total
`
const ENGINE =
  'class Engine:\n    def __enter__(self):\n        return self\n\n    def close(self):\n        pass\n'
const AUDIT = 'def audit_trail():\n    return []\n'

async function library(...entries: object[]) {
  const folder = gitCheckout({ 'shop/ledger.py': `${SETTLE}\n${AUDIT}`, 'shop/engine.py': ENGINE })
  const project = await newProject()
  await connectRepository(project, folder)
  const access = await reopen(project.project.key)
  for (const fields of entries) await addEntry(access, { title: TITLE, ...fields })
  const checked = async (key = 'K001') => {
    await checkValidity(access)
    return entryOf(access, key)
  }
  const anchors = async () => {
    const { id: entryId } = await checked()
    const rows = await db().anchor.findMany({
      where: { entryId, ...ANCHORED },
      orderBy: { name: 'asc' },
    })
    return rows.map(({ name, state, path }) => `${name} ${state} ${path}`)
  }
  return { folder, access, checked, anchors }
}

async function briefFor(access: FullAccess, title: string) {
  const key = await createIssue(access, { title, body: '', labels: [], type: '', status: 'open' })
  return preview(access, 'brief', key, { adjustments: { pinned: ['entry:K001'], excluded: [] } })
}

test('an anchor follows a move and ignores formatting; a rename withholds until the text has the new name', async () => {
  const guidance = 'Always call `settle_invoice()`, never `requests.post` or `my_example()`.'
  const { folder, access, checked, anchors } = await library({ guidance })
  expect(await anchors()).toEqual(['settle_invoice present shop/ledger.py'])

  const reformatted = SETTLE.replace(
    '(invoice, ledger):',
    '(\n    invoice,\n    ledger,\n):  # Once\n    """Pays."""',
  )
  commit(folder, { 'shop/ledger.py': AUDIT, 'shop/billing.py': reformatted })
  expect(await anchors()).toEqual(['settle_invoice present shop/billing.py'])

  const renamed = commit(folder, {
    'shop/billing.py': `# Was settle_invoice\n${SETTLE.replace('settle_invoice', 'pay')}`,
  })
  commit(folder, { 'README.md': 'Later' })
  const drifted = await checked()
  expect(drifted).toMatchObject({
    drift: [
      {
        name: 'settle_invoice',
        state: 'gone',
        commit: renamed,
        successor: 'pay',
        isReliedOn: true,
      },
    ],
    unverifiedReason: `Its advice relies on settle_invoice, which was removed in ${renamed.slice(0, 7)}.`,
  })
  expect(await servedFor(access, TITLE)).toEqual([])

  await editEntry(access, drifted, { guidance: 'Always call `pay()`.' })
  expect(await anchors()).toEqual(['pay present shop/billing.py'])
  expect(await servedFor(access, TITLE)).toEqual(['K001'])
})

test('on the first day, what went before is found, unless the entry tells of it or the code still uses it', async () => {
  const { folder, access, checked } = await library()
  const removed = commit(folder, {
    'shop/engine.py': 'class Engine:\n    def close(self):\n        pass\n',
    'shop/ledger.py': 'from audits import audit_trail\n',
    'tests/test_ledger.py': 'NAME = "settle_invoice"\n',
  })
  for (const fields of [
    { guidance: 'Always use `with Engine(url)`, which closes it.' },
    { guidance: 'Call `settle_invoice`.' },
    { guidance: 'Post directly.', body: 'We removed `settle_invoice`.' },
    {
      guidance: 'Post directly.',
      body: `Fixed in ${removed.slice(0, 8)}, with \`settle_invoice\`.`,
    },
    { guidance: 'Call `audit_trail`.' },
  ])
    await addEntry(access, { title: TITLE, ...fields })
  const names = []
  for (const key of ['K001', 'K002', 'K003', 'K004', 'K005'])
    names.push((await checked(key)).drift.map(({ name, commit: id }) => [name, id]))
  expect(names).toEqual([
    [['Engine.__enter__', removed]],
    [['settle_invoice', removed]],
    [],
    [],
    [],
  ])
})

test('drift beside the advice is served with a note, and "still true" is remembered until more goes', async () => {
  const { folder, access, checked } = await library({
    guidance: 'Take the ledger lock before an invoice is settled.',
    body: 'See `shop/engine.py`, `audit_trail` and `settle_invoice`.',
  })
  await checked()
  git(folder, 'mv', 'shop/engine.py', 'shop/motor.py')
  commit(folder, { 'shop/ledger.py': SETTLE })
  const drifted = await checked()
  const note =
    '(The code has moved on: `audit_trail` is gone; `shop/engine.py` is now `shop/motor.py`.)'
  expect((await briefFor(access, TITLE)).markdown).toContain(`settled. ${note}`)
  expect((await listSummaries(access)).markdown).toContain(note)

  const seen = asTarget(drifted)
  await expect(verifyEntry(access, { ...seen, drift: ['audit_trail'] })).rejects.toThrow(
    'once more',
  )
  await verifyEntry(access, seen)
  commit(folder, { 'shop/ledger.py': `${SETTLE}\n# More\n` })
  expect((await checked()).drift).toEqual([])
  commit(folder, { 'shop/ledger.py': '' })
  expect((await checked()).drift).toMatchObject([{ name: 'settle_invoice', isReliedOn: false }])
})

test('a file of rules is left out where the rule that fits names what is gone', async () => {
  const { folder, access, checked } = await library({
    title: 'Rules of the shop',
    body: '## Invoices\n\nAlways take the ledger lock before an invoice is settled.\n\n## Refund reports\n\nAlways build refund reports from `audit_trail()`, which keeps the order.',
  })
  commit(folder, { 'shop/ledger.py': SETTLE })
  expect((await checked()).validity).toBe('valid')
  expect((await briefFor(access, 'Settle an invoice under the ledger lock')).markdown).toContain(
    'Always take',
  )
  expect((await briefFor(access, 'Build refund reports in order')).leftOut).toMatchObject([
    { note: 'Its advice for this relies on audit_trail, which is gone' },
  ])
})

test('a rewritten definition is a hint, a rewind takes drift back, and disconnecting proves nothing', async () => {
  const { folder, access, checked } = await library({ guidance: 'Call `settle_invoice`.' })
  await checked()
  commit(folder, {
    'shop/ledger.py':
      'def settle_invoice(job):\n    queue.push({"kind": "settle", "job": job}, retries=3)\n',
  })
  const hinted = await checked()
  expect(hinted).toMatchObject({ driftLevel: 'changed', validity: 'valid' })
  commit(folder, { 'shop/ledger.py': '' })
  expect((await checked()).validity).toBe('unverified')
  const olderTab = { ...asTarget(hinted), doubt: '', drift: ['settle_invoice'] }
  await expect(verifyEntry(access, olderTab)).rejects.toThrow('once more')
  git(folder, 'reset', '--hard', 'HEAD~2')
  expect(await checked()).toMatchObject({ drift: [], validity: 'valid' })

  commit(folder, { 'shop/ledger.py': AUDIT })
  await checked()
  await disconnectRepository(access)
  await checkValidity(await reopen(access.project.key))
  expect((await entryOf(access, 'K001')).validity).toBe('unverified')
})

test('an older tab does not clear a report that it never showed', async () => {
  const { access, checked } = await library({ guidance: 'Take the lock.' })
  const seen = asTarget(await checked())
  const { unverifiedReason } = await reportObserved(access, { key: seen.key, reason: 'No lock.' })
  await expect(verifyEntry(access, { ...seen, doubt: '' })).rejects.toThrow('just reported')
  const verified = await verifyEntry(access, { ...seen, doubt: unverifiedReason! })
  expect(verified.validity).toBe('valid')
})

test('a check rewrites only the anchors under what changed, and binds a name once the code defines it', async () => {
  const { folder, checked, anchors } = await library(
    { guidance: 'Call `refund_order`.' },
    { guidance: 'Call `Engine.close`.' },
  )
  expect(await anchors()).toEqual([])
  const entryId = (await checked('K002')).id
  await db().anchor.updateMany({ where: { entryId }, data: { successor: 'untouched' } })
  commit(folder, { 'shop/refunds.py': 'def refund_order():\n    pass\n' })
  expect(await anchors()).toEqual(['refund_order present shop/refunds.py'])
  expect(await db().anchor.count({ where: { entryId, successor: null } })).toBe(0)
})

test('a method that its class now inherits is still there', async () => {
  const { folder, anchors } = await library({ guidance: 'Call `Engine.close`.' })
  commit(folder, {
    'shop/engine.py': 'class Engine(Client):\n    pass\n',
    'shop/base.py':
      'class Closing:\n    def close(self):\n        pass\n\nclass Client(Closing):\n    pass\n',
  })
  expect(await anchors()).toContain('Engine.close present shop/base.py')
})

test('methods are found as Ruby and Go write them, and a type that is renamed after a move takes the blame', async () => {
  const { folder, checked } = await library(
    { guidance: 'Ask `cart.checkout_ready?` first.' },
    { guidance: 'Call `pool.Drain()`, and then `(*Pool).Borrow`.' },
    { guidance: 'Call `Engine.close`.' },
  )
  const pool = 'package db\ntype Pool struct {}\n'
  commit(folder, {
    'cart.rb': 'class Cart\n  def checkout_ready?\n  end\nend\n',
    'pool.go': `${pool}func (p *Pool) Drain() {\n}\nfunc (p *Pool) Borrow() {\n}\n`,
  })
  await checked()
  git(folder, 'mv', 'shop/engine.py', 'shop/motor.py')
  commit(folder, { 'cart.rb': 'class Cart\nend\n', 'pool.go': pool })
  const renamed = commit(folder, { 'shop/motor.py': ENGINE.replace('Engine', 'Motor') })
  expect((await checked()).drift).toMatchObject([{ name: 'checkout_ready?', isReliedOn: true }])
  expect((await checked('K002')).drift).toMatchObject([
    { name: 'Pool.Borrow' },
    { name: 'pool.Drain' },
  ])
  expect((await checked('K003')).drift).toMatchObject([
    { name: 'Engine', commit: renamed, successor: 'Motor' },
    { name: 'Engine.close', commit: renamed, successor: 'Motor.close' },
  ])
})
