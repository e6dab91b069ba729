import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { asPercent, describeChance, type Chance } from '@/lib/model/chance'
import { stepsOf, type ChanceStep } from '@/lib/model/chance-steps'
import { Gauge } from './gauge'

const COLUMN_HEAD = 'pt-2.5 pb-1 text-xs font-medium text-muted'

/** The parts as steps, each with the chance that it leaves. The last one's is the hit's. */
export function ChanceBreakdown({
  chance,
  threshold,
}: {
  chance: Chance
  threshold: number
}): ReactNode {
  const { value } = chance
  return (
    <div className="overflow-hidden rounded-lg border">
      <table aria-label="Its chance, step by step" className="w-full table-fixed">
        <thead>
          <tr>
            <th scope="col" className={cn(COLUMN_HEAD, 'pl-3 text-left')}>
              Its chance, step by step
            </th>
            <th scope="col" className={cn(COLUMN_HEAD, 'w-20 pl-2 text-right')}>
              The odds
            </th>
            <th scope="col" className={cn(COLUMN_HEAD, 'w-16 pr-3 text-right')}>
              So far
            </th>
          </tr>
        </thead>
        <tbody>
          {stepsOf(chance).map((step, at) => (
            <tr key={at} className="align-baseline">
              <th scope="row" className="pt-0.5 pb-1.5 pl-3 text-left font-normal wrap-anywhere">
                {step.name} <span className="-mr-32 block text-xs text-muted">{step.reason}</span>
              </th>
              <td className="text-right text-xs whitespace-nowrap tabular-nums">
                {at > 0 ? <Effect step={step} /> : <span className="sr-only">The start</span>}
              </td>
              <td className="pr-3 text-right tabular-nums">{asPercent(step.soFar)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot className="border-t bg-subtle">
          <tr>
            <th scope="row" className="py-2 pl-3 text-left font-semibold">
              {describeChance(value)}{' '}
              <span className="font-normal text-muted">· a hit needs {asPercent(threshold)}</span>
            </th>
            <td className="pl-2">
              <Gauge value={value} threshold={threshold} full={1} />
            </td>
            <td className="pr-3 text-right font-semibold tabular-nums">{asPercent(value)}</td>
          </tr>
        </tfoot>
      </table>
    </div>
  )
}

/** What a part does to the odds, which still shows when the chance is near 0% or 100%. */
function Effect({ step: { value: logOdds, rulesOut } }: { step: ChanceStep }): ReactNode {
  if (rulesOut) return <span className="text-warn">Rules it out</span>
  const factor = Math.exp(Math.abs(logOdds)).toLocaleString('en', { maximumSignificantDigits: 2 })
  return logOdds > 0 ? (
    <span className="text-good">× {factor}</span>
  ) : (
    <span className="text-warn">÷ {factor}</span>
  )
}
