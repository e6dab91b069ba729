import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { LIST } from '@/components/ui/list-styles'
import { SectionLabel } from '@/components/ui/page-header'
import { sum } from '@/lib/core/lists'
import {
  countChanged,
  describeStore,
  OUTCOMES,
  RECORD_TYPES,
  type ImportSummary,
} from '@/lib/transfer/importing/import-summary'
import { Problems } from './problems'

const HEADINGS = { created: 'New', updated: 'Changed', unchanged: 'Unchanged', skipped: 'Skipped' }

export function ImportReport({
  summary,
  isDryRun,
}: {
  summary: ImportSummary
  isDryRun: boolean
}): ReactNode {
  const { stores, problems, unread, changes } = summary
  const types = Object.values(RECORD_TYPES).filter(
    (type) => type !== 'conversations' || stores.some(({ conversations }) => conversations > 0),
  )
  const changeCount = sum(types.map((type) => countChanged(summary[type])))
  return (
    <>
      <div className="overflow-hidden rounded-lg border">
        <table
          aria-label="Counts"
          className="w-full text-right tabular-nums [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-2"
        >
          <thead className="bg-subtle text-xs text-muted">
            <tr>
              <td />
              {OUTCOMES.map((outcome) => (
                <th key={outcome} scope="col" className="font-medium">
                  {HEADINGS[outcome]}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {types.map((type) => (
              <tr key={type} className="border-t">
                <th scope="row" className="text-left font-medium capitalize">
                  {type}
                </th>
                {OUTCOMES.map((outcome) => (
                  <td
                    key={outcome}
                    className={summary[type][outcome] === 0 ? 'text-muted' : 'font-medium'}
                  >
                    {summary[type][outcome].toLocaleString('en')}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>

      <Problems problems={[...problems, ...unread]} />

      {stores.length > 0 && (
        <section>
          <SectionLabel>Found</SectionLabel>
          <ul className={LIST}>
            {stores.map((store, at) => (
              <li key={at} className="flex flex-wrap items-baseline gap-x-2">
                <span className="font-medium">{store.label}</span>
                <span className="mr-auto font-mono text-xs wrap-anywhere text-muted">
                  {store.path !== '.' && store.path}
                </span>
                <span className="text-muted">{describeStore(store)}</span>
              </li>
            ))}
          </ul>
        </section>
      )}

      {changes.length > 0 && (
        <section>
          <SectionLabel>
            {isDryRun ? 'What will be stored' : 'What was stored'}
            {changeCount > changes.length &&
              `: the first ${changes.length} of ${changeCount.toLocaleString('en')}`}
          </SectionLabel>
          <ul className={LIST}>
            {changes.map(({ type, outcome, isProposed, id, title }, at) => (
              <li key={at} className="flex items-center gap-2.5">
                <Badge tone={outcome === 'created' ? 'good' : 'warn'}>
                  {HEADINGS[outcome]} {type}
                </Badge>
                <span dir="auto" className="mr-auto truncate">
                  {title}
                </span>
                {isProposed && <Badge>To Review</Badge>}
                <span className="max-w-44 shrink-0 truncate font-mono text-xs text-muted max-sm:hidden">
                  {id}
                </span>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  )
}
