import type { ReactNode } from 'react'
import { Input } from '@/components/ui/field'
import { formatConfidence } from '@/lib/trust/confidence'

/** Typed from 0 to 1, and passed on in hundredths. */
export function ConfidenceInput({
  initial,
  onChange,
}: {
  initial: number
  onChange(hundredths: number): void
}): ReactNode {
  return (
    <Input
      required
      type="number"
      min={0}
      max={1}
      step={0.01}
      className="w-24"
      defaultValue={formatConfidence(initial)}
      onChange={({ target }) => onChange(Math.round(Number(target.value) * 100))}
    />
  )
}
