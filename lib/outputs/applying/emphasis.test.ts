import { expect, test } from 'vitest'
import type { Entry } from '@/lib/db/records/entry'
import { BLANK_CONTENT } from '@/lib/model/entry'
import { emphasisIn } from './emphasis'

test('text with no spaces is read at once, and what is only listed as related has no weight', () => {
  const body = `${'在调用结算函数之前必须先检查账本'.repeat(50)} \`settle_invoice\`\n\n**Related files:**\n- \`audit_trail\``
  const weights = emphasisIn({ ...BLANK_CONTENT, derived: [] } as unknown as Entry, body)
  expect([...weights]).toEqual([['settle_invoice', 1]])
})
