import { useState, type ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { Meter } from '@/components/ui/meter'
import { sum } from '@/lib/core/lists'
import { counted } from '@/lib/core/wording'
import type { Explanation, ScorePart } from '@/lib/ranking/explanation'
import { Gauge } from './gauge'
import { formatScore } from './hit-labels'

const FIRST_PARTS = 6
const MATCH_NOTES: Record<ScorePart['match'], string> = {
  word: '',
  'near-spelling': 'spelled nearly so ',
}

interface ScoreBreakdownProps {
  explanation: Explanation
  threshold: number | null
}

/** The rows always add up to the score: those folded away are shown as one. */
export function ScoreBreakdown({ explanation, threshold }: ScoreBreakdownProps): ReactNode {
  const [isWhole, setIsWhole] = useState(false)
  const { score, parts, signals, factors } = explanation
  const shown = isWhole || parts.length <= FIRST_PARTS + 1 ? parts : parts.slice(0, FIRST_PARTS)
  const folded = parts.slice(shown.length)
  const foldedValue = sum(folded.map(({ value }) => value))
  const largest =
    Math.max(
      foldedValue,
      ...[...shown, ...signals, ...factors].map(({ value }) => Math.abs(value)),
    ) || 1
  const isCount = [...parts, ...signals, ...factors].every(({ value }) => Number.isInteger(value))

  const row = (key: string, label: ReactNode, value: number): ReactNode => (
    <tr key={key}>
      <th scope="row" className="py-1 pl-3 text-left font-normal wrap-anywhere">
        {label}
      </th>
      <td className="w-[28%] px-3">
        <Meter
          share={Math.abs(value) / largest}
          className={cn('h-1.5 w-full', value < 0 && 'text-warn')}
        />
      </td>
      <td className="w-16 pr-3 text-right font-mono text-xs">
        {value < 0 ? '−' : '+'}
        {Math.abs(value).toFixed(isCount ? 0 : 3)}
      </td>
    </tr>
  )

  return (
    <div className="overflow-hidden rounded-lg border">
      <table className="w-full">
        <caption className="px-3 pt-2.5 pb-1 text-left text-xs font-medium text-muted">
          {score > 0 ? 'Why it scored' : 'They have no word in common'}
        </caption>
        <tbody>
          {shown.map(({ term, field, match, value }, at) =>
            row(
              `part ${at}`,
              <>
                <bdi className="font-medium">{term}</bdi>{' '}
                <span className="text-muted">
                  {MATCH_NOTES[match]}in its {field}
                </span>
              </>,
              value,
            ),
          )}
          {folded.length > 0 &&
            row(
              'folded',
              <button
                type="button"
                className="text-accent hover:underline"
                onClick={() => setIsWhole(true)}
              >
                {counted(folded.length, 'smaller match', 'smaller matches')}
              </button>,
              foldedValue,
            )}
          {signals.map(({ name, reason, value }) =>
            row(
              name,
              <>
                {name} <span className="text-muted">· {withCode(reason)}</span>
              </>,
              value,
            ),
          )}
          {factors.map(({ name, reason, multiplier, value }) =>
            row(
              name,
              <>
                {name}{' '}
                <span className="text-muted">
                  × {multiplier}, {reason}
                </span>
              </>,
              value,
            ),
          )}
        </tbody>
        <tfoot className="border-t bg-subtle">
          <tr>
            <th scope="row" className="py-2 pl-3 text-left font-semibold">
              Score{' '}
              {threshold !== null && (
                <span className="font-normal text-muted">· a hit needs {threshold.toFixed(2)}</span>
              )}
            </th>
            <td className="px-3">
              {threshold !== null && (
                <Gauge value={score} threshold={threshold} full={Math.max(score, 2 * threshold)} />
              )}
            </td>
            <td className="pr-3 text-right font-mono text-xs font-semibold">
              {formatScore(score)}
            </td>
          </tr>
        </tfoot>
      </table>
    </div>
  )
}

/** A file's reasons have names in backticks, as the report does. */
function withCode(reason: string): ReactNode {
  return reason.split('`').map((text, at) =>
    at % 2 === 0 ? (
      text
    ) : (
      <code key={at} className="font-mono text-xs">
        {text}
      </code>
    ),
  )
}
