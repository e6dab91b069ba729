'use client'

import type { ReactNode } from 'react'

interface SegmentedProps<Value extends string> {
  label: string
  value: Value | null
  options: Record<Value, string>
  onChange(value: NoInfer<Value>): void
}

/** A choice among two or three ways of showing something. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SegmentedProps<Value>): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      className="inline-flex shrink-0 rounded-md bg-hover p-0.5 text-xs"
    >
      {(Object.entries(options) as [Value, string][]).map(([option, text]) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
          className="h-6 rounded-[5px] px-2 font-medium text-muted hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {text}
        </button>
      ))}
    </div>
  )
}
