// A project whose entries cite a small repository, for tests of anchors, pins and drift.
import type { NewEntry } from '@/lib/knowledge/entries/write-entries'
import { checkValidity } from '@/lib/knowledge/trust/check-validity'
import { connectRepository } from '@/lib/workflows/repository/connect-repository'
import { git, gitCheckout, type Files } from './files'
import { addEntry, entryOf, newProject, reopen } from './projects'

export const SETTLE = `def settle_invoice(invoice, ledger):
    with ledger.lock(invoice.id):
        total = sum(line.amount for line in invoice.lines)
        ledger.post(invoice.account, total)
    return total
`
export const PAY = SETTLE.replace('settle_invoice', 'pay_invoice')
export const AUDIT = 'def audit_trail():\n    return []\n'
export const ENGINE = 'class Engine:\n    def close(self):\n        self.pool.drain()\n'

export async function shopLibrary(entries: Partial<NewEntry>[], files: Files = {}) {
  const folder = gitCheckout({
    'shop/ledger.py': `${SETTLE}\n${AUDIT}`,
    'shop/engine.py': ENGINE,
    ...files,
  })
  const project = await newProject()
  await connectRepository(project, folder)
  const access = await reopen(project.project.key)
  for (const fields of entries) await addEntry(access, fields)
  const checked = async (key = 'K001') => {
    await checkValidity(access)
    return entryOf(access, key)
  }
  await checkValidity(access)
  return { folder, access, checked, head: git(folder, 'rev-parse', 'HEAD') }
}
