'use client'

import { Command } from 'cmdk'
import { Check, ChevronDown } from 'lucide-react'
import { Popover } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { Button } from './button'
import { cn } from './cn'
import { POPUP, POPUP_ITEM } from './menu'

export interface FilterOption {
  value: string
  /** The value itself when absent. */
  label?: string
  count?: number
}

interface FilterMenuProps {
  label: string
  /** What the empty value means, such as "Any kind". */
  unsetLabel: string
  value: string | undefined
  options: FilterOption[]
  /** Shown below the options. */
  note?: ReactNode
  onChange(value: string): void
  onOpenChange?(isOpen: boolean): void
}

export function FilterMenu({
  label,
  unsetLabel,
  value = '',
  options,
  note,
  onChange,
  onOpenChange,
}: FilterMenuProps): ReactNode {
  const [isOpen, setIsOpen] = useState(false)
  const setOpen = (open: boolean): void => {
    setIsOpen(open)
    onOpenChange?.(open)
  }
  const chosen = options.find((option) => option.value === value)?.label ?? value
  const choices: FilterOption[] = [{ value: '', label: unsetLabel }, ...options]

  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button
          variant="ghost"
          className={cn('font-normal', value && 'bg-accent-soft text-accent')}
        >
          <span className="max-w-48 truncate">{value ? `${label}: ${chosen}` : label}</span>
          <ChevronDown />
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className={cn(POPUP, 'w-56')}
        >
          <Command label={label}>
            <Command.Input
              placeholder={`${label}…`}
              className="h-9 w-full border-b px-3 outline-none placeholder:text-muted"
            />
            <Command.List className="max-h-72 overflow-y-auto p-1">
              <Command.Empty className="px-2 py-1.5 text-muted">No match</Command.Empty>
              {choices.map((option) => (
                <Command.Item
                  key={option.value}
                  value={option.label ?? option.value}
                  className={POPUP_ITEM}
                  onSelect={() => {
                    onChange(option.value)
                    setOpen(false)
                  }}
                >
                  <Check className={cn(option.value !== value && 'invisible')} />
                  <span className="flex-1 truncate">{option.label ?? option.value}</span>
                  <span className="text-xs text-muted tabular-nums">
                    {option.count?.toLocaleString('en')}
                  </span>
                </Command.Item>
              ))}
            </Command.List>
            {note && <p className="border-t px-3 py-2 text-xs text-muted">{note}</p>}
          </Command>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}
