import { expect, onTestFinished, test } from 'vitest'
import { entryFiltersSchema } from '@/lib/knowledge/entries/entry-schemas'
import { asTarget } from '@/lib/knowledge/entries/find-entry'
import { listEntries } from '@/lib/knowledge/library/list-entries'
import { updateEntry } from '@/lib/knowledge/library/update-entry'
import { approveProposal } from '@/lib/knowledge/review/approve-proposal'
import { listProposals } from '@/lib/knowledge/review/read-proposals'
import { listQueue } from '@/lib/knowledge/trust/verify-queue'
import { removeModel, setModel } from '@/lib/language-model/model-settings'
import { doBackgroundWork } from '@/lib/testing/events'
import { commit, fakeSecret, git } from '@/lib/testing/files'
import { startModelServer } from '@/lib/testing/model-server'
import { entryOf } from '@/lib/testing/projects'
import { AUDIT, PAY, shopLibrary } from '@/lib/testing/shop-library'
import { countContents } from '@/lib/workflows/overview/count-contents'
import { getOverview } from '@/lib/workflows/overview/get-overview'
import { getUpdateRun, requestUpdate } from './request-update'
import { getVerifyCase } from './verify-case'

const guidance = 'Always call `settle_invoice()`, never `settle_invoices()`.'
const SECRET = fakeSecret('ghp_', 36)
const RENAMED = {
  'shop/ledger.py': `${PAY.replace('return total', `return total, "${SECRET}"`)}\n${AUDIT}# Other\n`,
}

test('the queue has the withheld, the drifted and then hints by use, and no count includes a hint', async () => {
  const { folder, access, checked } = await shopLibrary([
    { guidance },
    { guidance, timesApplied: 2 },
    { guidance: 'Close it.', files: ['shop/engine.py'] },
    { guidance: 'Read `audit_trail()`.' },
    {},
  ])
  git(folder, 'mv', 'shop/engine.py', 'shop/motor.py')
  commit(folder, {
    'shop/ledger.py':
      'def settle_invoice(job):\n    queue.push({"kind": 1, "job": job}, retries=3)\n',
  })
  await checked()
  const queue = await listQueue(access)
  expect(queue.map(({ key }) => key)).toEqual(['K004', 'K003', 'K002', 'K001'])
  expect((await countContents(access)).unverified).toBe(2)
  expect((await getOverview(access)).unverified).toMatchObject([
    { key: 'K004' },
    { key: 'K003', reason: 'shop/engine.py is now shop/motor.py' },
  ])
  const { items } = await listEntries(access, entryFiltersSchema.parse({ status: 'unverified' }))
  expect(items.map(({ key }) => key).sort()).toEqual(['K003', 'K004'])

  const hint = await getVerifyCase(access, queue[2]!)
  expect(hint.drift[0]!.diff.lines).toContain('+def settle_invoice(job):')
  expect(hint).toMatchObject({ renaming: null, model: null })
})

test('a case has only the diff of its name, and the prepared edit serves the entry at once', async () => {
  const caller = (name: string) => ({ 'shop/cli.py': `def main():\n    ${name}(one, books)\n` })
  const { folder, access, checked } = await shopLibrary(
    [{ title: 'Lock in settle_invoice', guidance, keywords: ['settle_invoice'] }],
    caller('settle_invoice'),
  )
  const renamed = commit(folder, { ...RENAMED, ...caller('pay_invoice') })
  const { entry, drift, renaming } = await getVerifyCase(access, await checked())
  expect(drift).toMatchObject([
    { name: 'settle_invoice', commit: renamed, successor: 'pay_invoice' },
  ])
  expect(drift[0]!.citedIn).toBe(guidance)
  expect(drift[0]!.diff.lines.filter((line) => /^[-+]/.test(line))).toEqual([
    '-def settle_invoice(invoice, ledger):',
    '+def pay_invoice(invoice, ledger):',
    '-    return total',
    '+    return total, "[REDACTED]"',
    '-    settle_invoice(one, books)',
    '+    pay_invoice(one, books)',
  ])

  await updateEntry(access, { ...asTarget(entry), content: renaming!.after, reason: '' })
  expect(await entryOf(access, 'K001')).toMatchObject({
    title: 'Lock in pay_invoice',
    guidance: 'Always call `pay_invoice()`, never `settle_invoices()`.',
    keywords: ['pay_invoice'],
    validity: 'valid',
    drift: [],
  })
})

test('a model proposes an update off the request, and only with quotes from the diff', async () => {
  const { folder, access, checked } = await shopLibrary([{ guidance }])
  commit(folder, RENAMED)
  const entry = await checked()
  await expect(requestUpdate(access, asTarget(entry))).rejects.toThrow('no language model')
  const model = await startModelServer('openai-compatible')
  onTestFinished(model.stop)
  await setModel(access, model.settings)

  await requestUpdate(access, asTarget(entry))
  await removeModel(access)
  await setModel(access, model.settings)
  await doBackgroundWork(access)
  expect(model.prompts).toEqual([])

  const edit = { field: 'guidance', old: 'settle_invoice', new: 'pay_invoice' }
  const quote = 'def pay_invoice(invoice, ledger):'
  const reportOn = async (answer: object) => {
    model.script = [
      { answer: { edits: [edit], quotes: [quote], explanation: 'Renamed.', ...answer } },
    ]
    await requestUpdate(access, asTarget(entry))
    await doBackgroundWork(access)
    return (await getUpdateRun(entry))!.report
  }
  expect(await reportOn({ quotes: [quote, 'def pay_all():'] })).toContain('not in the diff')
  expect(await reportOn({ quotes: ['def', ''] })).toContain('quotes nothing')
  expect(await reportOn({ edits: [{ ...edit, old: 'absent' }] })).toContain('does not have')
  expect(await reportOn({ edits: [] })).toContain('no change')
  expect(await reportOn({})).toBe('The model proposed P1.')
  await reportOn({})
  expect(model.prompts).toHaveLength(5)
  expect(model.prompts.join()).not.toContain(SECRET)
  expect(await listProposals(access, 'waiting')).toMatchObject([
    { origin: 'drift', evidence: { text: 'Renamed.', code: [{ text: `+${quote}` }] } },
  ])

  await approveProposal(access, { key: 'P1' })
  expect(await entryOf(access, 'K001')).toMatchObject({
    guidance: 'Always call `pay_invoice()`, never `settle_invoices()`.',
    validity: 'valid',
  })
})
