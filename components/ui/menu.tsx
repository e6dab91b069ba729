'use client'

import { Check } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'

export const POPUP = 'z-50 rounded-lg border border-line-strong bg-raised shadow-lg'
export const POPUP_ITEM =
  'flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 outline-none select-none data-highlighted:bg-hover data-[selected=true]:bg-hover [&_svg]:size-3.5 [&_svg]:shrink-0'

export function Menu({
  trigger,
  children,
}: {
  trigger: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className={`${POPUP} max-h-[70vh] max-w-72 min-w-52 overflow-y-auto p-1`}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

interface MenuItemProps {
  isCurrent?: boolean
  onSelect(): void
  children: ReactNode
}

export function MenuItem({ isCurrent, onSelect, children }: MenuItemProps): ReactNode {
  return (
    <DropdownMenu.Item className={POPUP_ITEM} aria-current={isCurrent} onSelect={onSelect}>
      {children}
      {isCurrent && <Check className="ml-auto" />}
    </DropdownMenu.Item>
  )
}

interface MenuChoiceProps<Value extends string> {
  label: string
  value: Value
  options: Record<Value, string>
  onChange(value: NoInfer<Value>): void
}

/** One of several, under a label. */
export function MenuChoice<Value extends string>({
  label,
  value,
  options,
  onChange,
}: MenuChoiceProps<Value>): ReactNode {
  return (
    <DropdownMenu.RadioGroup aria-label={label} value={value}>
      <MenuLabel>{label}</MenuLabel>
      {(Object.entries(options) as [Value, string][]).map(([option, text]) => (
        <DropdownMenu.RadioItem
          key={option}
          value={option}
          className={POPUP_ITEM}
          onSelect={() => onChange(option)}
        >
          {text}
          {option === value && <Check className="ml-auto" />}
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  )
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Label className="truncate px-2 py-1.5 text-xs text-muted">
      {children}
    </DropdownMenu.Label>
  )
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="-mx-1 my-1 border-t" />
}
