'use client'

import { ChevronDown } from 'lucide-react'
import { createContext, use, useId, type ComponentProps, type ReactNode } from 'react'
import { cn } from './cn'

const CONTROL =
  'w-full rounded-md border border-line-strong bg-surface px-2.5 placeholder:text-muted/80 focus-visible:-outline-offset-1 disabled:bg-subtle disabled:text-muted aria-invalid:border-bad'

const ControlProps = createContext<{
  id?: string
  'aria-describedby'?: string
  'aria-invalid'?: boolean
}>({})

interface FieldProps {
  label: string
  hint?: ReactNode
  error?: string
  /** Shown at the other end of the label's row. */
  aside?: ReactNode
  className?: string
  children: ReactNode
}

/** Labels the Input, Textarea or Select inside it, and ties its hint or error to it. */
export function Field({ label, hint, error, aside, className, children }: FieldProps): ReactNode {
  const id = useId()
  const note = error ?? hint
  const noteId = note ? `${id}-note` : undefined
  return (
    <div className={cn('min-w-0 space-y-1.5', className)}>
      <div className="flex items-end justify-between">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {aside}
      </div>
      <ControlProps value={{ id, 'aria-describedby': noteId, 'aria-invalid': Boolean(error) }}>
        {children}
      </ControlProps>
      {note && (
        <p
          id={noteId}
          role={error ? 'alert' : undefined}
          className={cn('text-xs', error ? 'text-bad' : 'text-muted')}
        >
          {note}
        </p>
      )}
    </div>
  )
}

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <input dir="auto" {...use(ControlProps)} className={cn(CONTROL, 'h-8', className)} {...props} />
  )
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  const size = 'block field-sizing-content max-h-[70vh] min-h-14 py-1.5'
  return (
    <textarea
      dir="auto"
      {...use(ControlProps)}
      className={cn(CONTROL, size, className)}
      {...props}
    />
  )
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return (
    <div className={cn('relative', className)}>
      <select
        {...use(ControlProps)}
        className={cn(CONTROL, 'h-8 appearance-none pr-7')}
        {...props}
      />
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-muted" />
    </div>
  )
}

export function Checkbox({ children, ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <label className="flex min-h-6 w-fit items-center gap-2">
      <input type="checkbox" className="shrink-0" {...props} /> {children}
    </label>
  )
}
