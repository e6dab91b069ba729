import type { ReactNode } from 'react'
import type { Entry } from '@/lib/db/records/entry'
import { QUOTE_LENGTH } from '@/lib/outputs/building/quoted-entries'
import { quoteAsText } from '@/lib/ranking/quoting/quote'
import { quoterFor } from '@/lib/ranking/quoting/quote-advice'

/** What briefs quote of an entry when no part fits the issue better, where that is not simply the guidance that someone wrote. */
export function ServedLine({ entry }: { entry: Entry }): ReactNode {
  const line = quoteAsText(quoterFor({ title: '', body: '' })(entry, QUOTE_LENGTH))
  const isWritten = entry.guidance !== '' && !entry.derived.includes('guidance')
  if (line === '' || (isWritten && line === entry.guidance)) return null
  return (
    <section aria-label="In briefs" className="rounded-lg border bg-subtle px-4 py-3">
      <h2 className="mb-1 text-xs font-medium text-muted">
        In briefs {!isWritten && <span className="font-normal">· derived from the text</span>}
      </h2>
      <p dir="auto" className="wrap-anywhere">
        {line}
      </p>
    </section>
  )
}
