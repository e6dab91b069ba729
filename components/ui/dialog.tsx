'use client'

import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { Button } from './button'
import { cn } from './cn'

interface DialogProps {
  title: string
  description?: ReactNode
  /** For content that brings its own frame; the title is then only read out. */
  isBare?: boolean
  className?: string
  onClose(): void
  children: ReactNode
}

/** Open for as long as it is rendered. */
export function Dialog({
  title,
  description,
  isBare,
  className,
  onClose,
  children,
}: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement)
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-black/35 dark:bg-black/60" />
        <Radix.Content
          {...(!description && { 'aria-describedby': undefined })}
          onCloseAutoFocus={(event) => {
            event.preventDefault()
            if (opener instanceof HTMLElement) opener.focus()
          }}
          className={cn(
            'fixed top-[9vh] left-1/2 z-50 flex max-h-[82vh] w-[calc(100vw-1.5rem)] max-w-md -translate-x-1/2 flex-col overflow-hidden rounded-xl border border-line-strong bg-raised shadow-2xl outline-none',
            className,
          )}
        >
          <div className={isBare ? 'sr-only' : 'space-y-1 p-5 pr-12 pb-4'}>
            <Radix.Title className="text-base font-semibold wrap-anywhere">{title}</Radix.Title>
            {description && (
              <Radix.Description className="text-muted">{description}</Radix.Description>
            )}
          </div>
          {children}
          {!isBare && (
            <Radix.Close asChild>
              <Button
                variant="ghost"
                size="icon"
                aria-label="Close"
                className="absolute top-4 right-4"
              >
                <X />
              </Button>
            </Radix.Close>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}

/** With `isScrollable` it takes the focus, so that a long text can be scrolled by keyboard. */
export function DialogBody({
  isScrollable,
  children,
}: {
  isScrollable?: boolean
  children: ReactNode
}): ReactNode {
  return (
    <div
      tabIndex={isScrollable ? 0 : undefined}
      className="min-h-0 space-y-4 overflow-y-auto px-5 pt-1 pb-5 -outline-offset-2"
    >
      {children}
    </div>
  )
}

export function DialogFooter({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">{children}</div>
}
